//! The rule `unknown-server-version`.

use crate::finding::{Context, Finding, Level, Rule};
use crate::object::Place;

pub(super) static RULE: Rule = Rule {
    id: "unknown-server-version",
    summary: "The version of the API server could not be told.",
    why: "Unverified. No kube-apiserver mirror Pod was found and serverVersion is not set, or a Cluster has no control plane of a known kind.",
    fix: "give the version in the setting serverVersion",
};

/// `cause` and `fix` are clauses.
pub(super) fn report(cx: &Context<'_>, place: Place, cause: &str, fix: &str) {
    let message = format!("Skew against the API server ({place}) was not checked: {cause}.");
    cx.report(Finding::new(&RULE, Level::Unverified, place, message).fix(fix));
}
