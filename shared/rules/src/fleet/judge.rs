//! Runs a node policy over the pools that an object stands for.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::cluster::{TOPOLOGY_OWNED, control_plane_of, version_of_config};
use super::pool::{Pool, Slot, layout};
use super::providers::{self, BOOTSTRAPS, MACHINES, WORKLOADS};
use super::users::{self, Spare};
use super::{Reference, UsedTemplates};
use crate::facts::Minor;
use crate::facts::releases::{NEWEST, OLDEST};
use crate::finding::{Caveat, Context, Finding, Level, Read, Scope, Watch};
use crate::fleet::topology;
use crate::object::kinds::{CLUSTER, CLUSTER_CLASS, MACHINE, MACHINE_SET};
use crate::object::{Kind, Object, Surroundings};

/// What a node policy looks at, from which follow the kinds that it is sent and that it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    /// Bootstrap configs alone.
    Bootstrap,
    /// Machine templates as well.
    Machines,
}

impl Needs {
    fn templates(self) -> impl Iterator<Item = Kind<'static>> {
        let control_planes = WORKLOADS.iter().filter_map(|row| row.template);
        let machines = MACHINES
            .iter()
            .map(|row| row.kind)
            .filter(move |kind| self == Self::Machines && kind.group.ends_with(".x-k8s.io"));
        control_planes.chain(BOOTSTRAPS.iter().map(|row| row.kind)).chain(machines)
    }

    /// The requests that such a policy has to be sent.
    pub fn watches(self) -> Vec<Watch> {
        let workloads = WORKLOADS.iter().filter(|row| !row.file_only).map(|row| row.kind);
        [CLUSTER, CLUSTER_CLASS, MACHINE]
            .into_iter()
            .chain(workloads)
            .chain(self.templates())
            .map(Watch::writes)
            .collect()
    }

    /// What such a policy looks up.
    pub fn reads(self) -> Vec<Read> {
        let listed = [CLUSTER, CLUSTER_CLASS, MACHINE_SET, MACHINE]
            .into_iter()
            .chain(users::referring_rows().map(|row| row.kind));
        // A pool may take its version, or its kubelet's configuration, from a hosted control plane.
        let hosted = WORKLOADS.iter().filter(|row| !row.file_only).map(|row| row.kind);
        listed.map(Read::list).chain(self.templates().chain(hosted).map(Read::get)).collect()
    }
}

/// Whether the object is one that workloads refer to, and has no version of its own.
pub fn is_template(object: &Object) -> bool {
    let own_kind = providers::bootstrap(object).is_some()
        || providers::control_plane_template(object).is_some();
    (own_kind || users::is_machine_template(object)) && providers::workload(object).is_none()
}

/// Whether it is a template whose provider refuses any change, so that it has to be replaced by a copy.
pub fn is_immutable(object: &Object) -> bool {
    is_template(object)
        && object.kind().ends_with("Template")
        && providers::bootstrap(object).is_none()
}

/// Whether a controller made this config for one machine, or this template for a topology. What it
/// was made from has been checked, and refusing the copy would only keep a node from joining.
pub fn is_controller_copy(object: &Object) -> bool {
    let is_maker =
        |kind: &str| kind == "Machine" || kind == "MachineSet" || kind.ends_with("ControlPlane");
    let for_one_machine = !object.kind().ends_with("Template")
        && (object.owners().any(|(kind, _)| is_maker(kind))
            || object.annotation("cluster.x-k8s.io/cloned-from-name").is_some());
    is_template(object) && (for_one_machine || object.label(TOPOLOGY_OWNED).is_some())
}

/// Calls `judge` for each pool that `object` is, has, or is a template of, and ties what it
/// reports to that pool. Returns whether the object is of such a kind.
pub fn judge_pools(
    cx: &Context<'_>,
    object: &Object,
    needs: Needs,
    judge: &dyn Fn(&Context<'_>, &Pool),
) -> bool {
    let Some(pools) = pools_sparing(cx, object, needs, &|| spare(cx, object, needs, judge)) else {
        return false;
    };
    for pool in pools.iter().take_while(|_| !cx.is_spent()) {
        judge_pool(cx, pool, judge);
        if cx.is_past {
            let machine = (needs == Needs::Machines).then(|| pool.machine.missing(cx)).flatten();
            let missing = pool.bootstrap.missing(cx).into_iter().chain(machine).cloned().collect();
            judge_machines(cx, pool, missing, judge);
        }
        if cx.is_offline() {
            let templates = [&pool.bootstrap, &pool.machine]
                .into_iter()
                .filter_map(|slot| slot.reference()?.find(cx)?.ok());
            cx.memo
                .get::<UsedTemplates>()
                .0
                .borrow_mut()
                .extend(templates.map(|template| template.address()));
        }
    }
    if cx.is_past {
        for (pool, class) in topology::pools_without_class(cx, object) {
            judge_machines(cx, &pool, vec![class], judge);
        }
    }
    true
}

/// For each pool of a workload that lacks a template, by its name in a topology: what else tells its past.
#[derive(Default)]
pub(crate) struct Traces(pub RefCell<BTreeMap<Option<String>, Trace>>);

/// What is known of a pool whose template is gone.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The minor of its newest machine.
    pub version: Option<Minor>,
    /// The templates, or the class, that it may have run from and that nothing shows any more.
    pub lost: Vec<Reference>,
}

fn judge_pool(cx: &Context<'_>, pool: &Pool, judge: &dyn Fn(&Context<'_>, &Pool)) {
    let findings = cx.capture(|| judge(cx, pool)).1;
    for finding in findings.into_iter().filter(|finding| concerns(cx, finding)) {
        cx.keep(tied_to(cx, pool, finding));
    }
}

/// A pool that lacks a template makes no new machines, so its past is what the present ones were made from.
fn judge_machines(
    cx: &Context<'_>,
    pool: &Pool,
    missing: Vec<Reference>,
    judge: &dyn Fn(&Context<'_>, &Pool),
) {
    if missing.is_empty() {
        return;
    }
    let trace = match cx.capture(|| pool.as_running(cx)).0 {
        Some(running) => {
            judge_pool(cx, &running, judge);
            let slots = [&running.bootstrap, &running.machine];
            let lost = slots.into_iter().filter_map(|slot| slot.missing(cx)).cloned().collect();
            Trace { version: Some(running.span.own), lost }
        }
        // Files never show machines. In a cluster, a pool without any has no past.
        None if cx.surroundings() == Surroundings::Manifests => {
            Trace { version: None, lost: missing }
        }
        None => return,
    };
    cx.memo.get::<Traces>().0.borrow_mut().insert(pool.name.clone(), trace);
}

/// A fault starts or ends at some release, so a template that has none at the oldest and none at
/// the newest has none for any user. It can still bring out a fault of a user's other template,
/// which an audit reports there.
fn spare(
    cx: &Context<'_>,
    template: &Object,
    needs: Needs,
    judge: &dyn Fn(&Context<'_>, &Pool),
) -> Spare {
    let is_clean_at = |release| {
        let pool = Pool { is_trial: true, ..Pool::of_lone_template(cx, template, Some(release)) };
        let (is_whole, findings) = cx.capture(|| cx.finishes(|| judge(cx, &pool)));
        is_whole && findings.is_empty()
    };
    let is_clean = || {
        cx.surroundings() == Surroundings::Cluster && [NEWEST, OLDEST].into_iter().all(is_clean_at)
    };
    // Only its users show whether a template's waiver is needed.
    let has_waiver = template.annotation(crate::finding::waiver::ANNOTATION).is_some();
    match cx.scope {
        Scope::Set => Spare::Nothing,
        _ if has_waiver || !is_clean() => Spare::Nothing,
        Scope::Affected if needs == Needs::Machines => Spare::Version,
        _ => Spare::Users,
    }
}

pub(crate) fn pools_of(cx: &Context<'_>, object: &Object, needs: Needs) -> Option<Vec<Pool>> {
    pools_sparing(cx, object, needs, &|| Spare::Nothing)
}

fn pools_sparing(
    cx: &Context<'_>,
    object: &Object,
    needs: Needs,
    spare: &dyn Fn() -> Spare,
) -> Option<Vec<Pool>> {
    Some(if let Some(row) = providers::workload(object) {
        vec![Pool::of_workload(cx, object, row)]
    } else if object.is(&CLUSTER) {
        report_other_control_plane(cx, object);
        topology::pools(cx, object)
    } else if object.is(&CLUSTER_CLASS) {
        // In a set of manifests its Clusters speak for themselves.
        if cx.is_offline() { Vec::new() } else { users::of_class(cx, object) }
    } else if is_template(object) {
        let skipped =
            is_controller_copy(object) || (needs == Needs::Bootstrap && layout(object).is_none());
        if skipped { Vec::new() } else { users::of_template(cx, object, spare()) }
    } else {
        layout(object)?;
        vec![Pool {
            bootstrap: Slot::Object(object.clone()),
            ..Pool::new(cx, object, None, version_of_config(cx, object))
        }]
    })
}

/// Nothing is sent a control plane of an unknown kind, so its Cluster has to say so.
fn report_other_control_plane(cx: &Context<'_>, cluster: &Object) {
    let kind = cluster.text("spec.controlPlaneRef.kind");
    if !kind.is_empty() && WORKLOADS.iter().all(|row| row.kind.kind != kind) {
        control_plane_of(cx, cluster).and_then(|reference| reference.follow(cx));
    }
}

/// The review of a template keeps the faults in the template, and what writing it may break
/// elsewhere or could not be checked there. Other faults of its users are reported when they are checked.
fn concerns(cx: &Context<'_>, finding: &Finding) -> bool {
    let is_class = cx.subject.is(&CLUSTER_CLASS);
    if !is_class && !is_template(cx.subject) || finding.place.object.same(cx.subject) {
        return true;
    }
    cx.scope == Scope::Affected
        && (matches!(finding.level, Level::Error | Level::Unverified) || finding.refused_if_new())
}

fn tied_to(cx: &Context<'_>, pool: &Pool, mut finding: Finding) -> Finding {
    finding.workload = Some(pool.workload.clone());
    finding.pool.clone_from(&pool.name);
    finding.span = Some(pool.span);
    let finding = if pool.later { finding.only_at_target() } else { finding };
    let is_unused = pool.role.is_none() && is_template(&pool.workload);
    let finding = if is_unused { finding.with_caveat(Caveat::Unused) } else { finding };
    let patched = || {
        let search = || users::class_that_patches(cx, &pool.workload, &finding.place.path);
        let class =
            (is_unused && finding.level == Level::Error).then(|| cx.capture(search).0)??;
        Some(format!("a patch of {class} may change that field"))
    };
    let guess = pool.guess.map(str::to_owned).or_else(patched);
    match guess.filter(|_| finding.level >= Level::Warning) {
        Some(guess) => finding.tolerated(&format!("This is not certain: {guess}.")),
        None => finding,
    }
}
