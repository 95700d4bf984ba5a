use serde_json::{Value, json};

use super::{Cluster, Session};
use crate::{objects, patched};

const CAPI: &str = "cluster.x-k8s.io/v1beta2";

fn cluster() -> Cluster {
    Cluster::new(objects(
        "
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {example.com/pool: x}}, spec: {taints: [{key: k, effect: e}], podCIDR: c}}
---
{apiVersion: v1, kind: Node, metadata: {name: b}}
---
{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: prod}, spec: {paused: true}}
",
    ))
}

/// The answer to one call, and whether it would have hung.
fn ask(cluster: Cluster, operation: &str, request: Value) -> (Result<Value, String>, bool) {
    let operations = ["get_resource", "list_resources_all", "list_resources_by_namespace", "can_i"];
    let metadata = json!({
        "hostCapabilities": operations.map(|name| format!("kubernetes/{name}")),
        "contextAwareResources": [{"apiVersion": "v1", "kind": "Node"}, {"apiVersion": CAPI, "kind": "Cluster"}],
    });
    let mut session = Session::new(cluster, metadata.into());
    let answer =
        session.serve("kubewarden", "kubernetes", operation, request.to_string().as_bytes());
    (answer.map(|bytes| serde_json::from_slice(&bytes).unwrap()), session.hang.is_some())
}

fn get(cluster: Cluster, change: Value) -> Result<Value, String> {
    let request = json!({"api_version": CAPI, "kind": "Cluster", "name": "prod", "namespace": "default", "disable_cache": false});
    ask(cluster, "get_resource", patched(&request, change)).0
}

fn list_nodes(change: Value) -> (Result<Value, String>, bool) {
    ask(
        cluster(),
        "list_resources_all",
        patched(&json!({"api_version": "v1", "kind": "Node"}), change),
    )
}

#[test]
fn each_fault_has_the_engines_text() {
    let cases = [
        (
            cluster().without_capabilities(),
            json!({}),
            "access to the 'kubernetes/get_resource' host capability",
        ),
        (
            Cluster::absent(),
            json!({}),
            "access to Kubernetes cluster.x-k8s.io/v1beta2/Cluster resources",
        ),
        (
            cluster(),
            json!({"kind": "Machine"}),
            "access to Kubernetes cluster.x-k8s.io/v1beta2/Machine resources",
        ),
        (
            cluster(),
            json!({"name": "x"}),
            r#"Cluster named 'x' inside of namespace 'Some("default")'"#,
        ),
        (cluster(), json!({"namespace": null}), "is namespaced, but no namespace was provided"),
        (cluster(), json!({"disable_cache": null}), "missing field `disable_cache`"),
        (
            cluster().uninstall("Cluster"),
            json!({}),
            "Cannot find resource cluster.x-k8s.io/v1beta2/Cluster",
        ),
        (cluster().uninstall(CAPI), json!({}), "v1beta2 / Cluster: ApiError: 404 page not found\n"),
        (cluster().unreachable(), json!({}), "v1beta2 / Cluster: ServiceError"),
        (
            cluster().forbid("Cluster"),
            json!({}),
            "Forbidden (Status { status: Some(Failure), code: 403",
        ),
        (cluster().with_backtraces(), json!({"name": "x"}), "Stack backtrace"),
    ];
    for (cluster, change, text) in cases {
        let error = get(cluster, change).unwrap_err();
        assert!(error.contains(text), "{error:?} lacks {text:?}");
    }
}

#[test]
fn only_an_uncached_get_sees_past_a_stale_object() {
    let old = patched(&cluster().object("Cluster", "prod"), json!({"spec": {"paused": false}}));
    let paused = |uncached| {
        get(cluster().stale(&old), json!({"disable_cache": uncached})).unwrap()["spec"]["paused"]
            .clone()
    };
    assert_eq!([paused(false), paused(true)], [false, true]);
}

#[test]
fn built_in_list_items_are_masked_and_have_no_kind() {
    let masks = ["spec", "spec.taints.key", "metadata.name"];
    let (list, _) = list_nodes(json!({"field_selector": "metadata.name=a", "field_masks": masks}));
    let metadata = json!({"name": "a", "labels": {"example.com/pool": "x"}, "annotations": {}, "managedFields": []});
    assert_eq!(
        list.unwrap()["items"],
        json!([{"metadata": metadata, "spec": {"taints": [{"key": "k"}]}}])
    );
}

#[test]
fn label_selectors() {
    let cases = [
        ("", "ba"),
        ("example.com/pool", "a"),
        ("!example.com/pool", "b"),
        ("example.com/pool=x", "a"),
        ("example.com/pool!=x", "b"),
        ("example.com/pool in (y, x), !other", "a"),
        ("example.com/pool notin (y,z)", "ba"),
    ];
    for (selector, expected) in cases {
        let list = list_nodes(json!({"label_selector": selector})).0.unwrap();
        let names: String = list["items"]
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["metadata"]["name"].as_str().unwrap())
            .collect();
        assert_eq!(names, expected, "{selector}");
    }
}

#[test]
fn an_invalid_selector_hangs() {
    assert!(list_nodes(json!({"label_selector": "a b"})).1);
    assert!(list_nodes(json!({"field_selector": "spec.podCIDR=c"})).1);
    assert!(!list_nodes(json!({})).1);
}

#[test]
fn can_i_follows_rbac() {
    let can = |cluster, verb| {
        let review =
            json!({"user": "u", "resource_attributes": {"verb": verb, "resource": "nodes"}});
        ask(cluster, "can_i", json!({"subject_access_review": review, "disable_cache": false})).0
    };
    assert_eq!(can(cluster().forbid_list("Node"), "get"), Ok(json!({"allowed": true})));
    assert_eq!(can(cluster().forbid_list("Node"), "watch"), Ok(json!({"allowed": false})));
    assert!(can(cluster().forbid_can_i(), "list").unwrap_err().contains("code: 403"));
}
