//! What the rules render from a class, against what Cluster API's topology controller generated.
//!
//! `make e2e-rehearsal` makes the recordings, and names each in `TOPOLOGY_RECORDING`.

use serde_json::Value;
use upgrade_guard_rules::review::{self, Makeup};
use upgrade_guard_rules::{Manifests, Object, Settings, fleet, kinds};

use crate::support::check;

/// The API server and the webhooks fill these in where the generated object lacks them.
const DEFAULTED: [&str; 2] = ["format", "imagePullPolicy"];

fn differences(path: &str, ours: &Value, theirs: &Value, found: &mut Vec<String>) {
    let is_blank = |value: &Value| {
        value.is_null()
            || value == ""
            || value.as_object().is_some_and(|it| it.is_empty())
            || value.as_array().is_some_and(Vec::is_empty)
    };
    match (ours, theirs) {
        (Value::Object(_) | Value::Null, Value::Object(_)) | (Value::Object(_), Value::Null) => {
            let keys: std::collections::BTreeSet<&String> = [ours, theirs]
                .iter()
                .filter_map(|it| it.as_object())
                .flat_map(|it| it.keys())
                .collect();
            for key in keys
                .into_iter()
                .filter(|key| !(ours[key].is_null() && DEFAULTED.contains(&key.as_str())))
            {
                differences(&format!("{path}.{key}"), &ours[key], &theirs[key], found);
            }
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len())
                .for_each(|at| differences(&format!("{path}[{at}]"), &a[at], &b[at], found));
        }
        _ if ours == theirs || (is_blank(ours) && is_blank(theirs)) => {}
        _ => found.push(format!("{path}: rendered {ours}, generated {theirs}")),
    }
}

/// The `spec` of the generated bootstrap config and machine template.
fn generated(all: &[Object], pool: &Makeup) -> [Value; 2] {
    let of_cluster =
        |it: &&Object| it.label(fleet::CLUSTER_LABEL) == Some(pool.member.workload.name());
    let template = |reference: &Value| {
        let found =
            all.iter().find(|it| reference["kind"] == it.kind() && reference["name"] == it.name());
        found.unwrap().get("spec.template.spec").clone()
    };
    let mut own = all.iter().filter(of_cluster);
    if pool.member.role == fleet::providers::Role::ControlPlane {
        let control_plane = own.find(|it| it.kind() == "KubeadmControlPlane").unwrap();
        return [
            control_plane.get("spec.kubeadmConfigSpec").clone(),
            template(control_plane.get("spec.machineTemplate.spec.infrastructureRef")),
        ];
    }
    let is_pool = |it: &&Object| {
        it.is(&kinds::MACHINE_DEPLOYMENT)
            && it.label("topology.cluster.x-k8s.io/deployment-name") == pool.member.pool.as_deref()
    };
    let spec = own.find(is_pool).unwrap().get("spec.template.spec");
    [template(&spec["bootstrap"]["configRef"]), template(&spec["infrastructureRef"])]
}

/// The pools that are rendered exactly, those that are `unverified`, and every other difference.
fn compare(recording: &str) -> (usize, usize, Vec<String>) {
    let all: Vec<Object> =
        recording.lines().map(|line| Object::new(serde_json::from_str(line).unwrap())).collect();
    let written: Vec<Object> = all
        .iter()
        .filter(|it| it.is(&kinds::CLUSTER) || it.label(fleet::TOPOLOGY_OWNED).is_none())
        .cloned()
        .collect();
    let (findings, set) = (check(written.clone(), None), Manifests::new(written));
    let (mut exact, mut unverified, mut wrong) = (0, 0, Vec::new());
    for pool in
        set.objects().iter().flat_map(|object| review::makeup(&Settings::default(), &set, object))
    {
        let (mut found, name) = (
            Vec::new(),
            format!("{} {}", pool.member.workload, pool.member.pool.as_ref().unwrap()),
        );
        for (ours, theirs) in pool.specs.iter().zip(generated(&all, &pool)) {
            let ours = &ours["template"]["spec"];
            differences(&name, ours.get("kubeadmConfigSpec").unwrap_or(ours), &theirs, &mut found);
        }
        let is_doubted = findings.iter().any(|it| {
            it.rule == "unevaluated-patch"
                && it.pool == pool.member.pool
                && it.workload.as_ref().is_some_and(|own| own.same(&pool.member.workload))
        });
        match (found.is_empty(), is_doubted) {
            (true, _) => exact += 1,
            (_, true) => unverified += 1,
            _ => wrong.extend(found),
        }
    }
    (exact, unverified, wrong)
}

#[test]
fn what_is_rendered_is_what_the_controller_generated() {
    let own = include_str!("topology.jsonl");
    let recording = std::env::var("TOPOLOGY_RECORDING")
        .map_or(own.to_owned(), |path| std::fs::read_to_string(path).unwrap());
    let (exact, unverified, wrong) = compare(&recording);
    println!("# {exact} pools rendered exactly, {unverified} unverified");
    assert!(exact > 0 && wrong.is_empty(), "{wrong:#?}");
    if recording == own {
        assert!(!compare(&own.replace("tier=work,", "tier=other,")).2.is_empty());
    }
}
