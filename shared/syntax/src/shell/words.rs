//! Quotes, variables and escapes: what a word or a heredoc becomes.

use super::lex::closing;
use crate::{Allowance, Work};

/// Gives the value of a variable, or the output of a command in `$(…)`, where it is known.
pub trait Expander {
    fn variable(&self, name: &str) -> Option<String>;
    fn output(&mut self, script: &str) -> Option<String>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Bare,
    Double,
    Heredoc,
}

/// Removes quotes and fills in what is known. What is not stays as written, like a placeholder.
pub fn expand(raw: &str, mut quoting: Quoting, expander: &mut dyn Expander) -> String {
    let mut out = String::new();
    let mut rest = raw;
    while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'\\' | b'\'' | b'"' | b'$')) {
        let (plain, special) = rest.split_at(at);
        out.push_str(plain);
        let mut chars = special.chars();
        let (first, second) = (chars.next(), chars.next());
        let length = match (first, second, quoting) {
            (Some('\\'), Some('\n'), _) => 2,
            (Some('\\'), Some(next), Quoting::Bare)
            | (Some('\\'), Some(next @ '"'), Quoting::Double)
            | (Some('\\'), Some(next @ ('\\' | '$' | '`')), _) => {
                out.push(next);
                1 + next.len_utf8()
            }
            (Some('\''), _, Quoting::Bare) => {
                let (length, inner) = enclosed(special, 0);
                out.push_str(inner);
                length
            }
            (Some('$'), Some('\''), Quoting::Bare) => {
                let (length, inner) = enclosed(special, 1);
                out.push_str(&unescape(inner));
                length
            }
            (Some('"'), _, Quoting::Bare | Quoting::Double) => {
                quoting = if quoting == Quoting::Bare { Quoting::Double } else { Quoting::Bare };
                1
            }
            (Some('$'), ..) => dollar(special, &mut out, expander),
            _ => {
                out.extend(first);
                1
            }
        };
        rest = special.get(length..).unwrap_or_default();
        if out.len() > crate::limits::EMBEDDED_BYTES {
            return out;
        }
    }
    out + rest
}

/// The length up to the end of the quote or bracket that opens at `open`, and what it encloses.
fn enclosed(text: &str, open: usize) -> (usize, &str) {
    let end = closing(text.as_bytes(), open);
    let inner = text.get(open + 1..end).unwrap_or_default();
    (end, inner.strip_suffix(['\'', ')', '}']).unwrap_or(inner))
}

fn dollar(text: &str, out: &mut String, expander: &mut dyn Expander) -> usize {
    let (length, value) = match text.as_bytes().get(1) {
        Some(b'(') => {
            let (length, script) = enclosed(text, 1);
            (length, expander.output(script))
        }
        Some(b'{') => {
            let (length, inner) = enclosed(text, 1);
            let (name, default) = inner
                .split_once(":-")
                .map_or((inner, None), |(name, default)| (name, Some(default)));
            (
                length,
                expander.variable(name).or_else(|| {
                    default.map(|default| default.trim_matches(['"', '\'']).to_owned())
                }),
            )
        }
        _ => {
            let length = 1 + text.bytes().skip(1).take_while(|byte| is_name_byte(*byte)).count();
            (length, text.get(1..length).and_then(|name| expander.variable(name)))
        }
    };
    out.push_str(value.as_deref().or(text.get(..length)).unwrap_or_default());
    length
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// What stands before and after the sign in `NAME=value` or `NAME+=value`.
pub fn assignment(word: &str) -> Option<(&str, &str)> {
    let is_name = |name: &str| !name.is_empty() && name.bytes().all(is_name_byte);
    word.split_once('=').filter(|(name, _)| is_name(name.strip_suffix('+').unwrap_or(name)))
}

/// The backslash escapes of `printf` and `echo -e` that matter to YAML.
pub fn unescape(text: &str) -> String {
    let mut out = String::new();
    let mut chars = text.chars();
    while let Some(char) = chars.next() {
        match (char, if char == '\\' { chars.next() } else { None }) {
            (_, Some('n')) => out.push('\n'),
            (_, Some('t')) => out.push('\t'),
            (_, Some(escaped @ ('\\' | '"' | '\''))) => out.push(escaped),
            (char, next) => out.extend([char].into_iter().chain(next)),
        }
    }
    out
}

/// What `printf` prints: the format, used again for as long as arguments are left.
pub fn printf(format: &str, arguments: &[String], allowance: &Allowance) -> String {
    if !allowance.pay(Work::Expand(format.len().saturating_mul(arguments.len()) / 4)) {
        return String::new();
    }
    let format = unescape(format);
    let mut out = String::new();
    let mut arguments = arguments.iter();
    loop {
        let left = arguments.len();
        let mut chars = format.chars();
        while let Some(char) = chars.next() {
            match (char == '%')
                .then(|| chars.find(|char| char.is_ascii_alphabetic() || *char == '%'))
            {
                None | Some(Some('%')) => out.push(char),
                Some(Some('b')) => out.extend(arguments.next().map(|argument| unescape(argument))),
                Some(_) => out.extend(arguments.next().cloned()),
            }
        }
        if [0, left].contains(&arguments.len()) || out.len() > crate::limits::EMBEDDED_BYTES {
            return out;
        }
    }
}
