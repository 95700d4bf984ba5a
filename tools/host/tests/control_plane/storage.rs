//! What admission makes of storage-version-migration's findings.

use serde_json::{Value, json};
use upgrade_guard_host::{Cluster, Reply, Request, object, patched, policy};

fn review(request: &Request, cluster: &Cluster) -> Reply {
    policy("storage-version-migration").review(request, cluster)
}

/// A CRD with these versions, of which the last is the storage version.
fn crd(versions: &[&str], stored: &[&str]) -> Value {
    let entry = |name: &&str| {
        let schema = json!({"openAPIV3Schema": {"type": "object"}});
        json!({"name": name, "served": true, "storage": Some(name) == versions.last(), "schema": schema})
    };
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "widgets.example.com"},
        "spec": {"group": "example.com", "versions": versions.iter().map(entry).collect::<Vec<_>>()},
        "status": {"storedVersions": stored},
    })
}

const BOTH: &[&str] = &["v1beta1", "v1"];

fn migration() -> Value {
    object(
        "
apiVersion: storagemigration.k8s.io/v1
kind: StorageVersionMigration
metadata: {name: widgets.example.com-v1}
spec: {resource: {group: example.com, resource: widgets}}",
    )
}

fn with_migration(condition: &str) -> Cluster {
    let status = json!({"status": {"conditions": [{"type": condition, "status": "True"}]}});
    Cluster::new([crd(BOTH, BOTH), patched(&migration(), status)])
}

fn cut_with(patch: Value) -> Request {
    Request::update(&crd(BOTH, BOTH), &patched(&crd(BOTH, &["v1"]), patch)).subresource("status")
}

#[test]
fn a_cut_of_stored_versions_is_judged() {
    let cut = cut_with(json!({}));
    for cluster in [Cluster::new([]), with_migration("Running"), with_migration("Failed")] {
        review(&cut, &cluster).assert_denied("stored-versions-cut", "status.storedVersions");
    }
    review(&cut, &with_migration("Succeeded")).assert_clean();
    review(&cut, &with_migration("Succeeded").forbid("StorageVersionMigration"))
        .assert_warned("unresolved-reference");
}

#[test]
fn any_other_status_write_is_not() {
    let old = crd(BOTH, BOTH);
    let new = patched(
        &old,
        json!({"status": {"conditions": [{"type": "Established", "status": "True"}]}}),
    );
    let request = Request::update(&old, &new).subresource("status");
    review(&request, &with_migration("Running")).assert_clean().assert_no_lookups();
}

#[test]
fn migrators_and_a_waiver_may_cut() {
    let none = Cluster::new([]);
    let controller = cut_with(json!({})).user("system:serviceaccount:capi-system:capi-manager");
    review(&controller, &none).assert_clean();
    review(&controller, &with_migration("Failed")).assert_warned("cut-after-failed-migration");

    let by = |manager: &str| {
        let entry = json!({"manager": manager, "fieldsV1": {"f:status": {"f:storedVersions": {}}}});
        cut_with(json!({"metadata": {"managedFields": [entry]}}))
    };
    review(&by("clusterctl"), &none).assert_clean();
    review(&by("cmctl"), &none).assert_clean();
    review(&by("kubectl-edit"), &none)
        .assert_denied("stored-versions-cut", "status.storedVersions");

    let annotations =
        json!({"upgrade-guard/ignore": "stored-versions-cut: every object was rewritten"});
    review(&cut_with(json!({"metadata": {"annotations": annotations}})), &none).assert_accepted();
}

#[test]
fn a_version_is_retired_in_order() {
    let installed = Cluster::new([crd(BOTH, BOTH)]).install("storagemigration.k8s.io/v1");
    let added =
        review(&Request::update(&crd(&["v1beta1"], &["v1beta1"]), &crd(BOTH, BOTH)), &installed);
    added.assert_warned("old-stored-version");
    assert!(added.warnings.concat().contains(&migration().to_string()), "{added}");

    let early = Request::update(&crd(BOTH, BOTH), &crd(&["v1"], BOTH));
    review(&early, &installed).assert_denied("stored-version-dropped", "spec.versions");
    review(&Request::create(&migration()), &installed).assert_clean();
    let migrator = cut_with(json!({})).user("system:kube-controller-manager");
    review(&migrator, &with_migration("Succeeded")).assert_clean();
    let dropped = Request::update(&crd(BOTH, &["v1"]), &crd(&["v1"], &["v1"]));
    review(&dropped, &with_migration("Succeeded")).assert_clean();
}

#[test]
fn an_edit_deep_in_a_large_schema_waits_for_the_migration() {
    let with_schema = |last: &str| {
        let field = json!({"type": "string", "description": "x".repeat(200)});
        let mut properties: serde_json::Map<_, _> =
            (0..4_000).map(|index| (format!("field{index}"), field.clone())).collect();
        properties.insert("last".to_owned(), json!({"type": last}));
        let mut crd = crd(BOTH, BOTH);
        crd["spec"]["versions"][1]["schema"]["openAPIV3Schema"]["properties"] = properties.into();
        crd
    };
    let old = with_schema("string");
    let edit = Request::update(&old, &with_schema("integer"));
    review(&edit, &with_migration("Running")).assert_denied("edit-during-migration", "spec");
    review(&edit, &with_migration("Succeeded")).assert_warned("outdated-migration");

    let repaired = patched(&old, json!({"spec": {"conversion": {"strategy": "None"}}}));
    review(&Request::update(&old, &repaired), &with_migration("Running"))
        .assert_warned("edit-during-migration");
}

#[test]
fn without_the_migration_api_a_crd_edit_is_quiet() {
    let old = crd(&["v1"], &["v1"]);
    let edit =
        Request::update(&old, &patched(&old, json!({"spec": {"names": {"shortNames": ["wi"]}}})));
    for cluster in [Cluster::new([]), Cluster::absent()] {
        review(&edit, &cluster).assert_clean();
    }
}
