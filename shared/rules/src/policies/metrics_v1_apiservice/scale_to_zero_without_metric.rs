//! The rule `scale-to-zero-without-metric`.

use super::autoscaler;
use crate::facts::is_placeholder;
use crate::finding::{Context, Finding, Level, Rule};
use crate::object::{Object, Place};

pub(super) static RULE: Rule = Rule {
    id: "scale-to-zero-without-metric",
    summary: "An autoscaler has minReplicas: 0 and no Object or External metric.",
    why: "An error. With no Pod there is no CPU, memory or Pod metric that could wake the workload, and the API server refuses it.",
    fix: "add an Object or External metric, or set minReplicas to 1",
};

/// `place` is a `minReplicas` of 0.
pub(super) fn check(cx: &Context<'_>, autoscaler: &Object, place: Place) {
    let mut types = autoscaler::metric_types(autoscaler).into_iter();
    let metrics = autoscaler.get("spec.metrics");
    if !metrics.is_null() && !metrics.is_array() {
        cx.unreadable(cx.read(autoscaler).at("spec.metrics").place(), "expected a list");
    } else if !types.any(|kind| kind == "Object" || kind == "External" || is_placeholder(&kind)) {
        let message = format!(
            "An autoscaler may scale to zero ({place}) but has no Object or External metric that could wake the workload."
        );
        cx.report(Finding::new(&RULE, Level::Error, place, message));
    }
}
