//! The one answer to "does this change make the workload worse off?".

use std::cell::{LazyCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use upgrade_guard_rules::review::{Past, Reviewer};
use upgrade_guard_rules::{Caveat, Effect, Finding, Lookup, Object, Scope, World, fleet, kinds};

use crate::ruling::Verdict;
use crate::worlds::running_from;

/// One policy's view of the world before a change. A workload is reviewed when it is first needed.
pub(crate) struct Before<'a> {
    reviewer: Reviewer<'a>,
    scope: Scope,
    /// By address, with the object that keeps that address taken.
    known: RefCell<BTreeMap<usize, (Object, Rc<Past>)>>,
}

impl<'a> Before<'a> {
    pub fn new(reviewer: Reviewer<'a>, scope: Scope) -> Self {
        Self { reviewer, scope, known: RefCell::default() }
    }

    pub fn past(&self, former: &Object, objects: &dyn Lookup) -> Rc<Past> {
        let review = || {
            let world = World { objects, running: &|object| running_from(Some(object)) };
            (former.clone(), Rc::new(self.reviewer.past(world, self.scope, &former.clone())))
        };
        Rc::clone(&self.known.borrow_mut().entry(former.address()).or_insert_with(review).1)
    }

    /// Denies every error of a workload whose minor rises, and otherwise what is new or worse.
    /// `former` is the finding's workload as it was among `objects`. A new workload has none.
    pub fn harm(
        &self,
        finding: &Finding,
        former: Option<&Object>,
        objects: &dyn Lookup,
    ) -> Verdict {
        let is_error = finding.effect == Effect::Deny;
        if !is_error && !finding.refused_if_new() {
            return Verdict::Allow("only the target breaks it");
        }
        let past = LazyCell::new(|| former.map(|it| self.past(it, objects)).unwrap_or_default());
        let has_risen = || former.is_some_and(|former| has_risen(finding, former, &|| &past));
        let is_alike = |old: &&Finding| old.rule == finding.rule && old.pool == finding.pool;
        match finding.caveat() {
            Some(Caveat::OnlyForBump) if !has_risen() => {
                return Verdict::Allow("it raises no version");
            }
            Some(Caveat::Assumed)
                if past.findings.iter().filter(is_alike).any(Finding::is_precedent) =>
            {
                return Verdict::Allow(
                    "the config that is yet to arrive may avoid it, as the last one did",
                );
            }
            // The bump may be the repair.
            Some(Caveat::Ahead | Caveat::Behind) => {}
            _ if is_error && has_risen() => return Verdict::Deny,
            _ => {}
        }
        let was_as_bad =
            |old: &Finding| old.effect == Effect::Deny && old.distance >= finding.distance;
        let candidates = if is_error { past.with_fault_of(finding) } else { &past.findings };
        let mut had = candidates.iter().filter(|old| old.affected().same_name(finding.affected()));
        if had.any(|old| if is_error { was_as_bad(old) } else { is_alike(&old) }) {
            Verdict::Allow("it is not new")
        } else if past.is_cut_short || is_put_back(finding, &past) {
            Verdict::Allow("it is not known to be new")
        } else {
            Verdict::Deny
        }
    }
}

/// Whether the finding is for a higher minor than the workload's machines have had.
fn has_risen<'p>(finding: &Finding, former: &Object, past: &dyn Fn() -> &'p Past) -> bool {
    let (workload, stated) = (finding.affected(), fleet::version_of(&former.clone()));
    let Some(to) = finding.span.map(|span| span.own).or_else(|| fleet::version_of(workload)) else {
        return false;
    };
    if stated.is_some_and(|from| from < to) {
        return true;
    }
    let running = past().traces.get(&finding.pool).and_then(|trace| trace.version);
    match running.or(past().version) {
        Some(from) => from < to,
        // A first version is a raise. A DaemonSet that changes from a digest to a tag may well stay where it is.
        None => fleet::version_of(workload).is_some() && !workload.is(&kinds::DAEMON_SET),
    }
}

/// Whether the fault is in a template or a class that comes back, with nothing left to compare it with.
fn is_put_back(finding: &Finding, past: &Past) -> bool {
    let mut lost = past.traces.get(&finding.pool).into_iter().flat_map(|trace| &trace.lost);
    lost.any(|it| it.kind == kinds::CLUSTER_CLASS.kind || it.names(&finding.place.object))
}
