//! The rule `migration-resource-aggregated`.

use crate::finding::{Context, Finding, Level, Rule};
use crate::object::kinds::API_SERVICE;
use crate::object::{Place, Query};

pub(super) static RULE: Rule = Rule {
    id: "migration-resource-aggregated",
    summary: "A migration names a resource of an aggregated API.",
    why: "An error. Another server answers for that group, and the cluster's etcd holds none of its objects.",
    fix: "remove the migration",
};

/// Aggregated wherever they are served, so no look-up is needed.
pub(super) const METRICS_GROUPS: &[&str] =
    &["metrics.k8s.io", "custom.metrics.k8s.io", "external.metrics.k8s.io"];

/// Built-in groups and those of CRDs have an APIService too, but one with no Service.
pub(super) fn is_aggregated(cx: &Context<'_>, group: &str) -> bool {
    let query = Query { masks: &["spec.group", "spec.service"], ..Query::default() };
    let apis = cx.list(&API_SERVICE, &query).unwrap_or_default();
    apis.iter().any(|api| api.text("spec.group") == group && api.get("spec.service").is_object())
}

pub(super) fn report(cx: &Context<'_>, place: Place, group: &str) {
    let message = format!(
        "{group} ({place}) is an aggregated API. The cluster's etcd holds none of its objects, so there is nothing to migrate."
    );
    cx.report(Finding::new(&RULE, Level::Error, place, message).identified_by("", group));
}
