//! What is remembered while a set is judged changes no finding.

use serde_json::{Value, json};
use upgrade_guard_rules::{Finding, Manifests, Object, Settings, policies, review};

use crate::support::{SECRET_POD, file, machine, workers};

fn set(files: Vec<(&str, Vec<Value>)>) -> Manifests {
    let objects = files.into_iter().flat_map(|(name, objects)| {
        objects.into_iter().map(move |object| Object::new(object).with_origin(name, 0))
    });
    Manifests::new(objects.collect())
}

fn one_by_one(set: &Manifests) -> Vec<Finding> {
    let each = |policy: &&_| review::manifests(policy, &Settings::default(), set);
    policies::ALL.iter().flat_map(each).collect()
}

fn levels(findings: &[Finding], rule: &str) -> Vec<String> {
    let line = |finding: &Finding| {
        format!(
            "{} {} {}",
            finding.place.object.origin().unwrap().0,
            finding.level,
            finding.place.path
        )
    };
    findings.iter().filter(|finding| finding.rule == rule).map(line).collect()
}

/// A healthy pool, and beside it a cgroup v1 template that nothing uses.
fn overlay(minor: u16) -> Vec<Value> {
    let mut spare = machine("rocky-8");
    spare["metadata"]["name"] = json!("spare");
    [workers(minor, "ubuntu-24.04", json!({})), vec![spare]].concat()
}

#[test]
fn an_unused_template_is_judged_at_the_version_of_its_own_overlay() {
    let found =
        one_by_one(&set(vec![("new/all.yaml", overlay(36)), ("old/all.yaml", overlay(33))]));
    assert_eq!(
        levels(&found, "cgroup-v1-image"),
        [
            "new/all.yaml error spec.template.spec.imageName",
            "old/all.yaml warning spec.template.spec.imageName"
        ]
    );
}

#[test]
fn kube_proxy_is_judged_against_the_api_server_of_its_own_overlay() {
    let cluster = |server: u16| {
        let spec = |name: &str, minor: u16| json!({"containers": [{"name": name, "image": format!("{name}:v1.{minor}.0")}]});
        vec![
            json!({"apiVersion": "v1", "kind": "Pod", "spec": spec("kube-apiserver", server), "metadata": {
                "name": "kube-apiserver-a", "namespace": "kube-system", "labels": {"component": "kube-apiserver"},
                "annotations": {"kubernetes.io/config.mirror": "a"},
            }}),
            json!({"apiVersion": "apps/v1", "kind": "DaemonSet", "spec": {"template": {"spec": spec("kube-proxy", 36)}},
                "metadata": {"name": "kube-proxy", "namespace": "kube-system"}}),
        ]
    };
    let found =
        one_by_one(&set(vec![("new/all.yaml", cluster(36)), ("old/all.yaml", cluster(34))]));
    assert_eq!(
        levels(&found, "kube-proxy-skew"),
        ["old/all.yaml error spec.template.spec.containers[0].image"]
    );
}

#[test]
fn policies_find_together_what_they_find_alone_however_the_set_is_cut() {
    let undecodable = json!({"path": "/a", "encoding": "base64", "content": "!"});
    let config =
        json!({"files": [file("/etc/kubernetes/manifests/a.yaml", SECRET_POD), undecodable]});
    let mut shared = workers(36, "rocky-8", config);
    let mut second = shared[0].clone();
    second["metadata"]["name"] = json!("second");
    shared.push(second);
    let set =
        set(vec![("a/all.yaml", shared), ("b/all.yaml", overlay(33)), ("c/all.yaml", overlay(36))]);

    let printed = |findings: Vec<Finding>| -> Vec<String> {
        findings.iter().map(|finding| format!("{} {finding}", finding.policy)).collect()
    };
    let alone = one_by_one(&set);
    assert_eq!(levels(&alone, "static-pod-api-ref").len(), 2);
    assert_eq!(levels(&alone, "unreadable-input").len(), 5);
    let alone = printed(alone);
    let all: Vec<_> = policies::ALL.iter().map(|policy| (*policy, Settings::default())).collect();
    for size in [1, 2, 100] {
        let together = review::together(&all, &set, |objects, judge| {
            objects.chunks(size).map(judge).collect()
        });
        assert_eq!(printed(together), alone, "in parts of {size}");
    }
}
