//! What would stop a drain, or hide that one has gone wrong.

use serde_json::Value;
use upgrade_guard_rules::{Kind, Minor, Object};

use crate::live::Health;
use crate::plan::model::Step;

const BUDGET: Kind<'static> = Kind::namespaced("policy", &["v1"], "PodDisruptionBudget");
const SLICE: Kind<'static> = Kind::namespaced("discovery.k8s.io", &["v1"], "EndpointSlice");
const SERVICE: Kind<'static> = Kind::namespaced("", &["v1"], "Service");
const API_SERVICE: Kind<'static> =
    Kind::cluster_wide("apiregistration.k8s.io", &["v1"], "APIService");
const WEBHOOKS: &str = "admissionregistration.k8s.io";

pub const KINDS: [Kind<'static>; 6] = [
    BUDGET,
    SLICE,
    SERVICE,
    API_SERVICE,
    Kind::cluster_wide(WEBHOOKS, &["v1"], "MutatingWebhookConfiguration"),
    Kind::cluster_wide(WEBHOOKS, &["v1"], "ValidatingWebhookConfiguration"),
];

/// A sentence for each.
pub fn warnings(health: &Health, target: Minor) -> Vec<String> {
    let of_object = |object: &Object| match object {
        _ if object.is(&BUDGET) => budget(object).into_iter().collect(),
        _ if object.is(&API_SERVICE) => api_service(object).into_iter().collect(),
        _ => items(object.get("webhooks"))
            .filter_map(|hook| webhook(health, object, hook))
            .collect::<Vec<_>>(),
    };
    let calls = health.deprecated_calls.iter().filter_map(|line| deprecated_call(line, target));
    health.objects.iter().flat_map(of_object).chain(calls).collect()
}

pub fn step(health: &Health, target: Minor) -> Option<Step> {
    let unread = (!health.unread.is_empty())
        .then(|| format!("Not read, so check by hand: {}.", health.unread.join(", ")));
    let lines = warnings(health, target)
        .into_iter()
        .map(|warning| format!("Warning: {warning}"))
        .chain(unread);
    Some(lines.fold(Step::new("Clear the way for the first drain"), Step::text))
        .filter(|step| !step.blocks.is_empty())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn budget(budget: &Object) -> Option<String> {
    let number = |key: &str| budget.get("status").get(key).and_then(Value::as_u64).unwrap_or(0);
    (number("disruptionsAllowed") == 0 && number("expectedPods") > 0)
        .then(|| format!("{budget} allows no eviction, so a drain waits for ever. Add a replica, or loosen the budget."))
}

fn api_service(api: &Object) -> Option<String> {
    let is_down = |it: &&Value| {
        it.get("type").is_some_and(|it| it == "Available")
            && it.get("status").is_some_and(|it| it != "True")
    };
    let reason = items(api.get("status.conditions"))
        .find(is_down)?
        .get("reason")
        .and_then(Value::as_str)
        .unwrap_or("no reason");
    Some(format!(
        "{api} is unavailable ({reason}), which stalls discovery and the deletion of namespaces. Repair it, or delete it."
    ))
}

fn webhook(health: &Health, holder: &Object, hook: &Value) -> Option<String> {
    let [namespace, name] =
        ["namespace", "name"].map(|key| hook.pointer("/clientConfig/service")?.get(key)?.as_str());
    let (namespace, name) =
        namespace.zip(name).filter(|_| hook.get("failurePolicy").is_none_or(|it| it == "Fail"))?;
    let is_ready =
        |endpoint: &Value| endpoint.pointer("/conditions/ready").is_none_or(|ready| ready == true);
    let serves = |it: &Object| {
        (it.is(&SLICE)
            && it.label("kubernetes.io/service-name") == Some(name)
            && items(it.get("endpoints")).any(is_ready))
            || (it.is(&SERVICE) && it.name() == name && it.text("spec.type") == "ExternalName")
    };
    let is_known = !health.unread.iter().any(|unread| unread.starts_with(&SLICE.plural()));
    (is_known && !health.objects.iter().any(|it| it.is_in(namespace) && serves(it))).then(|| {
        let hook = hook.get("name").and_then(Value::as_str).unwrap_or_default();
        format!("webhook {hook} of {holder} fails closed, and its Service {namespace}/{name} has no ready endpoint. Every request that it matches is refused.")
    })
}

/// `line` is a sample of the metric.
fn deprecated_call(line: &str, target: Minor) -> Option<String> {
    let label = |name: &str| {
        line.split(['{', ',', '}'])
            .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
            .map(|it| it.trim_matches('"'))
    };
    let release = Minor::parse(label("removed_release")?)?;
    let api = [label("group")?, label("version")?].join("/");
    let when = if release <= target { "on the way to the target" } else { "after the target" };
    Some(format!(
        "something still calls {} at {}, which goes in {release}, {when}. The audit log shows who.",
        label("resource")?,
        api.trim_start_matches('/')
    ))
}

#[test]
fn only_a_call_that_will_stop_working_is_named() {
    let line = |release| {
        format!(
            r#"apiserver_requested_deprecated_apis{{group="resource.k8s.io",removed_release="{release}",resource="deviceclasses",subresource="",version="v1beta1"}} 1"#
        )
    };
    let warning = deprecated_call(&line("1.38"), Minor(38)).unwrap_or_default();
    assert!(
        warning
            .contains("deviceclasses at resource.k8s.io/v1beta1, which goes in 1.38, on the way"),
        "{warning}"
    );
    assert_eq!(deprecated_call(&line(""), Minor(38)), None);
}
