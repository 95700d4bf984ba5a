//! The rule `metrics-path-unregistered`.

use super::{GROUP, V1, V1BETA1, charts};
use crate::finding::{Context, Field, Finding, Level, Rule};
use crate::object::{Object, mentions};

pub(super) static RULE: Rule = Rule {
    id: "metrics-path-unregistered",
    summary: "A container calls a version of the metrics API that is not registered.",
    why: "A warning, offline only. The aggregation layer converts nothing, so the call gets a 404.",
    fix: "call a registered version, or find the version through API discovery",
};

const PREFIX: &str = "apis/metrics.k8s.io/";

/// Returns whether the object holds a Pod spec. It runs only among manifests: it is not worth sending
/// every workload of a cluster through a webhook.
pub(super) fn check(cx: &Context<'_>, object: &Object) -> bool {
    let keys = match (object.group(), object.kind()) {
        ("", "Pod") => "spec",
        ("apps", "Deployment" | "DaemonSet" | "StatefulSet") | ("batch", "Job") => {
            "spec.template.spec"
        }
        ("batch", "CronJob") => "spec.jobTemplate.spec.template.spec",
        _ => return false,
    };
    // Most workloads have nothing to do with metrics, and their other faults are not ours to report.
    if !mentions(object.get(keys), &|text| text.contains(PREFIX)) {
        return true;
    }
    let pod = cx.read(object).at(keys);
    for container in pod.at("initContainers").items().chain(pod.at("containers").items()) {
        let words = container.at("command").items().chain(container.at("args").items());
        let values = container.at("env").items().map(|variable| variable.at("value"));
        words.chain(values).for_each(|field| check_text(cx, &field));
    }
    true
}

fn check_text(cx: &Context<'_>, field: &Field<'_>) {
    let text = field.value().as_str().unwrap_or_default();
    let called = |version: &str| {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let mut rests = lines.flat_map(|line| line.split(PREFIX).skip(1));
        rests.any(|rest| {
            let after = rest.strip_prefix(version);
            after.is_some_and(|after| !after.starts_with(|c: char| c.is_alphanumeric() || c == '$'))
        })
    };
    for version in [V1, V1BETA1, "v1alpha1"] {
        if called(version) && is_unregistered(cx, version) {
            let place = field.place();
            let message = format!(
                "A container calls /{PREFIX}{version} ({place}), but no APIService {} was found. {GROUP} answers 404 for a version that is not registered.",
                super::name_of(version)
            );
            let finding = Finding::new(&RULE, Level::Warning, place, message);
            cx.report(finding.identified_by("", version));
        }
    }
}

/// Every provider registers v1beta1, so it counts as absent only where v1 was put in its place.
fn is_unregistered(cx: &Context<'_>, version: &str) -> bool {
    super::registered(cx, version).is_err()
        && (version != V1BETA1
            || (super::registered(cx, V1).is_ok() && !charts::registers_v1beta1(cx)))
}
