//! A MachineDeployment or MachinePool against its control plane.

use super::control_plane::ControlPlane;
use super::{gap, kubelet_ahead_of_rollout, kubelet_too_new, pools, versions};
use crate::finding::{Context, Level, Write};
use crate::fleet;
use crate::object::Object;

pub(super) fn check(cx: &Context<'_>, pool: &Object) {
    let Some(version) = versions::stated(cx, pool) else { return };
    let Some(control_plane) = control_plane_of(cx, pool) else { return };
    versions::note_release(cx, control_plane.servers.newest);
    let from = cx.old().and_then(fleet::version_of);
    let dry_run = cx.write().is_some_and(Write::is_dry_run_by_controller);
    let rollout = kubelet_ahead_of_rollout::check(cx, pool, &version, &control_plane);
    for finding in pools::judge(cx, pool, &version, &control_plane).into_iter().chain(rollout) {
        let ahead =
            [kubelet_too_new::RULE.id, kubelet_ahead_of_rollout::RULE.id].contains(&finding.rule);
        cx.report(if finding.level != Level::Error {
            finding
        } else if gap::narrows(from, version.minor, control_plane.servers) {
            finding.tolerated(gap::NARROWS)
        } else if ahead && dry_run {
            finding.tolerated(pools::DRY_RUN)
        } else {
            finding
        });
    }
}

fn control_plane_of(cx: &Context<'_>, pool: &Object) -> Option<ControlPlane> {
    let place = cx.read(pool).at("spec.clusterName").place();
    match fleet::cluster_of(cx, pool) {
        Ok(cluster) => ControlPlane::of(cx, &cluster),
        Err(error) => {
            let name = fleet::cluster_name(pool).unwrap_or("of this pool");
            cx.unresolved(place, &format!("The control plane of Cluster {name}"), error);
            None
        }
    }
}
