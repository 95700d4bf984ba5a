//! What an unquoted word means in YAML 1.1, as Kubernetes reads it.

use std::borrow::Cow;

use serde_json::{Number, Value};

pub(super) fn resolve(text: Cow<'_, str>) -> Value {
    match &*text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => {
            Value::Bool(true)
        }
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => {
            Value::Bool(false)
        }
        word => number(word).map_or_else(|| Value::String(text.into_owned()), Value::Number),
    }
}

fn number(word: &str) -> Option<Number> {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    if !digits.starts_with(|first: char| first.is_ascii_digit()) || word.len() > 32 {
        return None;
    }
    if word.contains('.') {
        // A number would turn the version 1.30 into 1.3, so what would not survive stays text.
        return word.parse::<Number>().ok().filter(|number| number.to_string() == word);
    }
    let digits = digits.replace('_', "");
    let radixes = [("0x", 16), ("0b", 2), ("0o", 8), ("0", 8), ("", 10)];
    let value = radixes.iter().find_map(|(prefix, radix)| {
        let rest = digits.strip_prefix(prefix).filter(|rest| !rest.starts_with(['-', '+']))?;
        i64::from_str_radix(rest, *radix).ok()
    })?;
    Some(Number::from(if word.starts_with('-') { -value } else { value }))
}
