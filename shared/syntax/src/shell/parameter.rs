//! What stands between `${` and `}`: a name, and what is done to its value.

use super::is_known;
use crate::{Allowance, Work, glob};

/// What a shell knows while it expands a word.
pub trait Expander {
    /// A variable's elements: one, several for an array or `@`, none if it is surely not set.
    fn variable(&mut self, name: &str) -> Option<Vec<String>>;
    fn assign(&mut self, name: &str, value: String);
    /// What a command in `$(…)` prints, where that is known.
    fn output(&mut self, script: &str) -> Option<String>;
    fn allowance(&self) -> &Allowance;
}

/// Expands the word after an operator.
type Operand<'a> = &'a dyn Fn(&str, &mut dyn Expander) -> Option<String>;

/// Longest first.
const OPERATORS: [&str; 17] =
    [":-", ":=", ":+", ":?", "##", "%%", "//", "^^", ",,", "-", "=", "+", "?", "#", "%", "/", ":"];

/// The name at the start of a text. Only in braces can a position have two digits.
pub(super) fn name(text: &str, is_braced: bool) -> &str {
    let length = match text.bytes().next() {
        Some(b'@' | b'*' | b'#' | b'?' | b'$' | b'!') => 1,
        Some(b'0'..=b'9') if !is_braced => 1,
        _ => text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count(),
    };
    text.get(..length).unwrap_or_default()
}

/// The words that it gives, or a placeholder.
pub(super) fn expand(
    inner: &str,
    expander: &mut dyn Expander,
    operand: Operand<'_>,
) -> Vec<String> {
    let counted = inner.strip_prefix('#').filter(|rest| !rest.is_empty());
    let name = name(counted.unwrap_or(inner), true);
    let rest = counted.unwrap_or(inner).get(name.len()..).unwrap_or_default();
    let indexed = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let (index, rest) =
        indexed.unwrap_or((if matches!(name, "@" | "*") { name } else { "0" }, rest));
    let elements = expander.variable(if name == "*" { "@" } else { name });
    let picked = elements.clone().and_then(|elements| match index {
        "@" => Some(elements),
        "*" => Some(vec![elements.join(" ")]),
        _ => {
            let index = operand(index, expander)?.parse().ok()?;
            Some(elements.into_iter().skip(index).take(1).collect())
        }
    });
    let words = match (counted, picked) {
        (Some(_), Some(all)) if all.iter().all(|value| is_known(value)) => {
            let count = if index == "0" {
                all.concat().chars().count()
            } else {
                elements.map_or(0, |all| all.len())
            };
            Some(vec![count.to_string()])
        }
        (Some(_), _) => None,
        (None, picked) if rest.is_empty() => picked,
        (None, picked) => operate(name, picked, rest, expander, operand),
    };
    words.unwrap_or_else(|| vec![format!("${{{name}}}")])
}

fn operate(
    name: &str,
    elements: Option<Vec<String>>,
    rest: &str,
    expander: &mut dyn Expander,
    operand: Operand<'_>,
) -> Option<Vec<String>> {
    let (operator, word) =
        OPERATORS.into_iter().find_map(|it| Some((it, rest.strip_prefix(it)?)))?;
    let is_absent =
        |all: &Vec<String>| all.is_empty() || (operator.len() > 1 && all.concat().is_empty());
    let value = match operator.trim_start_matches(':') {
        // A variable that nothing here sets is taken to have its default.
        "-" | "=" if elements.as_ref().is_none_or(is_absent) => operand(word, expander)?,
        "-" | "=" | "?" => return elements,
        "+" if is_absent(elements.as_ref().filter(|all| is_known(&all.concat()))?) => String::new(),
        "+" => operand(word, expander)?,
        _ => {
            let (word, with) =
                word.split_once('/').filter(|_| operator.starts_with('/')).unwrap_or((word, ""));
            let (word, with) = (operand(word, expander)?, operand(with, expander)?);
            let elements = elements.filter(|_| name != "@" || operator != ":")?;
            return elements
                .iter()
                .map(|value| edit(value, operator, &word, &with, expander.allowance()))
                .collect();
        }
    };
    if operator.ends_with('=') {
        expander.assign(name, value.clone());
    }
    Some(vec![value])
}

fn edit(
    value: &str,
    operator: &str,
    word: &str,
    with: &str,
    allowance: &Allowance,
) -> Option<String> {
    let size = value.len().saturating_mul(value.len() + with.len()).saturating_mul(word.len() + 1);
    let is_plain = is_known(value) && is_known(word) && !word.contains('[');
    (is_plain && allowance.pay(Work::Bytes(size))).then_some(())?;
    let mut cuts = (0..=value.len()).filter_map(|at| value.split_at_checked(at));
    let starts = |(start, _): &(&str, &str)| glob::matches(word, start);
    let ends = |(_, end): &(&str, &str)| glob::matches(word, end);
    let kept = match operator {
        "#" => cuts.find(starts).map_or(value, |(_, end)| end),
        "##" => cuts.rfind(starts).map_or(value, |(_, end)| end),
        "%" => cuts.rfind(ends).map_or(value, |(start, _)| start),
        "%%" => cuts.find(ends).map_or(value, |(start, _)| start),
        "^^" => return Some(value.to_ascii_uppercase()),
        ",," => return Some(value.to_ascii_lowercase()),
        ":" => {
            let (from, length) =
                word.split_once(':').map_or((word, None), |(from, length)| (from, Some(length)));
            let rest = value.get(from.parse::<usize>().ok()?..).unwrap_or_default();
            length.map_or(Some(rest), |length| {
                Some(rest.get(..length.parse().ok()?).unwrap_or(rest))
            })?
        }
        _ if word.is_empty() || word.contains(['*', '?', '#', '%']) => return None,
        _ => return Some(value.replacen(word, with, if operator == "/" { 1 } else { usize::MAX })),
    };
    Some(kept.to_owned())
}
