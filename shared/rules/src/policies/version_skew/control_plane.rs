//! A control plane of any provider, and the versions that it runs.

use super::{unknown_server_version, versions};
use crate::facts::Minor;
use crate::facts::skew::Servers;
use crate::finding::Context;
use crate::fleet::providers::{self, BootstrapSource};
use crate::fleet::{self, Reference};
use crate::object::Object;

/// What workers are compared with.
pub(super) struct ControlPlane {
    /// The object that says so, for messages.
    pub name: String,
    /// The version in its spec.
    pub wanted: Minor,
    /// That version and those that still run. Only the latter where a cloud has left the spec behind.
    pub servers: Servers,
}

impl ControlPlane {
    pub fn new(object: &Object, wanted: Minor, running: Option<Servers>) -> Self {
        let servers = match running {
            Some(running) if running.oldest > wanted && is_managed(object) => running,
            Some(running) => running.with(wanted),
            None => Servers::at(wanted),
        };
        Self { name: object.to_string(), wanted, servers }
    }

    /// The version that every API server runs once any rollout is over.
    pub fn settles_at(&self) -> Minor {
        self.wanted.max(self.servers.oldest)
    }

    /// The control plane of a Cluster. Reports why, if its version cannot be told.
    pub fn of(cx: &Context<'_>, cluster: &Object) -> Option<Self> {
        let Some(reference) = fleet::control_plane_of(cx, cluster) else {
            return Self::of_topology(cx, cluster);
        };
        let object = follow(cx, &reference)?;
        let running = versions::running(&object);
        let wanted = match (versions::field(cx, &object), running) {
            (Some(_), _) => versions::stated(cx, &object)?.minor,
            // A managed control plane may leave the choice to its cloud.
            (None, Some(running)) => running.newest,
            (None, None) => {
                let cause = format!("{object} states no version");
                unknown_server_version::report(cx, reference.place, &cause, "set its version");
                return None;
            }
        };
        Some(Self::new(&object, wanted, running))
    }

    /// Until the control plane has been generated, the topology says what it will run.
    fn of_topology(cx: &Context<'_>, cluster: &Object) -> Option<Self> {
        if versions::field(cx, cluster).is_none() {
            let place = cx.read(cluster).at("spec.controlPlaneRef").place();
            let cause = format!("{cluster} names no control plane");
            unknown_server_version::report(cx, place, &cause, "compare the versions by hand");
        }
        Some(Self::new(cluster, versions::stated(cx, cluster)?.minor, None))
    }
}

/// A cloud may upgrade its control plane by itself, and never goes back to the spec.
pub(super) fn is_managed(object: &Object) -> bool {
    providers::workload(object).is_some_and(|row| matches!(row.bootstrap, BootstrapSource::Managed))
}

/// Looks up a control plane, and reports a failure.
pub(super) fn follow(cx: &Context<'_>, reference: &Reference) -> Option<Object> {
    let place = reference.place.clone();
    match reference.find(cx) {
        Some(Ok(object)) => return Some(object),
        Some(Err(error)) => cx.unresolved(place, &reference.to_string(), error),
        None => {
            let cause = format!("{reference} is not of a kind that these rules know");
            unknown_server_version::report(cx, place, &cause, "compare the versions by hand");
        }
    }
    None
}
