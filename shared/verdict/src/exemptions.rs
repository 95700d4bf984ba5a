//! The requests that are never denied, and the faults that a write is not denied for.

use upgrade_guard_rules::fleet::{self, providers};
use upgrade_guard_rules::{Caveat, Finding, Object, kinds};

use crate::ruling::Write;
use crate::unchanged::is_unchanged;

const FLUX: &str = "kustomize-controller";

/// Whether a user is a kubelet, with its own certificate or a bootstrap token.
pub fn is_kubelet(user: &str) -> bool {
    user.starts_with("system:node:") || user.starts_with("system:bootstrap:")
}

/// Whether a write needs no review. Refusing one of these could only keep a node from joining or leaving.
pub(crate) fn needs_no_review(write: &Write<'_>, object: &Object) -> bool {
    let user = write.step.user;
    is_kubelet(user)
        || (object.is(&kinds::NODE) && !user.is_empty())
        || (object.is(&kinds::MACHINE) && !providers::is_own_machine(object))
        || object.is(&kinds::MACHINE_SET)
        || fleet::is_controller_copy(object)
        || write.step.new.is_some_and(Object::is_deleted)
        || write.step.update().is_some_and(|(old, new)| is_unchanged(&[], old.value(), new.value()))
}

/// A reason, as a clause, and whether it holds for a write, its object and a finding.
type Exemption = (&'static str, fn(&Write<'_>, &Object, &Finding) -> bool);

const EXEMPTIONS: [Exemption; 6] = [
    ("no Machine is ever refused", |_, object, _| object.is(&kinds::MACHINE)),
    ("nothing uses the template", |_, _, finding| finding.caveat() == Some(Caveat::Unused)),
    ("the pool's own change of version may follow", |write, object, finding| {
        fleet::is_template(object) && write.step.old.is_some() && may_go_before_its_pool(finding)
    }),
    ("the topology controller is in the middle of an upgrade", |_, object, finding| {
        is_generated(object) && finding.caveat() == Some(Caveat::EndsWithNextStep)
    }),
    // Flux tries every object of a commit first, and applies none of them if one is refused.
    ("this is Flux's dry run", |write, object, finding| {
        let Write { step, is_dry_run } = write;
        let is_flux = step.field_manager == FLUX || step.user.rsplit(':').next() == Some(FLUX);
        let is_about_another = finding.caveat() == Some(Caveat::Ahead)
            || [&finding.place.object, finding.affected()].iter().any(|it| !it.same_name(object));
        *is_dry_run && is_flux && is_about_another
    }),
    (
        "this is a controller's dry run, and the control plane may move first",
        |write, _, finding| {
            write.is_dry_run
                && write.step.user.starts_with("system:serviceaccount:")
                && finding.caveat() == Some(Caveat::Ahead)
        },
    ),
];

/// Why a finding does not refuse a write to a cluster, whatever the past was.
pub(crate) fn exemption(
    write: &Write<'_>,
    object: &Object,
    finding: &Finding,
) -> Option<&'static str> {
    EXEMPTIONS.iter().find(|(_, holds)| holds(write, object, finding)).map(|(reason, _)| *reason)
}

/// A pool's template and the pool's version are two writes, so one of them has to go first. A class
/// has no such excuse: its edit reaches every Cluster at once.
pub(crate) fn may_go_before_its_pool(finding: &Finding) -> bool {
    finding.caveat() == Some(Caveat::EndsWithNextStep) && !finding.affected().is(&kinds::CLUSTER)
}

/// Whether the topology controller writes it. Its Cluster has been checked for the target and `denyNew`.
pub(crate) fn is_generated(object: &Object) -> bool {
    object.label(fleet::TOPOLOGY_OWNED).is_some() && !object.is(&kinds::CLUSTER)
}
