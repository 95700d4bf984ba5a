//! The value of one placeholder, by the operators that clusterctl accepts.

use upgrade_guard_syntax::glob::matches;

use super::Variables;

/// `None` when the variable has no value and no default, or the form is not one of clusterctl's.
/// `nested` fills the placeholders inside a default.
pub(super) fn evaluate(
    written: &str,
    variables: &Variables,
    nested: &dyn Fn(&str) -> String,
) -> Option<String> {
    let body = written.strip_prefix("${")?.strip_suffix('}')?.trim_start();
    if let Some(name) = body.strip_prefix('#') {
        return Some(variables.get(name)?.chars().count().to_string());
    }
    let name_end =
        body.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(body.len());
    let (name, operator) = body.split_at_checked(name_end)?;
    if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        return None;
    }
    let value = variables.get(name);
    match [":=", ":-", "="].iter().find_map(|sign| operator.strip_prefix(sign)) {
        Some(default) => Some(
            value.filter(|value| !value.is_empty()).cloned().unwrap_or_else(|| nested(default)),
        ),
        None => transform(value?, operator),
    }
}

fn transform(value: &str, operator: &str) -> Option<String> {
    let first_letter = |change: fn(&str) -> String| {
        let (first, rest) = value.split_at(value.chars().next().map_or(0, char::len_utf8));
        Some(change(first) + rest)
    };
    match operator.trim_end() {
        "" => return Some(value.to_owned()),
        "^^" => return Some(value.to_uppercase()),
        ",," => return Some(value.to_lowercase()),
        "^" => return first_letter(str::to_uppercase),
        "," => return first_letter(str::to_lowercase),
        _ => {}
    }
    let (sign, argument) = operator.split_at_checked(1)?;
    let doubled = argument.strip_prefix(sign);
    match sign {
        ":" => substring(value, argument),
        "#" => Some(trim_prefix(value, doubled.unwrap_or(argument), doubled.is_some()).to_owned()),
        "%" => Some(trim_suffix(value, doubled.unwrap_or(argument), doubled.is_some()).to_owned()),
        "/" => Some(replace(value, argument)),
        _ => None,
    }
}

fn substring(value: &str, range: &str) -> Option<String> {
    let (start, length) = match range.split_once(':') {
        Some((start, length)) => (start, length.trim().parse().ok()?),
        None => (range, usize::MAX),
    };
    let start: isize = start.trim().parse().ok()?;
    let skip = usize::try_from(start)
        .unwrap_or_else(|_| value.chars().count().saturating_sub(start.unsigned_abs()));
    Some(value.chars().skip(skip).take(length).collect())
}

/// Unlike a shell, clusterctl takes the text to replace literally.
fn replace(value: &str, argument: &str) -> String {
    let (mode, rest) = match argument.split_at_checked(1) {
        Some((mode @ ("/" | "#" | "%"), rest)) => (mode, rest),
        _ => ("", argument),
    };
    let (from, to) = rest.split_once('/').unwrap_or((rest, ""));
    let replaced = match mode {
        "#" => value.strip_prefix(from).map(|tail| format!("{to}{tail}")),
        "%" => value.strip_suffix(from).map(|head| format!("{head}{to}")),
        _ if from.is_empty() => None,
        "/" => Some(value.replace(from, to)),
        _ => Some(value.replacen(from, to, 1)),
    };
    replaced.unwrap_or_else(|| value.to_owned())
}

fn splits(value: &str) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    (0..=value.len()).filter_map(|at| value.split_at_checked(at))
}

fn trim_prefix<'a>(value: &'a str, pattern: &str, longest: bool) -> &'a str {
    let mut found = splits(value).filter(|(head, _)| matches(pattern, head));
    if longest { found.next_back() } else { found.next() }.map_or(value, |(_, tail)| tail)
}

fn trim_suffix<'a>(value: &'a str, pattern: &str, longest: bool) -> &'a str {
    let mut found = splits(value).filter(|(_, tail)| matches(pattern, tail));
    if longest { found.next() } else { found.next_back() }.map_or(value, |(head, _)| head)
}
