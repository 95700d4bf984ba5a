//! A request about a control plane: its own step, and what that does to its pools.

use super::control_plane::{self, ControlPlane};
use super::pools::Survey;
use super::step::{Machines, Step};
use super::{kube_proxy, versions};
use crate::finding::{Context, Occasion, Operation};
use crate::fleet;
use crate::fleet::providers::WorkloadRow;
use crate::object::{LookupError, Object, Place};

pub(super) fn check(cx: &Context<'_>, object: &Object, row: &WorkloadRow) {
    let Some(version) = versions::stated(cx, object) else { return };
    versions::note_release(cx, version.minor);
    super::check_provider(cx, object, &version);
    kube_proxy::check_addon(cx, object, &version);
    let machines = Machines::of(cx.old().unwrap_or(object));
    let step = Step::new(cx, &version, machines);
    let under_way = Step::under_way(&version, machines).filter(|under_way| {
        cx.old().is_none() && (!control_plane::is_managed(object) || under_way.leaps())
    });
    if let Some(finding) = step.as_ref().or(under_way.as_ref()).and_then(super::check_step) {
        cx.report(finding);
    }
    // Among manifests, every pool is judged in its own turn. And the survey itself tells which skew
    // an update causes, so there is no need to list the pools again for the old object.
    if row.file_only || matches!(cx.occasion, Occasion::Offline | Occasion::Before) {
        return;
    }
    let repair = step.as_ref().and_then(Step::repair);
    let control_plane = ControlPlane::new(object, version.minor, machines.running());
    let ((), findings) = cx.capture(|| survey(cx, object, &control_plane, &version.place, repair));
    // Such a request widens no gap, so a pool that cannot be read is no reason to refuse it either.
    let harmless = repair.is_some() || cx.old().and_then(fleet::version_of) == Some(version.minor);
    for finding in findings {
        cx.keep(if harmless { finding.excused() } else { finding });
    }
}

fn survey(
    cx: &Context<'_>,
    object: &Object,
    control_plane: &ControlPlane,
    place: &Place,
    repair: Option<&'static str>,
) {
    let creating = cx.write().is_some_and(|write| write.operation == Operation::Create);
    let cluster = match fleet::cluster_of(cx, object) {
        Ok(cluster) => cluster,
        // A new control plane is often applied before its Cluster.
        Err(LookupError::Missing) if creating => return,
        Err(error) => {
            return cx.unresolved(place.clone(), "The Cluster that leads to its workers", error);
        }
    };
    if fleet::control_plane_of(cx, &cluster).is_none_or(|reference| reference.names(object)) {
        Survey { cluster: &cluster, control_plane, place, repair, generated: true }.run(cx);
    }
}
