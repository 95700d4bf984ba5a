//! Go templates as Cluster API runs them in ClusterClass patches: `text/template` with Sprig.
//!
//! The promise is the same text as Go gives, or an error; never a guess. Left out are `define`,
//! `template` and `block`, changes to a map that another variable may share, and the functions for
//! dates, hashes and keys. Helm's additions, such as `toYaml`, are not Sprig, and Cluster
//! API refuses them too. As there, every number in the data is a float and a missing key prints
//! `<no value>`.
//!
//! No library fits a policy module: `gotmpl` 0.6 adds 167 KB before any Sprig function, and cannot
//! be stopped after a set amount of work.

mod collections;
mod eval;
mod format;
mod functions;
mod lex;
mod parse;
mod semver;
mod value;

use std::fmt;

use serde_json::Value;

use crate::Allowance;
use crate::budget::{Attempt, Budget, MAX_DEPTH, TOO_DEEP, check_size};
use value::with_floats;

/// The work of parsing one token.
const TOKEN_WORK: usize = 128;
/// The work of allocating a string, however short.
const STRING_WORK: usize = 48;

/// Renders `template` with `data` as its dot.
///
/// # Errors
///
/// When Go would fail, when the template uses something that is not supported here, and when it
/// passes a limit on work, nesting or size.
pub fn render(template: &str, data: &Value) -> std::result::Result<String, Error> {
    let mut budget = Budget(Budget::WHOLE);
    budget.spend_on(data)?;
    render_within(template, &with_floats(data), &mut budget)
}

/// Whether a version lies in a range, written as Helm, Flux and Sprig have it: `~3.12.0`, `>=3 <4`.
/// `None` if either is malformed.
pub fn is_in_range(version: &str, range: &str) -> Option<bool> {
    semver::satisfies(version, range).ok()
}

/// Data that is ready for many templates.
pub struct Data(Value);

impl Data {
    /// Converts every number to a float, as Go's JSON reader does.
    pub fn new(data: &Value) -> Self {
        Self(with_floats(data))
    }

    /// As [`render`], paid for from `allowance`.
    ///
    /// # Errors
    /// As for [`render`].
    pub fn render(&self, template: &str, allowance: &Allowance) -> Result<String> {
        allowance.lend(|budget| render_within(template, &self.0, budget))
    }
}

fn render_within(template: &str, data: &Value, budget: &mut Budget) -> Result<String> {
    check_size(template.len())?;
    // An action and the text before it are three tokens or more. A template with too many is not cut up.
    let paid = template.matches("{{").count() * 3;
    budget.spend(template.len() * 4 + paid * TOKEN_WORK)?;
    let tokens = lex::lex(template)?;
    budget.spend(tokens.len().saturating_sub(paid) * TOKEN_WORK)?;
    let nodes = parse::parse(&tokens)?;
    eval::run(&nodes, data, budget)
}

/// Why a template could not be rendered. It quotes nothing but a function's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    function: Option<String>,
    cause: &'static str,
}

impl Error {
    fn in_function(mut self, name: &str) -> Self {
        self.function = Some(name.chars().take(40).collect());
        self
    }
}

impl From<&'static str> for Error {
    fn from(cause: &'static str) -> Self {
        Self { function: None, cause }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.function {
            Some(name) => write!(f, "template function `{name}`: {}", self.cause),
            None => f.write_str(self.cause),
        }
    }
}

impl std::error::Error for Error {}

type Result<T> = std::result::Result<T, Error>;

impl Budget {
    fn spend_on(&mut self, value: &Value) -> Attempt<()> {
        self.spend_within(value, MAX_DEPTH)
    }

    fn spend_within(&mut self, value: &Value, depth: usize) -> Attempt<()> {
        let depth = depth.checked_sub(1).ok_or(TOO_DEEP)?;
        self.spend(value.as_str().map_or(0, |text| STRING_WORK + text.len()))?;
        match value {
            Value::Array(items) => items.iter().try_for_each(|item| self.spend_within(item, depth)),
            Value::Object(map) => map.iter().try_for_each(|(key, item)| {
                self.spend(key.len())?;
                self.spend_within(item, depth)
            }),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests;
