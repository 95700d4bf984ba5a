//! The rule `migration-already-running`.

use super::history::{self, Progress};
use crate::finding::{Context, Finding, Level, Rule};
use crate::object::Object;

pub(super) static RULE: Rule = Rule {
    id: "migration-already-running",
    summary: "Another migration of the same resource is still running.",
    why: "A warning. Migrations of one resource run one at a time, so this one waits, for ever if the other is stuck.",
    fix: "wait for the other migration, or delete it if it is stuck",
};

/// For a migration that has not started.
pub(super) fn check(cx: &Context<'_>, migration: &Object) {
    let resource = history::resource_of(migration);
    let place = cx.read(migration).at("spec.resource").place();
    // Waiting in the queue does no harm, so a failed look-up is not worth a finding.
    let others = history::built_in(cx, &resource).unwrap_or_default();
    let runs = |other: &&Object| {
        other.name() != migration.name() && history::progress(other) == Progress::Running
    };
    if let Some(other) = others.iter().find(runs) {
        let message =
            format!("{other} is still migrating {resource}, so this one ({place}) has to wait.");
        cx.report(Finding::new(&RULE, Level::Warning, place, message));
    }
}
