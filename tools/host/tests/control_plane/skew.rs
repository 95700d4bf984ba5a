//! What admission makes of version-skew's findings.

use serde_json::json;
use upgrade_guard_host::{Cluster, Request, patched};

use crate::fleet::*;

#[test]
fn a_pool_that_moves_closer_is_warned() {
    let cluster = management(&[&control_plane(37, 37)]);
    let closer = bump(&deployment(31), 32);
    review(&closer, &cluster).assert_warned("kubelet-too-old");
    let strict = json!({"levels": {"kubelet-too-old": "error"}, "onUnverified": "deny"});
    review(&closer.settings(strict), &cluster).assert_warned("kubelet-too-old");

    review(&bump(&deployment(32), 31), &cluster).assert_denied("kubelet-too-old", POOL_VERSION);
    review(&Request::create(&deployment(32)), &cluster)
        .assert_denied("kubelet-too-old", POOL_VERSION);
}

#[test]
fn a_controllers_dry_run_may_be_ahead_and_the_real_write_reads_uncached() {
    let (before, after) = (control_plane(36, 36), control_plane(37, 36));
    let request = bump(&deployment(36), 37);
    let unchanged = management(&[&before]);
    let by_controller = request.clone().dry_run().user("system:serviceaccount:argocd:controller");
    review(&by_controller, &unchanged).assert_warned("kubelet-too-new");
    review(&request.clone().dry_run(), &unchanged).assert_denied("kubelet-too-new", POOL_VERSION);
    review(&request, &unchanged).assert_denied("kubelet-too-new", POOL_VERSION);

    // Flux has just written the control plane, and the engine's cache still holds the dry run's read.
    review(&request, &management(&[&after]).stale(&before))
        .assert_warned("kubelet-ahead-of-rollout");
}

#[test]
fn a_persons_dry_run_is_judged_in_full() {
    let plane = control_plane(36, 36);
    let cluster = management(&[&plane, &deployment(33)]);
    review(&bump(&deployment(33), 32).dry_run(), &cluster)
        .assert_denied("kubelet-too-old", POOL_VERSION);
    review(&bump(&plane, 37).dry_run(), &cluster).assert_denied("kubelet-too-old", POOL_VERSION);
    review(&bump(&plane, 38).dry_run(), &cluster).assert_denied("skipped-minor", "spec.version");
}

#[test]
fn skew_that_exists_blocks_no_patch_edit_or_scaling() {
    let (plane, pool) = (control_plane(37, 37), deployment(32));
    let cluster = management(&[&plane, &pool]);
    review(&set_version(&plane, "v1.37.5"), &cluster).assert_warned("kubelet-too-old");
    review(&set_version(&pool, "v1.32.9"), &cluster).assert_warned("kubelet-too-old");
    for object in [&plane, &pool] {
        let edited =
            patched(object, json!({"spec": {"rollout": {"after": "2027-01-01T00:00:00Z"}}}));
        review(&Request::update(object, &edited), &cluster).assert_warned("kubelet-too-old");
        let scaled = patched(object, json!({"spec": {"replicas": 5}}));
        review(&Request::update(object, &scaled), &cluster).assert_clean().assert_no_lookups();
    }
}

#[test]
fn a_pool_that_was_upgraded_a_moment_ago_does_not_block_the_control_plane() {
    let cluster = management(&[&deployment(36)]).stale(&deployment(33));
    review(&bump(&control_plane(36, 36), 37), &cluster).assert_accepted();
}

#[test]
fn a_waiver_on_the_pool_lets_the_control_plane_move() {
    let annotations =
        json!({"upgrade-guard/ignore": "kubelet-too-old: drained, kept for its disks"});
    let waived = patched(&deployment(33), json!({"metadata": {"annotations": annotations}}));
    review(&bump(&control_plane(36, 36), 37), &management(&[&waived])).assert_accepted();
}

#[test]
fn a_target_fails_the_audit_and_denies_no_write() {
    let pool = deployment(33);
    let cluster = management(&[&control_plane(36, 36)]);
    let target = || json!({"targetVersion": "1.37"});
    review(&Request::audit(&pool).settings(target()), &management(&[&control_plane(33, 33)]))
        .assert_clean();
    review(&Request::audit(&pool).settings(target()), &cluster)
        .assert_denied("kubelet-too-old", POOL_VERSION);
    review(&Request::audit(&pool), &cluster).assert_accepted();
    review(&Request::create(&pool).settings(target()), &cluster).assert_accepted();
}

#[test]
fn a_failed_look_up_is_a_warning() {
    let plane = control_plane(36, 36);
    let full = || management(&[&plane, &deployment(33)]);
    for cluster in [Cluster::absent(), full().unreachable(), full().forbid("Cluster")] {
        review(&bump(&deployment(33), 37), &cluster).assert_warned("unresolved-reference");
        review(&bump(&plane, 37), &cluster).assert_warned("unresolved-reference");
        review(&bump(&plane, 38), &cluster).assert_denied("skipped-minor", "spec.version");
    }
    review(&bump(&plane, 37), &full().forbid("MachineDeployment"))
        .assert_warned("unresolved-reference");
    review(&bump(&plane, 37), &management(&[&plane]).uninstall("MachinePool")).assert_clean();
}

#[test]
fn denying_the_unverified_refuses_a_bump_and_not_a_patch() {
    let (plane, strict) = (control_plane(36, 36), || json!({"onUnverified": "deny"}));
    let cluster = management(&[&plane, &deployment(36)]).forbid("MachineDeployment");
    review(&bump(&plane, 37).settings(strict()), &cluster)
        .assert_denied("unresolved-reference", "spec.version");
    review(&set_version(&plane, "v1.36.9").settings(strict()), &cluster)
        .assert_warned("unresolved-reference");
}

#[test]
fn a_downgrade_that_is_under_way_cannot_go_further_and_can_be_undone() {
    let lowered = control_plane(35, 36);
    review(&bump(&lowered, 34), &management(&[])).assert_denied("minor-downgrade", "spec.version");
    review(&bump(&lowered, 36), &management(&[&deployment(36)])).assert_clean();
}

#[test]
fn a_pool_bump_takes_at_most_five_gets_and_no_list() {
    for plane in [control_plane(37, 37), control_plane(37, 36), control_plane(36, 36)] {
        let reply = review(&bump(&deployment(36), 37), &management(&[&plane]));
        assert!(reply.calls.len() <= 5 && reply.calls.iter().all(|call| call.is_get()), "{reply}");
    }
}

#[test]
fn lists_hold_nothing_from_the_request() {
    let reply = review(&bump(&control_plane(36, 36), 37), &management(&[&deployment(36)]));
    let lists: Vec<_> = reply.calls.iter().filter(|call| call.is_list()).collect();
    assert_eq!(lists.len(), 2, "{reply}");
    assert!(lists.iter().all(|call| !call.request.to_string().contains("prod")), "{lists:?}");
}

#[test]
fn a_node_fails_its_audit_but_may_always_join() {
    let cluster = Cluster::new([api_server("a", 37)]);
    let path = "status.nodeInfo.kubeletVersion";
    review(&Request::audit(&node(33)), &cluster).assert_denied("kubelet-too-old", path);
    review(&Request::audit(&node(34)), &cluster).assert_clean();
    review(&Request::create(&node(33)).user("system:node:worker"), &cluster).assert_accepted();
    review(&Request::create(&node(33)), &cluster).assert_accepted();
}

#[test]
fn with_no_mirror_pod_the_server_version_comes_from_the_setting() {
    let request = Request::create(&kube_proxy(33));
    review(&request, &Cluster::new([])).assert_warned("unknown-server-version");
    let told = request.settings(json!({"serverVersion": "1.37"}));
    review(&told, &Cluster::absent()).assert_denied("kube-proxy-skew", PROXY_IMAGE);
}

#[test]
fn a_list_resolves_its_references_with_no_cluster() {
    let list = |minor| Request::list(&[cluster(), control_plane(36, 36), deployment(minor)]);
    review(&list(37), &Cluster::absent())
        .assert_denied("kubelet-too-new", POOL_VERSION)
        .assert_no_lookups();
    review(&list(36), &Cluster::absent()).assert_clean();
}
