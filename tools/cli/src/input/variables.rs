//! Values for clusterctl's placeholders. `--var` wins over the environment, and that over a file.

use std::path::{Path, PathBuf};

use serde_json::Value;
use upgrade_guard_manifests::Variables;

use super::tree::{Edited, real};
use super::{files, settings};
use crate::args::Files;
use crate::outcome::Failure;

/// Reads `files` in place of those that `args` name. `overrides` win over everything.
pub fn load(
    args: &Files,
    files: &[PathBuf],
    overrides: &[String],
    edited: &Edited,
) -> Result<Variables, Failure> {
    let mut variables = Variables::new();
    for path in files {
        variables.extend(from_file(path, edited)?);
    }
    if args.var_env {
        let environment = std::env::vars_os();
        variables.extend(environment.filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        }));
    }
    let given = args.variables.iter().map(|text| ("--var", text));
    for (flag, text) in given.chain(overrides.iter().map(|text| ("--old-var", text))) {
        // The text is not quoted back: it may be a token that lost its name.
        let (name, value) = assignment(text).ok_or_else(|| {
            format!("{flag} takes NAME=VALUE, where NAME is letters, digits and _")
        })?;
        variables.insert(name.to_owned(), value.to_owned());
    }
    Ok(variables)
}

fn assignment(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once('=')?;
    let name = name.strip_prefix("export ").unwrap_or(name).trim();
    (!name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
        .then_some((name, value))
}

fn is_significant(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

fn from_file(path: &Path, edited: &Edited) -> Result<Variables, Failure> {
    let text = match edited.get(&real(path)) {
        Some(bytes) => {
            upgrade_guard_manifests::decode(bytes.clone()).map_err(|error| error.cause)?
        }
        None => files::read_text(path)?,
    };
    if text
        .lines()
        .find(|line| is_significant(line))
        .is_none_or(|first| assignment(first).is_some())
    {
        return Ok(assignments(&text).map_err(|line| {
            format!("{}:{line}: expected NAME=VALUE, with its quotes closed", path.display())
        })?);
    }
    let Value::Object(entries) = settings::document(path, &text)? else {
        return Err(format!("{}: expected NAME=VALUE lines, or a YAML map", path.display()).into());
    };
    let text_of = |value| match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    };
    Ok(entries.into_iter().map(|(name, value)| (name, text_of(value))).collect())
}

/// Reads `NAME=VALUE` lines. A quoted value is read as a shell would, and may span lines.
/// The error is the number of the first line that is something else.
pub fn assignments(text: &str) -> Result<Variables, usize> {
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
