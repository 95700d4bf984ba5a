//! Tells a move or a restore from an ordinary creation. What it brings already runs somewhere, and
//! refusing a part of it would leave a cluster half managed.

use super::cluster::{class_of, cluster_of};
use crate::finding::{Context, Effect, Finding};
use crate::object::Object;
use crate::object::kinds::{CLUSTER_CLASS, RESOURCE_SET};

const PAUSED: &str = "cluster.x-k8s.io/paused";
const RESTORED: &str = "velero.io/restore-name";

pub(crate) fn is_in_transit(cx: &Context<'_>, findings: &[Finding]) -> bool {
    let object = cx.subject;
    if object.label(RESTORED).is_some() || is_paused(object) {
        return true;
    }
    let mut owners = object.owners();
    // A ClusterResourceSet adopts its payloads after they exist, so one born with that owner was moved.
    let owner_says = owners.any(|(kind, name)| {
        kind == RESOURCE_SET.kind
            || (kind == CLUSTER_CLASS.kind
                && cx
                    .get(&CLUSTER_CLASS, object.namespace(), name)
                    .is_ok_and(|class| is_paused(&class)))
    });
    let cluster_says = |member: &Object| {
        cluster_of(cx, member).is_ok_and(|cluster| {
            cluster.get("spec.paused") == true
                || is_paused(&cluster)
                || class_of(cx, &cluster).is_ok_and(|class| is_paused(&class))
        })
    };
    if owner_says || (object.group().ends_with(".x-k8s.io") && cluster_says(object)) {
        return true;
    }
    // A template that does not name its Cluster is in transit if all that it would break is.
    let mut users = findings
        .iter()
        .filter(|finding| finding.effect > Effect::Allow)
        .filter_map(|finding| finding.workload.as_ref())
        .peekable();
    users.peek().is_some() && users.all(|user| !user.same(object) && cluster_says(user))
}

fn is_paused(object: &Object) -> bool {
    object.annotation(PAUSED).is_some()
}
