//! What `printf` and `echo -e` print.

use crate::{Allowance, Work};

/// The backslash escapes that matter to YAML.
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

/// The format, used again for as long as arguments are left. `None` for a width or a conversion
/// other than `%s`, `%b` and `%d`.
pub fn printf(format: &str, arguments: &[String], allowance: &Allowance) -> Option<String> {
    allowance.pay(Work::Expand(format.len().saturating_mul(arguments.len()) / 4)).then_some(())?;
    let format = unescape(format);
    let mut out = String::new();
    let mut arguments = arguments.iter();
    loop {
        let left = arguments.len();
        let mut chars = format.chars();
        while let Some(char) = chars.next() {
            match (char == '%').then(|| chars.next()) {
                None | Some(Some('%')) => out.push(char),
                Some(Some('b')) => out.extend(arguments.next().map(|argument| unescape(argument))),
                Some(Some('s' | 'd')) => out.extend(arguments.next().cloned()),
                Some(_) => return None,
            }
        }
        if [0, left].contains(&arguments.len()) || out.len() > crate::limits::EMBEDDED_BYTES {
            return Some(out);
        }
    }
}
