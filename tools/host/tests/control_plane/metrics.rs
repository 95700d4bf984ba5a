//! What admission makes of metrics-v1-apiservice's findings.

use serde_json::{Value, json};
use upgrade_guard_host::{Cluster, Reply, Request, object, objects, patched, policy};

fn review(request: &Request, cluster: &Cluster) -> Reply {
    policy("metrics-v1-apiservice").review(request, cluster)
}

fn api(version: &str) -> Value {
    let service = json!({"namespace": "kube-system", "name": "metrics-server"});
    json!({
        "apiVersion": "apiregistration.k8s.io/v1",
        "kind": "APIService",
        "metadata": {"name": format!("{version}.metrics.k8s.io")},
        "spec": {"group": "metrics.k8s.io", "version": version, "service": service},
    })
}

fn available(version: &str, status: &str) -> Value {
    patched(
        &api(version),
        json!({"status": {"conditions": [{"type": "Available", "status": status}]}}),
    )
}

fn metrics_server(tag: &str) -> Cluster {
    Cluster::new(objects(&format!(
        "
apiVersion: v1
kind: Service
metadata: {{namespace: kube-system, name: metrics-server}}
spec: {{selector: {{app: metrics}}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{namespace: kube-system, name: metrics}}
spec:
  template:
    metadata: {{labels: {{app: metrics}}}}
    spec: {{containers: [{{name: server, image: 'registry.k8s.io/metrics-server/metrics-server:{tag}'}}]}}"
    )))
}

fn autoscaler() -> Value {
    object(
        "
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {namespace: shop, name: web}
spec: {minReplicas: 1, maxReplicas: 9, metrics: [{type: Resource, resource: {name: cpu}}]}",
    )
}

#[test]
fn deleting_v1beta1_is_judged() {
    let delete = Request::delete(&available("v1beta1", "True"));
    for user in [api("v1"), autoscaler()] {
        review(&delete, &Cluster::new([user]))
            .assert_denied("metrics-v1beta1-in-use", "metadata.name");
    }
    let external = patched(&autoscaler(), json!({"spec": {"metrics": [{"type": "External"}]}}));
    review(&delete, &Cluster::new([external])).assert_clean();
    review(&delete, &Cluster::absent()).assert_warned("unresolved-reference");
}

#[test]
fn a_dead_or_waived_api_can_be_deleted() {
    let cluster = Cluster::new([api("v1"), autoscaler()]);
    review(&Request::delete(&available("v1beta1", "False")), &cluster)
        .assert_clean()
        .assert_no_lookups();
    review(&Request::delete(&available("v1", "True")), &cluster).assert_clean().assert_no_lookups();

    let working = available("v1beta1", "True");
    let annotations = json!({"upgrade-guard/ignore": "metrics-v1beta1-in-use: changing provider"});
    let waived = patched(&working, json!({"metadata": {"annotations": annotations}}));
    review(&Request::update(&working, &waived), &cluster).assert_accepted();
    review(&Request::delete(&waived), &cluster).assert_accepted();
}

#[test]
fn v1_may_come_before_v1beta1_but_not_before_a_provider_that_serves_it() {
    let create = Request::create(&api("v1"));
    review(&create, &metrics_server("v0.10.0")).assert_warned("metrics-v1-alone");
    let old = metrics_server("v0.9.0").with(&api("v1beta1"));
    review(&create, &old).assert_denied("metrics-v1-unserved", "spec.service");
    review(&create, &metrics_server("v0.10.0").with(&api("v1beta1")))
        .assert_warned("metrics-v1-unconfirmed");
}

#[test]
fn requiring_v1_fails_the_audit_and_leaves_a_way_to_install_both() {
    let (cluster, required) = (metrics_server("v0.10.0"), || json!({"requireV1": true}));
    review(&Request::create(&api("v1beta1")), &cluster).assert_clean();
    review(&Request::create(&api("v1beta1")).settings(required()), &cluster)
        .assert_warned("metrics-v1-missing");
    review(&Request::audit(&api("v1beta1")).settings(required()), &cluster)
        .assert_denied("metrics-v1-missing", "spec.version");
}

#[test]
fn an_unavailable_v1_fails_the_audit_and_can_be_repaired() {
    let (dead, cluster) =
        (available("v1", "False"), metrics_server("v0.10.0").with(&api("v1beta1")));
    review(&Request::audit(&dead), &cluster).assert_denied("metrics-unavailable", "spec.service");
    for repair in [json!({"caBundle": "bmV3"}), json!({"service": {"port": 10250}})] {
        let repaired = patched(&dead, json!({"spec": repair}));
        review(&Request::update(&dead, &repaired), &cluster).assert_accepted();
    }
    let status = Request::update(&available("v1", "True"), &dead).subresource("status");
    review(&status, &cluster).assert_clean().assert_no_lookups();
}

#[test]
fn an_ordinary_autoscaler_costs_no_look_up() {
    review(&Request::create(&autoscaler()), &Cluster::new([])).assert_clean().assert_no_lookups();
    let zero = patched(&autoscaler(), json!({"spec": {"minReplicas": 0}}));
    review(&Request::update(&autoscaler(), &zero), &Cluster::new([]))
        .assert_denied("scale-to-zero-without-metric", "spec.minReplicas");
}
