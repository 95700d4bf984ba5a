//! The rule `metrics-split-backends`.

use super::GROUP;
use crate::finding::{Context, Finding, Level, Rule};
use crate::object::Object;

pub(super) static RULE: Rule = Rule {
    id: "metrics-split-backends",
    summary: "The two versions of the metrics API are served by different Services.",
    why: "A warning. kubectl top prefers v1 and autoscalers read v1beta1, so they may see different figures.",
    fix: "point both APIServices at one Service",
};

pub(super) fn check(cx: &Context<'_>, v1: &Object, v1beta1: &Object) {
    let service = |api: &Object| {
        let (namespace, name) = (api.text("spec.service.namespace"), api.text("spec.service.name"));
        (!name.is_empty()).then(|| format!("{namespace}/{name}"))
    };
    let (Some(new), Some(old)) = (service(v1), service(v1beta1)) else { return };
    if new != old {
        let place = cx.read(v1).at("spec.service").place();
        let message = format!(
            "{GROUP}/v1 is served by Service {new} ({place}) and v1beta1 by {old}, so kubectl top and autoscalers may see different figures."
        );
        cx.report(Finding::new(&RULE, Level::Warning, place, message).workload(v1));
    }
}
