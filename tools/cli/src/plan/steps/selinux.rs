//! The check before volumes start to be mounted with one SELinux label.

use upgrade_guard_rules::releases::SELINUX_MOUNT_ON;

use super::Hop;
use crate::plan::addons;
use crate::plan::model::Step;
use crate::plan::subject::Subject;

pub fn step(subject: &Subject, hop: Hop) -> Option<Step> {
    let drivers = addons::selinux_drivers(&subject.contents);
    if drivers.is_empty() || !hop.crosses(SELINUX_MOUNT_ON) {
        return None;
    }
    let step = Step::new("Check shared volumes for SELinuxMount")
        .text(format!(
            "From {SELINUX_MOUNT_ON}, on nodes with SELinux, a volume of a CSIDriver that sets `seLinuxMount` ({}) is mounted with one label. \
             Of two Pods on a node that share it with different labels, or of which only one is privileged, one stays in ContainerCreating.",
            drivers.join(", ")
        ))
        .text("Turn on kube-controller-manager's `selinux-warning-controller` and look at its events. Give the Pods that it names `spec.securityContext.seLinuxChangePolicy: Recursive`.")
        .shell([format!("{} | grep -i selinux", subject.inside.run("get events --all-namespaces"))]);
    Some(step)
}
