//! The rule `cluster-api-untested`.

use super::provider::Provider;
use crate::facts::cluster_api;
use crate::finding::{Finding, Level, Rule};

pub(super) static RULE: Rule = Rule {
    id: "cluster-api-untested",
    summary: "This Cluster API is not tested with the Kubernetes release.",
    why: "A warning. It may well work, but upstream tests each release of Cluster API with a range of Kubernetes releases only.",
    fix: "upgrade Cluster API to a release that is tested with it",
};

pub(super) fn check(provider: &Provider<'_>) -> Option<Finding> {
    let tested = cluster_api::tested_with(&provider.release)?;
    let outside = [provider.span.judged, provider.span.own]
        .into_iter()
        .find(|release| !tested.contains(release))?;
    let fault = format!(
        "is tested with Kubernetes {} to {}, and not with {outside}",
        tested.start(),
        tested.end()
    );
    let finding = provider.finding(&RULE, Level::Warning, &fault);
    Some(if outside > *tested.end() {
        finding.breaking_at(tested.end().plus(1), provider.span)
    } else {
        finding.fix(format!("bring the cluster to {}", tested.start()))
    })
}
