//! The causes of a report, in the order in which they are shown.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use upgrade_guard_manifests::{Located, Report};
use upgrade_guard_rules::{Level, Minor};

use super::count;
use crate::args::Output;

pub use upgrade_guard_manifests::causes::{Cause, group};

pub struct Causes<'a> {
    /// Errors first.
    pub shown: Vec<Cause<'a>>,
    /// One sentence for each rule that breaks only after the target.
    pub folded: Vec<String>,
    counts: BTreeMap<Level, usize>,
    old: usize,
}

impl<'a> Causes<'a> {
    pub fn of(report: &'a Report, args: &Output) -> Self {
        let mut all = group(&report.findings);
        all.sort_by_key(|cause| (cause.finding.in_baseline, Reverse(cause.finding.level)));
        let mut counts = BTreeMap::new();
        all.iter().for_each(|cause| *counts.entry(cause.finding.level).or_default() += 1);
        let old = all.iter().filter(|cause| cause.finding.in_baseline).count();
        let later = |finding: &Located| {
            let may_fold =
                !args.verbose && finding.level == Level::Warning && !args.fail_on.fails(finding);
            finding
                .breaks_at
                .filter(|release| may_fold && report.target.is_some_and(|target| *release > target))
        };
        let mut by_rule: BTreeMap<&str, Vec<Minor>> = BTreeMap::new();
        all.retain(|cause| {
            later(cause.finding)
                .map(|release| by_rule.entry(cause.finding.rule).or_default().push(release))
                .is_none()
        });
        let line = |(rule, releases): (&str, Vec<Minor>)| {
            Some(format!(
                "After the target, from {}: {rule} in {}. --verbose shows where.",
                releases.iter().min()?,
                count(releases.len(), "place")
            ))
        };
        Self { shown: all, folded: by_rule.into_iter().filter_map(line).collect(), counts, old }
    }

    /// What was found, in one line.
    pub fn totals(&self) -> String {
        let at = |level| self.counts.get(&level).copied().unwrap_or(0);
        let mut parts = vec![
            count(at(Level::Error), "error"),
            count(at(Level::Warning), "warning"),
            format!("{} unverified", at(Level::Unverified)),
            count(at(Level::Note), "note"),
        ];
        parts.extend(
            (self.old > 0).then(|| format!("{} of these not made worse by the change", self.old)),
        );
        parts.join(", ")
    }
}
