//! Quotes, variables and braces: what a word or a heredoc becomes.

use super::UNKNOWN;
use super::lex::closing;
use super::parameter::{self, Expander};
use super::printing::unescape;
use crate::Work;
use crate::limits::EMBEDDED_BYTES;

/// Defaults within defaults.
const DEPTH: usize = 8;
/// The words that the braces of one word may give.
const MOST_ALTERNATIVES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Bare,
    Double,
    Heredoc,
}

/// Removes quotes and fills in what is known. The result is one word, as in an assignment.
pub fn expand(raw: &str, quoting: Quoting, expander: &mut dyn Expander) -> String {
    Expansion::new(expander, false, 0).run(raw, quoting).join(" ")
}

/// The words that an argument becomes: braces give several, and so does a variable outside quotes.
pub fn fields(raw: &str, expander: &mut dyn Expander) -> Vec<String> {
    let mut expand = |raw: &str| Expansion::new(expander, true, 0).run(raw, Quoting::Bare);
    if !raw.contains('{') {
        return expand(raw);
    }
    alternatives(raw).iter().map(String::as_str).flat_map(expand).collect()
}

/// `a{b,c}` gives `ab` and `ac`.
fn alternatives(raw: &str) -> Vec<String> {
    let (bytes, mut at, mut copied) = (raw.as_bytes(), 0, 0);
    let mut words = vec![String::new()];
    while let Some(byte) = bytes.get(at) {
        let start = at;
        at = match (byte, bytes.get(at + 1)) {
            (b'$', Some(b'(' | b'{')) | (b'{', Some(b'{')) => closing(bytes, at + 1),
            (b'\'' | b'"' | b'`' | b'{', _) => closing(bytes, at),
            (b'\\', _) => at + 2,
            _ => at + 1,
        };
        let inner = raw.get(start..at).and_then(|text| text.strip_prefix('{')?.strip_suffix('}'));
        let Some(inner) = inner.filter(|inner| !inner.starts_with('{')) else { continue };
        let choices: Vec<&str> = match inner.matches(',').count() + 1 {
            1 if !inner.contains("..") => continue,
            count
                if count == 1 || count * words.len() > MOST_ALTERNATIVES || inner.contains('{') =>
            {
                vec!["$((…))"]
            }
            _ => inner.split(',').collect(),
        };
        let before = raw.get(copied..start).unwrap_or_default();
        words = words
            .iter()
            .flat_map(|word| choices.iter().map(move |choice| [word, before, choice].concat()))
            .collect();
        copied = at;
    }
    words.iter_mut().for_each(|word| word.push_str(raw.get(copied..).unwrap_or_default()));
    words
}

struct Expansion<'a> {
    expander: &'a mut dyn Expander,
    splits: bool,
    depth: usize,
    done: Vec<String>,
    /// `None` between words. Quotes start a word, even an empty one.
    current: Option<String>,
}

impl<'a> Expansion<'a> {
    fn new(expander: &'a mut dyn Expander, splits: bool, depth: usize) -> Self {
        Self { expander, splits, depth, done: Vec::new(), current: None }
    }

    fn push(&mut self, text: &str) {
        if !text.is_empty() {
            self.current.get_or_insert_default().push_str(text);
        }
    }

    fn end_word(&mut self) {
        self.done.extend(self.current.take());
    }

    fn run(mut self, raw: &str, mut quoting: Quoting) -> Vec<String> {
        let mut rest = raw;
        while let Some(at) =
            rest.bytes().position(|byte| matches!(byte, b'\\' | b'\'' | b'"' | b'$' | b'`'))
        {
            let (plain, special) = rest.split_at(at);
            self.push(plain);
            let mut chars = special.chars();
            let (first, second) = (chars.next().unwrap_or_default(), chars.next());
            let length = match (first, second, quoting) {
                ('\\', Some('\n'), _) => 2,
                ('\\', Some(next), Quoting::Bare)
                | ('\\', Some(next @ '"'), Quoting::Double)
                | ('\\', Some(next @ ('\\' | '$' | '`')), _) => {
                    self.current.get_or_insert_default().push(next);
                    1 + next.len_utf8()
                }
                ('\'', _, Quoting::Bare) | ('$', Some('\''), Quoting::Bare) => {
                    let (length, inner) = enclosed(special, usize::from(first == '$'));
                    let text = if first == '$' { &unescape(inner) } else { inner };
                    self.current.get_or_insert_default().push_str(text);
                    length
                }
                ('"', _, Quoting::Bare) => {
                    quoting = Quoting::Double;
                    // `"$@"` with no arguments is no word at all.
                    if !raw.ends_with("@\"") && !raw.ends_with("@]}\"") {
                        self.current.get_or_insert_default();
                    }
                    1
                }
                ('"', _, Quoting::Double) => {
                    quoting = Quoting::Bare;
                    1
                }
                ('$' | '`', ..) => self.substitute(special, quoting),
                _ => {
                    self.current.get_or_insert_default().push(first);
                    1
                }
            };
            rest = special.get(length..).unwrap_or_default();
            if self.current.as_ref().is_some_and(|word| word.len() > EMBEDDED_BYTES)
                || self.expander.allowance().is_spent()
            {
                rest = "";
            }
        }
        self.push(rest);
        self.end_word();
        self.done
    }

    /// Expands the variable or the command at the start of `text`, and returns its length.
    fn substitute(&mut self, text: &str, quoting: Quoting) -> usize {
        let (length, elements) = match text.as_bytes() {
            [b'`', ..] | [_, b'(', ..] => {
                let (length, script) = enclosed(text, usize::from(text.starts_with('$')));
                let output = match text.starts_with("$((") {
                    false => Some(self.expander.output(script)),
                    // That is no arithmetic. What a shell makes of it is as unknown as any open bracket.
                    true => script.contains(';').then(|| self.expander.output("(")),
                };
                (length, vec![output.flatten().unwrap_or_else(|| UNKNOWN.to_owned())])
            }
            [_, b'{', ..] => {
                let (length, inner) = enclosed(text, 1);
                (length, self.parameter(inner))
            }
            _ => match text.get(1..).map(|rest| parameter::name(rest, false)) {
                Some("") | None => (1, vec!["$".to_owned()]),
                Some(name) => (1 + name.len(), self.parameter(name)),
            },
        };
        for (index, element) in elements.iter().enumerate() {
            if index > 0 {
                self.end_word();
            }
            if self.splits && quoting == Quoting::Bare {
                self.split(element);
            } else {
                self.current.get_or_insert_default().push_str(element);
            }
        }
        length
    }

    fn split(&mut self, value: &str) {
        if self.expander.variable("IFS").is_some_and(|set| !set.is_empty() && set != [" \t\n"]) {
            return self.push(UNKNOWN);
        }
        for (index, part) in value.split([' ', '\t', '\n']).enumerate() {
            if index > 0 && self.expander.allowance().pay(Work::Records(1)) {
                self.end_word();
            }
            self.push(part);
        }
    }

    fn parameter(&mut self, inner: &str) -> Vec<String> {
        let depth = self.depth + 1;
        let operand = |raw: &str, expander: &mut dyn Expander| {
            (depth < DEPTH)
                .then(|| Expansion::new(expander, false, depth).run(raw, Quoting::Bare).join(" "))
        };
        parameter::expand(inner, self.expander, &operand)
    }
}

/// The length up to the end of the quote or bracket that opens at `open`, and what it encloses.
fn enclosed(text: &str, open: usize) -> (usize, &str) {
    let end = closing(text.as_bytes(), open);
    let inner = text.get(open + 1..end).unwrap_or_default();
    (end, inner.strip_suffix(['\'', ')', '}', '`']).unwrap_or(inner))
}

/// What stands before and after the sign in `NAME=value`, `NAME+=value` or `NAME[key]=value`.
pub fn assignment(word: &str) -> Option<(&str, &str)> {
    let name = parameter::name(word, false);
    let (target, value) = word.split_once('=')?;
    let rest = target
        .strip_prefix(name)
        .filter(|_| name.starts_with(|first: char| first.is_alphabetic() || first == '_'))?;
    (matches!(rest, "" | "+") || rest.starts_with('[')).then_some((target, value))
}

/// What `envsubst` prints. A variable for which `value` gives nothing stays as it is.
pub fn substitute(text: &str, value: &mut dyn FnMut(&str) -> Option<String>) -> String {
    let mut pieces = text.split('$');
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let braced = piece.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (name, rest) =
            braced.unwrap_or_else(|| piece.split_at(parameter::name(piece, false).len()));
        match value(name) {
            Some(value) => out.extend([&value, rest]),
            None => out.extend(["$", piece]),
        }
    }
    out
}
