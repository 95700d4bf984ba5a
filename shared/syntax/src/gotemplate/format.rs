//! Go's ways of turning a value into text: `%v`, `%q`, `printf` and JSON.

use std::fmt::Write;

use serde_json::{Number, Value};

use super::value::sorted;
use super::{Attempt, check_size, semver};

const UNSUPPORTED: &str = "this format, or its arguments, are not supported";

/// `%v`.
pub(super) fn plain(value: &Value) -> String {
    match value {
        Value::Null => "<nil>".into(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => self::number(number),
        Value::String(text) => text.clone(),
        Value::Array(items) => ["[", &joined(&mut items.iter().map(plain), " "), "]"].concat(),
        Value::Object(map) => semver::text(value).map_or_else(
            || {
                let mut entries =
                    sorted(map).into_iter().map(|(k, v)| [k, ":", &plain(v)].concat());
                ["map[", &joined(&mut entries, " "), "]"].concat()
            },
            str::to_owned,
        ),
    }
}

/// JSON as Go writes it. `toJson` escapes what is special in HTML, and `toRawJson` does not.
pub(super) fn json(value: &Value, escape_html: bool) -> String {
    let string = |text: &str| quote(text, if escape_html { Style::HtmlJson } else { Style::Json });
    match value {
        Value::Null => "null".into(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => {
            let text = number.to_string();
            text.strip_suffix(".0").unwrap_or(&text).into()
        }
        Value::String(text) => string(text),
        Value::Array(items) => {
            let mut items = items.iter().map(|item| json(item, escape_html));
            ["[", &joined(&mut items, ","), "]"].concat()
        }
        Value::Object(map) => semver::text(value).map_or_else(
            || {
                let mut entries =
                    sorted(map).into_iter().map(|(k, v)| string(k) + ":" + &json(v, escape_html));
                ["{", &joined(&mut entries, ","), "}"].concat()
            },
            string,
        ),
    }
}

pub(super) fn joined(parts: &mut dyn Iterator<Item = String>, separator: &str) -> String {
    let mut text = parts.next().unwrap_or_default();
    for part in parts {
        text.push_str(separator);
        text.push_str(&part);
    }
    text
}

/// `%g`, which turns to an exponent from a million on: the well-known `1e+06`.
fn number(number: &Number) -> String {
    let text = number.to_string();
    if !number.is_f64() || number.as_f64() == Some(0.0) {
        return text.strip_suffix(".0").unwrap_or(&text).into();
    }
    let (sign, unsigned) = text.strip_prefix('-').map_or(("", text.as_str()), |rest| ("-", rest));
    let (mantissa, shift) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = [whole, fraction].concat();
    let digits = all.trim_start_matches('0');
    let exponent =
        digits.len() as i64 - fraction.len() as i64 - 1 + shift.parse::<i64>().unwrap_or(0);
    if (-4..6).contains(&exponent) {
        return text.strip_suffix(".0").unwrap_or(&text).into();
    }
    let (first, rest) = digits.trim_end_matches('0').split_at_checked(1).unwrap_or_default();
    let point = if rest.is_empty() { "" } else { "." };
    format!("{sign}{first}{point}{rest}e{exponent:+03}")
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Go,
    Json,
    HtmlJson,
}

/// A double-quoted string. Go also escapes some invisible characters beyond Latin-1; YAML reads
/// either spelling as the same string.
pub(super) fn quote(text: &str, style: Style) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        let code = u32::from(c);
        // Writing to a String cannot fail.
        let _ = match (c, style) {
            ('"' | '\\', _) => write!(quoted, "\\{c}"),
            ('\n', _) => quoted.write_str("\\n"),
            ('\r', _) => quoted.write_str("\\r"),
            ('\t', _) => quoted.write_str("\\t"),
            ('\0'..='\x1f' | '\x7f', Style::Go) => write!(quoted, "\\x{code:02x}"),
            ('\0'..='\x1f' | '\u{2028}' | '\u{2029}', _)
            | ('\u{80}'..='\u{a0}', Style::Go)
            | ('<' | '>' | '&', Style::HtmlJson) => write!(quoted, "\\u{code:04x}"),
            _ => quoted.write_char(c),
        };
    }
    quoted + "\""
}

/// `print`, which puts a space between two values when neither is a string.
pub(super) fn print(values: &[Value]) -> String {
    let mut text = String::new();
    let mut after_string = true;
    for value in values {
        if !after_string && !value.is_string() {
            text.push(' ');
        }
        text.push_str(&plain(value));
        after_string = value.is_string();
    }
    text
}

/// `printf`. Where Go would print a complaint such as `%!d(string=a)`, this fails.
pub(super) fn printf(mut format: &str, mut values: &[Value]) -> Attempt<String> {
    let mut text = String::new();
    while let Some((before, directive)) = format.split_once('%') {
        text.push_str(before);
        let length =
            directive.bytes().take_while(|b| matches!(b, b'-' | b'.' | b'0'..=b'9')).count();
        let (options, rest) = directive.split_at_checked(length).ok_or(UNSUPPORTED)?;
        let mut rest = rest.chars();
        match rest.next().ok_or(UNSUPPORTED)? {
            '%' => text.push('%'),
            verb => {
                let value = values.split_off_first().ok_or(UNSUPPORTED)?;
                text.push_str(&formatted(verb, options, value).ok_or(UNSUPPORTED)?);
            }
        }
        check_size(text.len())?;
        format = rest.as_str();
    }
    values.is_empty().then(|| text + format).ok_or(UNSUPPORTED)
}

fn formatted(verb: char, options: &str, value: &Value) -> Option<String> {
    let (width, precision) = options.split_once('.').map_or((options, None), |(w, p)| (w, Some(p)));
    let text = match (verb, precision, value) {
        ('v', None, Value::Array(_) | Value::Object(_)) if !width.is_empty() => return None,
        ('v', None, _) | ('s', None, Value::String(_)) | ('t', None, Value::Bool(_)) => {
            plain(value)
        }
        ('s', None, Value::Object(_)) => semver::text(value)?.into(),
        ('d', None, _) if value.is_i64() => plain(value),
        ('q', None, Value::String(text)) => quote(text, Style::Go),
        ('f', Some("" | "0"), Value::Number(number)) => {
            number.to_string().strip_suffix(".0")?.into()
        }
        _ => return None,
    };
    padded(text, width)
}

fn padded(text: String, width: &str) -> Option<String> {
    if width.is_empty() {
        return Some(text);
    }
    let columns = width.parse::<i64>().ok().filter(|n| (-1000..=1000).contains(n))?;
    let missing = (columns.unsigned_abs() as usize).saturating_sub(text.chars().count());
    match width.as_bytes().first() {
        Some(b'-') => Some(text + &" ".repeat(missing)),
        Some(b'0') if text.starts_with('-') => None,
        Some(b'0') => Some("0".repeat(missing) + &text),
        _ => Some(" ".repeat(missing) + &text),
    }
}
