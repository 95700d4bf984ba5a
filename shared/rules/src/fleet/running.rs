//! What a pool's machines were really made from.
//!
//! A workload may name a template before that exists. Cluster API then makes no MachineSet and no
//! machine, so those that it has still show the pool as it was before.

use std::rc::Rc;

use super::Slot;
use super::providers::{MACHINES, MachineRow};

use crate::facts::Minor;
use crate::finding::Context;
use crate::fleet::{Pool, Reference};
use crate::object::kinds::{MACHINE, MACHINE_DEPLOYMENT, MACHINE_SET};
use crate::object::{Kind, Object, Query, cluster_name};

/// What is read of listed workloads: versions and references, but no bootstrap data.
pub(super) const WORKLOAD_MASKS: &[&str] = &[
    "spec.clusterName",
    "spec.version",
    "spec.controlPlaneVersion",
    "spec.template.spec.version",
    "spec.template.spec.bootstrap",
    "spec.template.spec.infrastructureRef",
    "spec.machineTemplate",
    "spec.infrastructureRef",
    "spec.infrastructureTemplate",
];

const CLONED_FROM: &str = "cluster.x-k8s.io/cloned-from-name";
const REVISION: &str = "machinedeployment.clusters.x-k8s.io/revision";

/// What is read of listed Machines.
const MACHINE_MASKS: &[&str] =
    &["spec.clusterName", "spec.infrastructureRef", "spec.version", "status.nodeInfo"];

impl Pool {
    /// The pool with the templates of its newest machines, and the version of those machines.
    /// `None` where nothing shows them.
    pub(crate) fn as_running(&self, cx: &Context<'_>) -> Option<(Self, Option<Minor>)> {
        let workload = &self.workload;
        let is_ours =
            |made: &Object| made.owners().any(|owner| owner == (workload.kind(), workload.name()));
        if self.name.is_some() {
            let Self { workload, bootstrap, machine, .. } = self.generated(cx)?;
            Some((Self { bootstrap, machine, ..self.clone() }, super::version_of(&workload)))
        } else if workload.is(&MACHINE) {
            None
        } else if workload.is(&MACHINE_DEPLOYMENT) {
            let revision =
                |set: &Object| set.annotation(REVISION).and_then(|it| it.parse::<u64>().ok());
            let sets = machine_sets(cx, workload, workload.name());
            let newest = sets.into_iter().filter(is_ours).max_by_key(revision)?;
            let spec = cx.read(&newest).at("spec.template.spec");
            let [bootstrap, machine] = ["bootstrap.configRef", "infrastructureRef"]
                .map(|keys| Slot::of(Some(&spec.at(keys)), None));
            Some((Self { bootstrap, machine, ..self.clone() }, spec.key("version").minor()))
        } else {
            let named = self.machine.reference()?;
            let row = MACHINES
                .iter()
                .find(|row| row.kind.kind == named.kind && row.kind.group == named.group)?;
            let ours = machines(cx, workload).into_iter().filter(is_ours);
            let newest =
                ours.max_by_key(|machine| machine.text("metadata.creationTimestamp").to_owned())?;
            let template = Reference { name: template_of(cx, row, &newest)?, ..named.clone() };
            let machine = Slot::Reference(Rc::new(template), None);
            Some((Self { machine, ..self.clone() }, Minor::from_value(newest.get("spec.version"))))
        }
    }
}

/// The MachineSets beside `object` that may mention `name`, with their references alone.
pub(crate) fn machine_sets(cx: &Context<'_>, object: &Object, name: &str) -> Vec<Object> {
    let query = Query {
        namespace: Some(object.namespace()),
        mentions: Some(name),
        masks: WORKLOAD_MASKS,
        ..Query::default()
    };
    cx.list(&MACHINE_SET, &query).unwrap_or_default()
}

/// The Machines that may be of a workload's Cluster.
pub(crate) fn machines(cx: &Context<'_>, workload: &Object) -> Vec<Object> {
    let (namespace, mentions) = (Some(workload.namespace()), cluster_name(workload));
    cx.list(&MACHINE, &Query { namespace, mentions, masks: MACHINE_MASKS, ..Query::default() })
        .unwrap_or_default()
}

/// The name of the machine template that a Machine was made from.
pub(crate) fn template_of(cx: &Context<'_>, row: &MachineRow, machine: &Object) -> Option<String> {
    let name = machine.text("spec.infrastructureRef.name");
    let stamped = cx.get(&stamped_kind(row)?, machine.namespace(), name).ok()?;
    stamped.annotation(CLONED_FROM).map(str::to_owned)
}

/// The kind of the infrastructure machines that are made from a template.
fn stamped_kind(row: &MachineRow) -> Option<Kind<'static>> {
    let kind = row.kind.kind.strip_suffix("Template").filter(|kind| kind.ends_with("Machine"))?;
    Some(Kind { kind, ..row.kind })
}
