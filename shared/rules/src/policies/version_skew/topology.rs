//! A Cluster whose topology carries the version.

use super::control_plane::{self, ControlPlane};
use super::pools::Survey;
use super::step::{Machines, Step};
use super::versions::{self, Stated};
use crate::facts::Minor;
use crate::finding::Context;
use crate::fleet;
use crate::object::{Object, entries};

pub(super) fn check(cx: &Context<'_>, cluster: &Object) {
    let Some(version) = versions::stated(cx, cluster) else { return };
    versions::note_release(cx, version.minor);
    super::check_provider(cx, cluster, &version);
    // Short of a change of minor, the generated control plane and the pools answer for themselves.
    if Step::new(cx, &version, Machines::Unknown).is_none() {
        return;
    }
    let machines = machines_of(cx, cluster);
    let known = machines.unwrap_or(Machines::Unknown);
    let Some(step) = Step::new(cx, &version, known) else { return };
    // Where a look-up has failed, a leap may be a chain and a step down may be a repair.
    let chained = step.leaps() && allows_chain(cx, cluster, &version).unwrap_or(true);
    let in_doubt = machines.is_none() && !step.leaps();
    if let Some(finding) = super::check_step(&step).filter(|_| !chained && !in_doubt) {
        cx.report(finding);
    }
    let lowers = cx.old().and_then(fleet::version_of) > Some(version.minor);
    let survey = Survey {
        cluster,
        control_plane: &ControlPlane::new(cluster, version.minor, known.running()),
        place: &version.place,
        repair: step.repair(),
        // In a chain, Cluster API upgrades its own pools before they fall too far behind.
        generated: !chained && !lowers,
    };
    survey.run(cx);
}

/// What the generated control plane runs. `None`, with a finding, when it could not be looked up.
fn machines_of(cx: &Context<'_>, cluster: &Object) -> Option<Machines> {
    let stored = || fleet::control_plane_of(cx, cx.old()?);
    let Some(reference) = fleet::control_plane_of(cx, cluster).or_else(stored) else {
        return Some(Machines::Unknown);
    };
    Some(Machines::of(&control_plane::follow(cx, &reference)?))
}

/// Whether the class plans the steps to a version. `None`, with a finding, when it is not at hand.
fn allows_chain(cx: &Context<'_>, cluster: &Object, version: &Stated) -> Option<bool> {
    let class = fleet::class_of(cx, cluster).inspect_err(|error| {
        let what = "Whether the ClusterClass allows a jump of several minors";
        cx.unresolved(version.place.clone(), what, *error);
    });
    let class = class.ok()?;
    let planned = !class.text("spec.upgrade.external.generateUpgradePlanExtension").is_empty();
    let mut listed = entries(class.get("spec.kubernetesVersions")).filter_map(Minor::from_value);
    Some(planned || listed.any(|minor| minor == version.minor))
}
