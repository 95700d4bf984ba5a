//! The rule `metrics-v1-unserved`.

use super::{DEPLOYMENT, GROUP, SERVICE, charts, metrics_v1_unconfirmed};
use crate::finding::{Context, Finding, Level, Rule};
use crate::object::{LookupError, Object, Query, Selector, entries, text};

pub(super) static RULE: Rule = Rule {
    id: "metrics-v1-unserved",
    summary: "metrics.k8s.io/v1 points at a metrics-server release that serves only v1beta1.",
    why: "An error for metrics-server up to 0.9. The APIService is accepted and never becomes available, which breaks API discovery and can hold up the deletion of namespaces.",
    fix: "remove the APIService v1.metrics.k8s.io until the metrics provider serves v1",
};

const DEPLOYMENT_MASKS: &[&str] =
    &["spec.template.metadata.labels", "spec.template.spec.containers.image"];

pub(super) fn check(cx: &Context<'_>, api: &Object) {
    let field = cx.read(api).at("spec.service");
    let place = field.place();
    let Some(name) = field.key("name").name() else {
        return metrics_v1_unconfirmed::report(cx, place, "it names no Service");
    };
    let namespace = field.key("namespace").str().unwrap_or_default();
    let service = format!("Service {namespace}/{name}");
    let provider = match deployments_behind(cx, namespace, name) {
        Ok(deployments) if !deployments.is_empty() => deployments.iter().find_map(old_server),
        Ok(_) => charts::old_server(cx, name),
        Err(error) => match charts::old_server(cx, name) {
            None => return cx.unresolved(place, &format!("What runs behind {service}"), error),
            known => known,
        },
    };
    let Some(provider) = provider else {
        let cause = format!("{service} leads to no metrics-server release that these rules know");
        return metrics_v1_unconfirmed::report(cx, place, &cause);
    };
    let message = format!(
        "{GROUP}/v1 points at {service} ({place}), which is {provider}. That serves only v1beta1, so the APIService never becomes available and API discovery fails for it."
    );
    cx.report(Finding::new(&RULE, Level::Error, place, message).identified_by("", &service));
}

/// The Deployments that a Service selects. Where the Service is not at hand, the one that has its
/// name, as in every packaging of metrics-server.
fn deployments_behind(
    cx: &Context<'_>,
    namespace: &str,
    name: &str,
) -> Result<Vec<Object>, LookupError> {
    let service = match cx.get(&SERVICE, namespace, name) {
        Err(LookupError::Missing) => return Ok(vec![cx.get(&DEPLOYMENT, namespace, name)?]),
        service => service?,
    };
    let selector = service.get("spec.selector");
    if selector.as_object().is_none_or(serde_json::Map::is_empty) {
        return Ok(Vec::new());
    }
    let query =
        Query { namespace: Some(service.namespace()), masks: DEPLOYMENT_MASKS, ..Query::default() };
    let mut deployments = cx.list(&DEPLOYMENT, &query)?;
    deployments.retain(|found| {
        Selector::of_map(selector).matches(found.get("spec.template.metadata.labels"))
    });
    Ok(deployments)
}

/// Describes a Deployment that runs a metrics-server without v1.
fn old_server(deployment: &Object) -> Option<String> {
    let containers = entries(deployment.get("spec.template.spec.containers"));
    let tag = containers.map(|container| text(container, "image")).find_map(server_tag)?;
    charts::serves_only_v1beta1(tag).then(|| format!("metrics-server {tag} in {deployment}"))
}

/// The tag of a metrics-server image, also under the names that k3s, RKE2 and old releases use.
fn server_tag(image: &str) -> Option<&str> {
    let (name, tag) = image.split('@').next()?.rsplit('/').next()?.split_once(':')?;
    let names = ["metrics-server", "mirrored-metrics-server", "hardened-k8s-metrics-server"];
    let name = name.strip_suffix("-amd64").or(name.strip_suffix("-arm64")).unwrap_or(name);
    names.contains(&name).then_some(tag)
}
