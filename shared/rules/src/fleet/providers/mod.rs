//! Providers differ by rows of these tables, not by code.

mod bootstraps;
mod machines;
mod workloads;

pub use bootstraps::{BOOTSTRAPS, BootstrapRow};
pub(super) use machines::EKS_LOOKUP;
pub use machines::{MACHINES, MachineRow};
pub(super) use workloads::KOPS_CLUSTER;
pub use workloads::{BootstrapSource, Role, VersionSource, WORKLOADS, WorkloadRow};

use std::sync::LazyLock;

use crate::object::kinds::{CLUSTER, MACHINE};
use crate::object::{Kind, Object};

const SPEC: &str = "spec";
const TEMPLATE_SPEC: &str = "spec.template.spec";
const INFRASTRUCTURE: &str = "infrastructure.cluster.x-k8s.io";

/// The row of an object that carries a version.
pub fn workload(object: &Object) -> Option<&'static WorkloadRow> {
    let own_machine = is_own_machine(object).then_some(&workloads::OWN_MACHINE);
    WORKLOADS.iter().chain([&workloads::HOST]).find(|row| object.is(&row.kind)).or(own_machine)
}

/// Whether it is a Machine that no controller has made.
pub fn is_own_machine(object: &Object) -> bool {
    let labels = ["set-name", "deployment-name", "control-plane-name", "pool-name"];
    object.is(&MACHINE)
        && object.owners().all(|(kind, _)| kind == CLUSTER.kind)
        && labels.iter().all(|label| object.label(&format!("cluster.x-k8s.io/{label}")).is_none())
}

/// The row of the control plane that a ClusterClass would make from this template.
pub fn control_plane_template(object: &Object) -> Option<&'static WorkloadRow> {
    WORKLOADS.iter().find(|row| row.template.is_some_and(|template| object.is(&template)))
}

/// The row of a bootstrap config or its template.
pub fn bootstrap(object: &Object) -> Option<&'static BootstrapRow> {
    BOOTSTRAPS.iter().find(|row| object.is(&row.kind))
}

/// The row of a machine template or infrastructure pool.
pub fn machine(object: &Object) -> Option<&'static MachineRow> {
    MACHINES.iter().chain(&machines::INLINE).find(|row| object.is(&row.kind))
}

/// The rows of the infrastructure machines that templates are for, which a Machine refers to.
pub(super) static SINGLE_MACHINES: LazyLock<Vec<MachineRow>> = LazyLock::new(|| {
    let single = |row: &MachineRow| {
        let kind =
            row.kind.kind.strip_suffix("Template").filter(|kind| kind.ends_with("Machine"))?;
        Some(MachineRow {
            kind: Kind { kind, ..row.kind },
            root: row.root.strip_prefix("spec.template.")?,
            ..*row
        })
    };
    MACHINES.iter().filter_map(single).collect()
});
