//! The rule `kubeadm-join-skew`.

use super::control_plane::ControlPlane;
use super::versions::Stated;
use crate::finding::{Finding, Level, Rule};
use crate::object::Object;

pub(super) static RULE: Rule = Rule {
    id: "kubeadm-join-skew",
    summary: "A kubeadm pool is within the skew policy, but behind its control plane.",
    why: "A warning. Its nodes keep running, but kubeadm joins only a cluster of its own minor, so the pool may be unable to scale up or replace a node.",
    fix: "upgrade the pool as soon as the control plane has finished",
};

pub(super) fn check(
    pool: &Object,
    version: &Stated,
    control_plane: &ControlPlane,
) -> Option<Finding> {
    let Stated { minor, place } = version;
    let bootstrap = pool.text("spec.template.spec.bootstrap.configRef.kind");
    let (name, server) = (&control_plane.name, control_plane.settles_at());
    (*minor < server && matches!(bootstrap, "KubeadmConfigTemplate" | "KubeadmConfig")).then(|| {
        let message = format!(
            "A kubeadm pool at {minor} ({place}) may be unable to add or replace nodes while {name} is at {server}."
        );
        Finding::new(&RULE, Level::Warning, place.clone(), message)
            .workload(pool)
            .identified_by("", &minor.to_string())
    })
}
