//! The rule `apiservice-api-removed`.

use super::{V1, V1BETA1};
use crate::facts::releases;
use crate::finding::{Context, Edit, Finding, Level, Rule};
use crate::object::Object;

pub(super) static RULE: Rule = Rule {
    id: "apiservice-api-removed",
    summary: "A metrics APIService is itself written in an API version that is not served.",
    why: "An error. apiregistration.k8s.io/v1beta1 went in 1.22. It has nothing to do with the version of the metrics API, which is spec.version.",
    fix: "set apiVersion to apiregistration.k8s.io/v1, and leave spec.version as it is",
};

pub(super) fn check(cx: &Context<'_>, api: &Object) {
    let written = api.api_version();
    let Some((_, version)) = written.split_once('/').filter(|(_, version)| *version != V1) else {
        return;
    };
    let place = cx.read(api).at("apiVersion").place();
    let removed = releases::API_SERVICE_BETA_REMOVED;
    let unserved = match version {
        V1BETA1 => format!("is not served from Kubernetes {removed}"),
        _ => "no release serves".to_owned(),
    };
    let message = format!("An APIService is written as {written} ({place}), which {unserved}.");
    let finding = Finding::new(&RULE, Level::Error, place, message)
        .repaired_by(Edit::Replace(written.to_owned(), format!("{}/{V1}", api.group())), true);
    cx.report(if version == V1BETA1 {
        finding.breaking_at(removed, cx.span(None))
    } else {
        finding
    });
}
