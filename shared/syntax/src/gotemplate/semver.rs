//! Versions and constraints as Sprig reads them (the rules of Masterminds/semver 3).
//!
//! They are not Cargo's: a bare version is exact, `v1.30` is a version, and `||` and `a - b` exist.

use std::cmp::Ordering;

use serde_json::{Map, Value};

use super::Attempt;

const BAD_VERSION: &str = "the version is not a semantic version";
const BAD_CONSTRAINT: &str = "the version constraint is malformed";

/// Marks the map that stands for a version. No template can spell this field.
const TEXT: &str = "\0version";

struct Version<'t> {
    numbers: [i64; 3],
    /// How many of the numbers were written, and not as a wildcard.
    given: usize,
    wildcard: bool,
    prerelease: &'t str,
    metadata: &'t str,
}

impl<'t> Version<'t> {
    fn parse(text: &'t str) -> Option<Self> {
        if !text
            .bytes()
            .all(|b| b.is_ascii_alphanumeric() || matches!(b, b'.' | b'-' | b'+' | b'*'))
        {
            return None;
        }
        let text = text.strip_prefix('v').unwrap_or(text);
        let (text, metadata) = text.split_once('+').unwrap_or((text, ""));
        let (text, prerelease) = text.split_once('-').unwrap_or((text, ""));
        let mut version = Self { numbers: [0; 3], given: 0, wildcard: false, prerelease, metadata };
        for (index, part) in text.split('.').enumerate() {
            let slot = version.numbers.get_mut(index)?;
            version.wildcard |= matches!(part, "x" | "X" | "*");
            if !version.wildcard {
                *slot = part.parse().ok()?;
                version.given += 1;
            }
        }
        Some(version)
    }

    fn exact(text: &'t str) -> Attempt<Self> {
        Self::parse(text).filter(|version| !version.wildcard).ok_or(BAD_VERSION)
    }

    fn compare(&self, other: &Self) -> Ordering {
        let identifiers = |prerelease: &'t str| {
            prerelease.split('.').map(|part| part.parse::<i64>().map_err(|_| part))
        };
        (self.numbers.cmp(&other.numbers))
            .then(self.prerelease.is_empty().cmp(&other.prerelease.is_empty()))
            .then_with(|| identifiers(self.prerelease).cmp(identifiers(other.prerelease)))
    }

    fn satisfies(&self, operator: &str, bound: &Self) -> Attempt<bool> {
        let whole = self.compare(bound);
        let leading = |count: usize| self.numbers.get(..count).cmp(&bound.numbers.get(..count));
        // `>1.30` means from 1.31 on, and `<=1.30` includes 1.30.9.
        let written = if bound.given == 3 { whole } else { leading(bound.given) };
        Ok(match operator {
            "" | "=" => written.is_eq() && whole.is_ge(),
            "!=" => written.is_ne() || (bound.given == 2 && self.prerelease != bound.prerelease),
            ">" => written.is_gt(),
            "<=" | "=<" => written.is_le(),
            "<" => whole.is_lt(),
            ">=" | "=>" => whole.is_ge(),
            "~" | "~>" => whole.is_ge() && leading(bound.given.min(2)).is_eq(),
            "^" => {
                let zeros = bound.numbers.iter().take_while(|n| **n == 0).count();
                whole.is_ge() && leading(bound.given.min(zeros + 1)).is_eq()
            }
            _ => return Err(BAD_CONSTRAINT),
        })
    }
}

/// The result of `semver`: a map of what the Go type's methods give.
pub(super) fn to_value(original: &str) -> Attempt<Value> {
    let Version { numbers: [major, minor, patch], prerelease, metadata, .. } =
        Version::exact(original)?;
    let mut text = format!("{major}.{minor}.{patch}");
    for (sign, part) in [("-", prerelease), ("+", metadata)] {
        if !part.is_empty() {
            text = text + sign + part;
        }
    }
    let mut map = Map::new();
    for (field, number) in [("Major", major), ("Minor", minor), ("Patch", patch)] {
        map.insert(field.into(), number.into());
    }
    for (field, part) in [
        ("Prerelease", prerelease),
        ("Metadata", metadata),
        ("Original", original),
        ("String", &text),
        (TEXT, &text),
    ] {
        map.insert(field.into(), part.into());
    }
    Ok(Value::Object(map))
}

/// How `value` prints, if it came from `semver`.
pub(super) fn text(value: &Value) -> Option<&str> {
    value.get(TEXT)?.as_str()
}

pub(super) fn satisfies(version: &str, constraint: &str) -> Attempt<bool> {
    let version = Version::exact(version)?;
    let mut any = false;
    for alternative in constraint.split("||") {
        any |= satisfies_all(&version, alternative)?;
    }
    Ok(any)
}

fn satisfies_all(version: &Version, constraints: &str) -> Attempt<bool> {
    let mut words = constraints.split([' ', ',']).filter(|word| !word.is_empty()).peekable();
    words.peek().ok_or(BAD_CONSTRAINT)?;
    let mut all = true;
    let mut admits_prereleases = false;
    while let Some(word) = words.next() {
        let length = word.bytes().take_while(|b| b"<>=!~^".contains(b)).count();
        let (mut operator, mut bound) = word.split_at_checked(length).ok_or(BAD_CONSTRAINT)?;
        if word == "-" {
            (operator, bound) = ("<=", "");
        }
        if bound.is_empty() {
            bound = words.next().ok_or(BAD_CONSTRAINT)?;
        }
        if words.peek() == Some(&"-") {
            operator = ">=";
        }
        let bound = Version::parse(bound).ok_or(BAD_CONSTRAINT)?;
        admits_prereleases |= !bound.prerelease.is_empty();
        all &= version.satisfies(operator, &bound)?;
    }
    Ok(all && (admits_prereleases || version.prerelease.is_empty()))
}
