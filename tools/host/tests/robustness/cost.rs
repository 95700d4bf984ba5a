//! What modules and requests cost, in what can be counted. Times are in `make bench`.

use serde_json::json;
use upgrade_guard_host::workloads::fleet::{self, find};
use upgrade_guard_host::{Cluster, Request, patched, policy};
use upgrade_guard_rules::policies;

/// About 4% over each module's size, for other compilers. Raise one only together with the figure
/// in `docs/performance.md`.
fn most_kilobytes(name: &str) -> u64 {
    match name {
        "storage-version-migration" => 500,
        "version-skew" => 540,
        "metrics-v1-apiservice" => 615,
        "upgrade-readiness" => 2050,
        _ => 1495,
    }
}

#[test]
fn no_module_has_grown() {
    for name in policies::modules().map(|policy| policy.name) {
        let path = format!("{}/../../dist/{name}.wasm", env!("CARGO_MANIFEST_DIR"));
        let kilobytes = std::fs::metadata(path).unwrap().len() / 1000;
        assert!(kilobytes <= most_kilobytes(name), "{name} has {kilobytes} KB");
    }
}

#[test]
fn the_pools_are_listed_only_for_a_template_that_some_release_refuses() {
    let stored = fleet::plain("a", 2);
    let old = find(&stored, "KubeadmConfigTemplate");
    let cluster = Cluster::new(stored);
    let review = |flag: &str| {
        let registration =
            json!({"nodeRegistration": {"kubeletExtraArgs": [{"name": flag, "value": "1"}]}});
        let new = patched(
            &old,
            json!({"spec": {"template": {"spec": {"joinConfiguration": registration}}}}),
        );
        let reply = policy("no-removed-flags").review(&Request::update(&old, &new), &cluster);
        let lists = reply.calls.iter().filter(|call| call.is_list());
        let whole = lists
            .filter(|call| {
                call.request["kind"] == "MachineDeployment"
                    && call.request["field_selector"].is_null()
            })
            .count();
        (reply, whole)
    };
    let (harmless, lists) = review("max-pods");
    harmless.assert_clean();
    assert_eq!(lists, 0);
    let (removed, lists) = review("network-plugin");
    removed.assert_denied("removed-flag", "kubeletExtraArgs[0]");
    assert_eq!(lists, 1);
}

#[test]
fn a_harmless_edit_of_a_template_takes_at_most_twelve_host_calls() {
    let stored = fleet::plain("a", 2);
    let old = find(&stored, "KubeadmConfigTemplate");
    let new = patched(&old, json!({"spec": {"template": {"spec": {"verbosity": 2}}}}));
    let settings = json!({"lookupUser": "system:serviceaccount:kubewarden:policy-server"});
    let request = Request::update(&old, &new).settings(settings);
    let reply = policy("upgrade-readiness").review(&request, &Cluster::new(stored));
    reply.assert_clean();
    assert!((1..=12).contains(&reply.calls.len()), "{:#?}", reply.calls);
}
