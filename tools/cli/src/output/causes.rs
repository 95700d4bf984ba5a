//! Findings as people read them: each cause once, with the pools that it touches.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use upgrade_guard_manifests::{Located, Report};
use upgrade_guard_rules::{Level, Minor};

use super::count;
use crate::args::Output;

/// Pools that are named before the rest are only counted.
const POOLS_NAMED: usize = 8;

/// Findings of several policies or pools that one edit would settle.
pub struct Cause<'a> {
    pub finding: &'a Located,
    /// The first sentence of its message, without the place.
    pub headline: String,
    /// The other sentences.
    pub detail: String,
    pools: Vec<String>,
}

pub struct Causes<'a> {
    /// Errors first.
    pub shown: Vec<Cause<'a>>,
    /// One sentence for each rule that breaks only after the target.
    pub folded: Vec<String>,
    counts: BTreeMap<Level, usize>,
    old: usize,
}

/// `findings` with those of one cause joined.
pub fn group<'a>(findings: impl IntoIterator<Item = &'a Located>) -> Vec<Cause<'a>> {
    let (mut causes, mut positions): (Vec<Cause<'_>>, _) = (Vec::new(), HashMap::new());
    for finding in findings {
        let message = without_place(finding);
        let workload = finding.workload.as_ref().map(ToString::to_string).unwrap_or_default();
        let what = if finding.value.is_empty() {
            message.split_once(&workload).map_or(&*message, |(_, rest)| rest)
        } else {
            &finding.value
        };
        let place = (
            &finding.context,
            &finding.file,
            finding.line,
            finding.file.is_none().then_some(&finding.object),
            &finding.path,
        );
        let key = (
            finding.rule,
            finding.level,
            finding.in_baseline,
            place,
            &finding.fix,
            what.to_owned(),
        );
        let position = *positions.entry(key).or_insert(causes.len());
        if position == causes.len() {
            let (headline, detail) = first_sentence(&message);
            causes.push(Cause {
                finding,
                headline: headline.to_owned(),
                detail: detail.to_owned(),
                pools: Vec::new(),
            });
        }
        let pool = finding
            .pool
            .as_ref()
            .map_or_else(|| workload.clone(), |name| format!("{name} of {workload}"));
        causes.get_mut(position).into_iter().for_each(|cause| cause.pools.push(pool.clone()));
    }
    for cause in &mut causes {
        cause.pools.sort_unstable();
        cause.pools.dedup();
    }
    causes
}

/// The place is shown beside the message.
fn without_place(finding: &Located) -> String {
    let (message, place) = (&finding.message, super::field(finding));
    let bracketed = message
        .split_once(&format!(" ({place}"))
        .and_then(|(before, rest)| Some((before, rest.split_once(')')?)));
    match (bracketed, message.strip_prefix(&place)) {
        (Some((before, ("", after))), _) => [before, after].concat(),
        (Some((before, (via, after))), _) if !via.starts_with(", line ") => {
            format!("{before} ({}){after}", via.trim_start_matches(", "))
        }
        (Some((before, (_, after))), _) => [before, after].concat(),
        (None, Some(rest)) if !finding.path.is_empty() && rest.starts_with(' ') => {
            format!("This field{rest}")
        }
        _ => message.clone(),
    }
}

fn first_sentence(message: &str) -> (&str, &str) {
    let mut ends = message
        .match_indices(". ")
        .filter_map(|(at, _)| Some((message.get(..at)?, message.get(at + 2..)?)));
    ends.next().unwrap_or((message.trim_end_matches('.'), ""))
}

impl Cause<'_> {
    /// The pools that it touches, unless the headline has said it all.
    pub fn pools(&self) -> Option<String> {
        let own = self.finding.object.to_string();
        let is_said =
            |pool: &String| pool.is_empty() || *pool == own || self.headline.contains(pool);
        let more = self.pools.len().saturating_sub(POOLS_NAMED);
        let more = (more > 0).then(|| format!("and {more} more"));
        let names = self.pools.iter().take(POOLS_NAMED).cloned().chain(more);
        (self.pools.len() > 1 || !self.pools.iter().all(is_said))
            .then(|| names.collect::<Vec<_>>().join(", "))
    }

    /// The headline and the detail.
    pub fn message(&self) -> String {
        format!("{}. {}", self.headline, self.detail).trim_end().to_owned()
    }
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
