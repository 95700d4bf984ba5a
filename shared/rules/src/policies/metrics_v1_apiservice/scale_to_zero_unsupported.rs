//! The rule `scale-to-zero-unsupported`.

use super::SCALE_TO_ZERO_GATE;
use crate::facts::releases;
use crate::finding::{Context, Finding, Level, Rule};
use crate::object::{Object, Place, status};

pub(super) static RULE: Rule = Rule {
    id: "scale-to-zero-unsupported",
    summary: "An autoscaler has minReplicas: 0 on a release where that is off by default.",
    why: "An error with a target below 1.37, where the API server refuses it without the gate HPAScaleToZero. Not reported for an object that an API server has accepted.",
    fix: "set minReplicas to 1; if the clusters turn on HPAScaleToZero, say so with the setting scaleToZeroGate",
};

/// `place` is a `minReplicas` of 0.
pub(super) fn check(cx: &Context<'_>, autoscaler: &Object, place: Place) {
    let (judged, needed) = (cx.span(None).judged, releases::HPA_SCALE_TO_ZERO);
    let gate_is_on = cx.settings.flag(&SCALE_TO_ZERO_GATE) || status::is_from_server(autoscaler);
    if judged < needed && !gate_is_on {
        let message = format!(
            "An autoscaler may scale to zero ({place}), which Kubernetes {judged} refuses without the gate HPAScaleToZero. It is on by default from {needed}."
        );
        cx.report(Finding::new(&RULE, Level::Error, place, message));
    }
}
