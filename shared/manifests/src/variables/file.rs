//! A file of values: `NAME=VALUE` lines, or a YAML map as in `clusterctl.yaml`.

use serde_json::Value;
use upgrade_guard_rules::yaml::{self, Error};

use super::Variables;

/// Reads a file of values.
///
/// # Errors
/// The line and the cause. It quotes nothing, since a value may be a secret.
pub fn parse_variables(text: &str) -> Result<Variables, Error> {
    let fault = |line, cause: &str| Error { line, cause: cause.to_owned() };
    if text
        .lines()
        .find(|line| is_significant(line))
        .is_none_or(|first| assignment(first).is_some())
    {
        return assignments(text)
            .map_err(|line| fault(line, "expected NAME=VALUE, with its quotes closed"));
    }
    let mut documents = yaml::load(text)?.into_iter().filter(|document| !document.value.is_null());
    let entries = match (documents.next().map(|only| only.value), documents.next()) {
        (_, Some(second)) => return Err(fault(second.line, "expected one YAML document")),
        (Some(Value::Object(entries)), None) => entries,
        _ => return Err(fault(1, "expected NAME=VALUE lines, or a YAML map")),
    };
    let text_of = |value| match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    };
    Ok(entries.into_iter().map(|(name, value)| (name, text_of(value))).collect())
}

/// The name and the value in `NAME=VALUE`.
pub fn assignment(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once('=')?;
    let name = name.strip_prefix("export ").unwrap_or(name).trim();
    (!name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
        .then_some((name, value))
}

fn is_significant(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

/// Reads `NAME=VALUE` lines. A quoted value is read as a shell would, and may span lines.
/// The error is the number of the first line that is something else.
fn assignments(text: &str) -> Result<Variables, usize> {
    let mut variables = Variables::new();
    let mut lines = (1_usize..).zip(text.lines());
    while let Some((number, line)) = lines.find(|(_, line)| is_significant(line)) {
        let (name, value) = assignment(line.trim_start()).ok_or(number)?;
        let mut value = value.trim().to_owned();
        if value.starts_with(['"', '\'']) {
            value = loop {
                match shlex::split(&value) {
                    Some(words) => break words.join(" "),
                    None => value.extend(["\n", lines.next().ok_or(number)?.1]),
                }
            };
        } else if let Some((before, _comment)) = value.split_once(" #") {
            value = before.trim_end().to_owned();
        }
        variables.insert(name.to_owned(), value);
    }
    Ok(variables)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_a_shell_would_source() {
        let text = "# fleet\nexport A=\"x y\" # why\nB = v1.35.0 # pinned\n\nC='one\ntwo'\nD=[\"a\"]\nE=\n";
        let expected =
            [("A", "x y"), ("B", "v1.35.0"), ("C", "one\ntwo"), ("D", "[\"a\"]"), ("E", "")];
        assert_eq!(
            assignments(text).unwrap(),
            expected.map(|(name, value)| (name.to_owned(), value.to_owned())).into()
        );
    }

    #[test]
    fn names_the_line_that_is_something_else() {
        assert_eq!(assignments("A=1\n\nsource x\n"), Err(3));
        assert_eq!(assignments("A=1\nB=\"open\n"), Err(2));
    }
}
