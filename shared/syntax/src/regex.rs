//! Regular expressions of Go and sed, on `regex-lite`.
//!
//! A search cannot be interrupted, but takes time in proportion to the size of the compiled
//! expression times the length of the text. So each one is paid for before it starts.

use regex_lite::{Captures, RegexBuilder};

use crate::budget::{Attempt, Budget, check_size};

const UNSUPPORTED: &str = "the regular expression is malformed or not supported";

/// The library does not tell an expression's size, so it is compiled under each of these limits,
/// in states, until one is enough.
const SIZES: [usize; 6] = [8, 32, 128, 512, 2048, 8192];
/// The memory of one state, in which the library counts its limit.
const STATE_BYTES: usize = 3 * size_of::<usize>() + 8;
const MOST_GROUPS: usize = 16;

pub(crate) struct Regex {
    compiled: regex_lite::Regex,
    /// The work of reading one byte of text.
    price: usize,
    /// A search reads little beyond its match, so finding all matches takes one pass.
    stops_at_match: bool,
}

impl Regex {
    pub fn new(pattern: &str, budget: &mut Budget) -> Attempt<Self> {
        let pattern = respelled(pattern)?;
        for states in SIZES {
            budget.spend(1024 + (pattern.len() + states).saturating_mul(64))?;
            let built = RegexBuilder::new(&pattern).size_limit(states * STATE_BYTES).build();
            if let Some(compiled) = built.ok().filter(|it| it.captures_len() <= MOST_GROUPS) {
                let price = states * (2 + compiled.captures_len());
                return Ok(Self { compiled, price, stops_at_match: stops_at_match(&pattern) });
            }
        }
        Err(UNSUPPORTED)
    }

    pub fn find<'t>(&self, text: &'t str, budget: &mut Budget) -> Attempt<Option<&'t str>> {
        self.pay_to_search(text.len(), budget)?;
        Ok(self.compiled.find(text).map(|found| found.as_str()))
    }

    /// Replaces the first match, or all. In `replacement`, `$1` and `${1}` stand for groups.
    pub fn replace(
        &self,
        text: &str,
        replacement: &str,
        all: bool,
        budget: &mut Budget,
    ) -> Attempt<String> {
        self.pay_to_search(text.len(), budget)?;
        let (mut result, mut copied) = (String::new(), 0);
        let references = replacement.matches('$').count();
        let whole = |groups: &Captures<'_>| groups.get(0).map(|it| it.range()).unwrap_or_default();
        for groups in self.compiled.captures_iter(text).take(if all { usize::MAX } else { 1 }) {
            let found = whole(&groups);
            budget.spend(256 + replacement.len() * 6 + references.saturating_mul(found.len()))?;
            result.push_str(text.get(copied..found.start).unwrap_or_default());
            groups.expand(replacement, &mut result);
            check_size(result.len())?;
            copied = found.end;
            if all && !self.stops_at_match {
                self.pay_to_search(text.len() - copied, budget)?;
            }
        }
        Ok(result + text.get(copied..).unwrap_or_default())
    }

    fn pay_to_search(&self, bytes: usize, budget: &mut Budget) -> Attempt<()> {
        budget.spend(self.price.saturating_mul(bytes + 1))
    }
}

/// True where nothing repeats but the last character or class, as in `\n` and `[^a-z]+`.
fn stops_at_match(pattern: &str) -> bool {
    let rest = pattern.strip_suffix(['*', '+']).filter(|rest| !rest.ends_with(')'));
    !rest.unwrap_or(pattern).contains(['*', '+', '{'])
}

/// Escapes what Go reads as plain text and `regex-lite` does not, and refuses what only Go refuses.
fn respelled(pattern: &str) -> Attempt<String> {
    let mut out = String::new();
    // The length of `out` at the first member of the class that is open.
    let mut class = None;
    let (mut chars, mut repeats) = (pattern.chars(), false);
    while let Some(char) = chars.next() {
        let rest = chars.as_str();
        let repeated = std::mem::replace(&mut repeats, class.is_none() && "*+".contains(char));
        match (char, class) {
            ('\\', _) => {
                let escaped = chars.next().ok_or(UNSUPPORTED)?;
                out.extend((!"<>".contains(escaped)).then_some('\\').into_iter().chain([escaped]));
            }
            ('*' | '+', None) if repeated => return Err(UNSUPPORTED),
            ('{', None) if !starts_count(rest) => out.push_str("\\{"),
            ('[', None) => {
                out.push(char);
                class = Some(out.len() + usize::from(rest.starts_with('^')));
            }
            ('[', Some(_)) if rest.starts_with(':') => {
                out.push(char);
                out.extend(chars.by_ref().take_while(|char| *char != ']').chain([']']));
            }
            ('[' | '&' | '~', Some(_)) => out.extend(['\\', char]),
            (']', Some(first)) if out.len() > first => {
                out.push(char);
                class = None;
            }
            _ => out.push(char),
        }
    }
    Ok(out)
}

/// Whether the text after a `{` is a count, such as `2,3}`.
fn starts_count(rest: &str) -> bool {
    rest.starts_with(|char: char| char.is_ascii_digit())
        && rest
            .trim_start_matches(|char: char| char.is_ascii_digit() || char == ',')
            .starts_with('}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replaced(pattern: &str, text: &str) -> Attempt<String> {
        let budget = &mut Budget(Budget::WHOLE);
        Regex::new(pattern, budget)?.replace(text, "_", true, budget)
    }

    #[test]
    fn signs_that_go_reads_as_text_are_text() {
        for (pattern, text, expected) in [
            ("{{ a }}", "{{ a }}!", "_!"),
            ("[[&&~]+", "a[&~b", "a_b"),
            (r"\<a", "<a a", "_ a"),
            ("[^][:digit:]]", "a]1", "_]1"),
        ] {
            assert_eq!(replaced(pattern, text).as_deref(), Ok(expected), "{pattern}");
        }
    }

    #[test]
    fn only_a_search_that_may_start_over_pays_for_each_match() {
        let text = "a ".repeat(20_000);
        assert_eq!(replaced(r"\s+", &text), Ok("a_".repeat(20_000)));
        assert_eq!(replaced("a.*b|a", &text), Err("the template takes too many steps"));
    }
}
