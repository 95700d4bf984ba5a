//! Runs a node policy over the pools that an object stands for.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::UsedTemplates;
use super::cluster::{TOPOLOGY_OWNED, control_plane_of, version_of_config};
use super::pool::{Pool, Slot, layout};
use super::providers::{self, BOOTSTRAPS, MACHINES, WORKLOADS};
use super::users::{self, Spare};
use crate::facts::Minor;
use crate::facts::releases::{NEWEST, OLDEST};
use crate::finding::{Caveat, Context, Finding, Level, Occasion, Read, Watch};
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
        let listed = [CLUSTER, CLUSTER_CLASS, MACHINE_SET]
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
/// was made from has been judged, and refusing the copy would only keep a node from joining.
pub fn is_stamped(object: &Object) -> bool {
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
        if cx.as_running {
            judge_as_running(cx, pool, judge);
        } else {
            judge_pool(cx, pool, judge);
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
    true
}

/// How far a review of the past got, by [`Object::key_with`] of each pool.
#[derive(Default)]
pub(crate) struct Coverage {
    /// No limit cut these short.
    pub whole: RefCell<BTreeSet<String>>,
    /// These have a bump ahead of them: their machines run an older minor than they ask for.
    pub behind: RefCell<BTreeSet<String>>,
    /// These are being rolled back, from the minor that their machines run.
    pub ahead: RefCell<BTreeMap<String, Minor>>,
}

fn judge_pool(cx: &Context<'_>, pool: &Pool, judge: &dyn Fn(&Context<'_>, &Pool)) {
    let (is_whole, findings) = cx.capture(|| cx.finishes(|| judge(cx, pool)));
    for finding in findings.into_iter().filter(|finding| concerns(cx, finding)) {
        cx.keep(tied_to(cx, pool, finding));
    }
    if is_whole && matches!(cx.occasion, Occasion::Before) {
        cx.memo.get::<Coverage>().whole.borrow_mut().insert(pool.key());
    }
}

fn judge_as_running(cx: &Context<'_>, pool: &Pool, judge: &dyn Fn(&Context<'_>, &Pool)) {
    let Some((running, version)) = cx.capture(|| pool.as_running(cx)).0 else { return };
    let coverage = cx.memo.get::<Coverage>();
    if version.is_some_and(|version| version < pool.span.own) {
        coverage.behind.borrow_mut().insert(pool.key());
    }
    let higher = version.filter(|version| *version > pool.span.own);
    coverage.ahead.borrow_mut().extend(higher.map(|version| (pool.key(), version)));
    judge_pool(cx, &running, judge);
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
        let pool = Pool::of_lone_template(cx, template, Some(release));
        let (is_whole, findings) = cx.capture(|| cx.finishes(|| judge(cx, &pool)));
        is_whole && findings.is_empty()
    };
    let is_clean = || {
        cx.surroundings() == Surroundings::Cluster && [NEWEST, OLDEST].into_iter().all(is_clean_at)
    };
    match cx.occasion {
        Occasion::Write(_) if needs == Needs::Machines && is_clean() => Spare::Version,
        Occasion::Write(_) if needs == Needs::Bootstrap && is_clean() => Spare::Users,
        Occasion::Audit if is_clean() => Spare::Users,
        _ => Spare::Nothing,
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
        let skipped = is_stamped(object) || (needs == Needs::Bootstrap && layout(object).is_none());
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
/// elsewhere or could not be checked there. Other faults of its users are reported when they are judged.
fn concerns(cx: &Context<'_>, finding: &Finding) -> bool {
    let is_class = cx.subject.is(&CLUSTER_CLASS);
    if !is_class && !is_template(cx.subject) || finding.place.object.same(cx.subject) {
        return true;
    }
    match cx.occasion {
        Occasion::Before => true,
        Occasion::Write(_) => {
            matches!(finding.level, Level::Error | Level::Unverified) || finding.refused_if_new()
        }
        Occasion::Offline | Occasion::Audit => false,
    }
}

fn tied_to(cx: &Context<'_>, pool: &Pool, mut finding: Finding) -> Finding {
    finding.workload = Some(pool.workload.clone());
    finding.pool.clone_from(&pool.name);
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
