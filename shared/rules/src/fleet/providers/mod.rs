//! Providers differ by rows of these tables, not by code.

mod bootstraps;
mod machines;
mod workloads;

pub use bootstraps::{BOOTSTRAPS, BootstrapRow};
pub use machines::{MACHINES, MachineRow};
pub(super) use workloads::KOPS_CLUSTER;
pub use workloads::{BootstrapSource, Role, VersionSource, WORKLOADS, WorkloadRow};

use crate::object::Object;

const SPEC: &str = "spec";
const TEMPLATE_SPEC: &str = "spec.template.spec";
const INFRASTRUCTURE: &str = "infrastructure.cluster.x-k8s.io";

/// The row of an object that carries a version.
pub fn workload(object: &Object) -> Option<&'static WorkloadRow> {
    WORKLOADS.iter().chain([&workloads::HOST]).find(|row| object.is(&row.kind))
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
