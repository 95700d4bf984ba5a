//! One policy at work in one world.

use std::collections::BTreeMap;

use super::{sort_and_dedup, unread};
use crate::facts::{Minor, Span};
use crate::finding::settings::{ALLOW_WAIVERS, SERVER_VERSION};
use crate::finding::waiver::{self, UsedWaivers};
use crate::finding::{
    Context, Finding, Memo, Policy, Running, Scope, Settings, SharedWork, Transition, World,
};
use crate::fleet::providers::{self, Role};
use crate::fleet::{self, Trace, Traces};
use crate::object::kinds::{CLUSTER, CLUSTER_CLASS};
use crate::object::{Manifests, Object};

/// Runs a policy's rules. It remembers what it has looked up, so each world needs its own.
pub struct Reviewer<'a> {
    /// The policy.
    pub policy: &'a Policy,
    /// Its settings.
    pub settings: &'a Settings,
    pub(super) memo: Memo,
}

/// A workload as it was before a change.
#[derive(Default)]
pub struct Past {
    /// Its findings, whether or not they were waived, in the order of their faults.
    pub findings: Vec<Finding>,
    /// The minor that it ran, be it inherited.
    pub version: Option<Minor>,
    /// For each pool that lacked a template, by its name in a topology.
    pub traces: BTreeMap<Option<String>, Trace>,
    /// A limit on work or a failed look-up may have hidden some findings.
    pub is_cut_short: bool,
}

impl Past {
    /// The findings that have the same fault as this one. There can be thousands of others.
    pub fn with_fault_of(&self, finding: &Finding) -> &[Finding] {
        let start = self.findings.partition_point(|old| old.fault() < finding.fault());
        let end = self.findings.partition_point(|old| old.fault() <= finding.fault());
        self.findings.get(start..end).unwrap_or_default()
    }
}

impl<'a> Reviewer<'a> {
    /// Reviewers with the same `shared` read each bootstrap config once between them.
    pub fn new(policy: &'a Policy, settings: &'a Settings, shared: &SharedWork) -> Self {
        Self { policy, settings, memo: Memo::sharing(shared) }
    }

    fn context<'c>(&'c self, world: World<'c>, scope: Scope, object: &'c Object) -> Context<'c> {
        Context::new(self.settings, world, scope, object, &self.memo)
    }

    /// The findings on one object. `None` when the policy does not know its kind.
    pub fn object(&self, world: World<'_>, scope: Scope, object: &Object) -> Option<Vec<Finding>> {
        let cx = &self.context(world, scope, object);
        let (is_known, reported) = self.check(cx);
        (is_known || !reported.is_empty()).then(|| sort_and_dedup(self.settle(cx, reported)))
    }

    fn check(&self, cx: &Context<'_>) -> (bool, Vec<Finding>) {
        let (is_known, mut reported) = cx.capture(|| {
            if cx.is_offline() {
                unread::report(self.policy, cx);
            }
            (self.policy.check)(cx, cx.subject)
        });
        if is_known {
            reported.extend(cx.shortfall());
        }
        (is_known, reported)
    }

    /// The findings on every object of a set, in no order.
    pub fn set(&self, set: &Manifests, running: &dyn Fn(&Object) -> Running) -> Vec<Finding> {
        let objects = workloads_then_templates(set).concat();
        objects.into_iter().flat_map(|object| self.member(set, object, running)).collect()
    }

    pub(super) fn member(
        &self,
        set: &Manifests,
        object: &Object,
        running: &dyn Fn(&Object) -> Running,
    ) -> Vec<Finding> {
        let object = &object.clone();
        let world = World { objects: &set.seen_from(object), running };
        let cx = &self.context(world, Scope::Set, object);
        self.settle(cx, self.check(cx).1)
    }

    /// The findings on a step that leads to `world`. If the step only follows what already runs,
    /// there is also the reason why nothing of this policy may refuse it, as a clause.
    pub fn transition(
        &self,
        world: World<'_>,
        step: &Transition<'_>,
    ) -> (Vec<Finding>, Option<&'static str>) {
        let Some(object) = step.object() else { return (Vec::new(), None) };
        let cx = &self.context(world, Scope::Affected, object);
        let (repair, reported) = cx.capture(|| (self.policy.transitions)(cx, step));
        (self.settle(cx, reported), repair)
    }

    /// Reviews a workload in the world before a change.
    pub fn past(&self, world: World<'_>, scope: Scope, workload: &Object) -> Past {
        let mut cx = self.context(world, scope, workload);
        cx.is_past = true;
        let mut reported = Vec::new();
        let is_whole = cx.finishes(|| reported = self.check(&cx).1);
        let mut findings: Vec<_> =
            reported.into_iter().filter_map(|it| it.graded(self.settings)).collect();
        findings.sort_by(|one, other| one.fault().cmp(&other.fault()));
        Past {
            findings,
            version: fleet::effective_version(&cx, workload),
            traces: self.memo.get::<Traces>().0.take(),
            is_cut_short: !is_whole,
        }
    }

    /// The pools that state no version, and so move with this control plane or topology. Empty for
    /// a policy that does not read their templates.
    pub fn followers(&self, world: World<'_>, control_plane: &Object) -> Vec<Object> {
        let is_control_plane = control_plane.is(&CLUSTER)
            || providers::workload(control_plane).is_some_and(|row| row.role == Role::ControlPlane);
        if !is_control_plane || self.policy.watches().iter().all(|it| it.kind != CLUSTER_CLASS) {
            return Vec::new();
        }
        fleet::followers(&self.context(world, Scope::Affected, control_plane), control_plane)
    }

    /// Whether an object is being created by `clusterctl move` or by a restore. `findings` are its
    /// own, and lead from a template to the workloads that use it.
    pub fn is_in_transit(&self, world: World<'_>, object: &Object, findings: &[Finding]) -> bool {
        fleet::is_in_transit(&self.context(world, Scope::Object, object), findings)
    }

    /// Warns of these objects' waivers of this policy's rules that no review so far has used.
    pub fn unused_waivers(&self, objects: &[Object]) -> Vec<Finding> {
        if !self.settings.flag(&ALLOW_WAIVERS) {
            return Vec::new();
        }
        let used = self.memo.get::<UsedWaivers>();
        let is_ours = |id: &str| self.policy.rules.iter().any(|rule| rule.id == id);
        let unused = objects.iter().flat_map(|it| waiver::unused(&it.clone(), &is_ours, &used));
        self.graded(unused)
    }

    /// Applies waivers and settings to what the rules reported.
    fn settle(&self, cx: &Context<'_>, reported: Vec<Finding>) -> Vec<Finding> {
        let (mut settled, mut holders) = (Vec::new(), BTreeMap::new());
        let span = |finding: &Finding| {
            finding.span.unwrap_or_else(|| {
                let own = fleet::version_of(finding.affected());
                Span::new(own.or(self.settings.version(&SERVER_VERSION)), self.settings.target())
            })
        };
        for mut finding in reported {
            let workload = finding.workload.get_or_insert_with(|| cx.subject.clone());
            if !self.settings.flag(&ALLOW_WAIVERS) {
                settled.push(finding);
                continue;
            }
            let holders = holders.entry(workload.address()).or_insert_with(|| {
                let of = |object| cx.capture(|| fleet::topology_waiver_holders(cx, object)).0;
                [of(workload), of(cx.subject), vec![cx.subject.clone()]].concat()
            });
            settled.extend(waiver::apply(finding, holders, &span, &self.memo.get()));
        }
        self.graded(settled.into_iter())
    }

    fn graded(&self, findings: impl Iterator<Item = Finding>) -> Vec<Finding> {
        let graded = findings.filter_map(|finding| finding.graded(self.settings));
        graded.map(|finding| finding.of_policy(self.policy.name)).collect()
    }
}

/// Warns of what no single policy answers for: a bypass, and a waiver of a rule that `all` does not have.
pub fn stray_annotations(all: &Policy, settings: &Settings, objects: &[Object]) -> Vec<Finding> {
    let is_unknown = |id: &str| all.all_rules().all(|rule| rule.id != id);
    let of_object = |object: &Object| {
        let object = &object.clone();
        let unknown = waiver::unused(object, &is_unknown, &UsedWaivers::default());
        let unknown = unknown.into_iter().map(|it| it.fix("correct the rule's id, or remove it"));
        unknown.chain(waiver::left_bypass(object)).collect::<Vec<_>>()
    };
    Reviewer::new(all, settings, &SharedWork::default()).graded(objects.iter().flat_map(of_object))
}

/// Workloads go first, and so mark the templates that need no verdict of their own.
pub(super) fn workloads_then_templates(manifests: &Manifests) -> [Vec<&Object>; 2] {
    manifests.objects().iter().partition(|object| !fleet::is_template(object)).into()
}
