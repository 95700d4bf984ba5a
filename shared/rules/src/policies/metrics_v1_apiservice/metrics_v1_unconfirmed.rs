//! The rule `metrics-v1-unconfirmed`.

use super::GROUP;
use crate::finding::{Context, Finding, Level, Rule};
use crate::object::Place;

pub(super) static RULE: Rule = Rule {
    id: "metrics-v1-unconfirmed",
    summary: "It is not known whether the provider behind metrics.k8s.io/v1 serves that version.",
    why: "Unverified. It is not metrics-server, or a release newer than the rules know, and the APIService does not report itself available yet.",
    fix: "check that the provider serves v1, and that the APIService becomes Available",
};

/// `cause` is a clause.
pub(super) fn report(cx: &Context<'_>, place: Place, cause: &str) {
    let message = format!("Whether {GROUP}/v1 ({place}) is served was not checked: {cause}.");
    cx.report(Finding::new(&RULE, Level::Unverified, place, message));
}
