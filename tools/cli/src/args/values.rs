//! The values that flags take.

use std::str::FromStr;

use clap::ValueEnum;
use upgrade_guard_manifests::Located;
use upgrade_guard_rules::Level;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people, with the offending line
    Text,
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// JUnit XML, for test report viewers
    Junit,
    /// Annotations in GitHub Actions
    Github,
    /// For a job summary or a pull request comment
    Markdown,
}

/// The least serious level that fails the run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum FailOn {
    Never,
    Error,
    Warning,
    Unverified,
    Note,
}

impl FailOn {
    pub fn fails(self, finding: &Located) -> bool {
        let needed = match finding.level {
            Level::Error => Self::Error,
            Level::Warning => Self::Warning,
            Level::Unverified => Self::Unverified,
            Level::Note => Self::Note,
        };
        (self >= needed || (finding.denied && self > Self::Never)) && !finding.in_baseline
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PlanFormat {
    Text,
    Markdown,
    /// One self-contained page
    Html,
}

/// `secrets`, or `widgets.example.com`.
#[derive(Clone)]
pub struct Resource(pub String);

impl FromStr for Resource {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_label = |label: &str| {
            label.starts_with(|c: char| c.is_ascii_alphanumeric())
                && label.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'))
        };
        if text.split('.').all(is_label) {
            Ok(Self(text.to_owned()))
        } else {
            Err("expected a plural in lower case, such as secrets or widgets.example.com")
        }
    }
}

impl Resource {
    pub fn plural_and_group(&self) -> (&str, &str) {
        self.0.split_once('.').unwrap_or((&self.0, ""))
    }
}
