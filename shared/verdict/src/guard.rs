//! The policies of one module, on one request.

use upgrade_guard_rules::review::{self, Members, Reviewer};
use upgrade_guard_rules::{
    Effect, Lookup, Manifests, Object, Policy, Scope, Settings, SharedWork, Transition, kinds,
};

use crate::change::Change;
use crate::exemptions::{is_generated, needs_no_review};
use crate::harm::Before;
use crate::ruling::{Ruling, Write};
use crate::write::Case;

/// A module with its settings.
pub struct Guard<'a> {
    /// The policies that run.
    pub members: Members<'a>,
}

impl<'a> Guard<'a> {
    /// The settings have to be those of `module`.
    pub fn new(module: &'static Policy, settings: &'a Settings) -> Self {
        Self { members: Members::new(module, settings) }
    }

    /// The verdicts on a write to `stored`. `None` when no policy knows the object's kind.
    /// `is_live` tells whether there is a cluster at all, which under kwctl there may not be.
    pub fn write(
        &self,
        stored: &dyn Lookup,
        write: Write<'_>,
        is_live: &dyn Fn() -> bool,
    ) -> Option<Vec<Ruling>> {
        let object = write.step.object()?;
        if needs_no_review(&write, object) {
            return Some(Vec::new());
        }
        let case = Case { write, object, before: stored, after: stored, is_live };
        let (before, after) = (SharedWork::of_request(), SharedWork::of_request());
        let rulings = self.members.ask(object, true, |policy, settings| {
            let past = Before::new(Reviewer::new(policy, settings, &before), Scope::Object);
            case.rulings(&Reviewer::new(policy, settings, &after), &past)
        })?;
        if write.step.old.is_some() || rulings.iter().all(|it| it.finding.effect == Effect::Allow) {
            return Some(rulings);
        }
        // With no cluster nothing is being created. Someone is asking whether the object is ready.
        if !is_live() && !is_generated(object) {
            return self.audit(stored, object);
        }
        // kubeadm updates kube-proxy by trying a CREATE first. That can only end in "already exists",
        // which it expects, where a denial would abort the upgrade.
        let addon = [kinds::CONFIG_MAP, kinds::DAEMON_SET].into_iter().find(|kind| object.is(kind));
        match addon.and_then(|kind| stored.get(&kind, object.namespace(), object.name()).ok()) {
            Some(old) => {
                let step = Transition { old: Some(&old), ..write.step };
                self.write(stored, Write { step, ..write }, is_live)
            }
            None => Some(rulings),
        }
    }

    /// Whether a stored object is ready for the target. `None` when no policy knows its kind.
    pub fn audit(&self, stored: &dyn Lookup, object: &Object) -> Option<Vec<Ruling>> {
        Some(Ruling::of_readiness(self.members.audit(stored, object)?))
    }

    /// The verdicts on a set of files, or on the change to it from `old`.
    pub fn set(&self, old: Option<&Manifests>, new: &Manifests) -> Vec<Ruling> {
        let change = old.map(|old| Change::new(old, new));
        let of_member = |(policy, settings): &(&Policy, Settings)| match &change {
            Some(change) => change.rulings(policy, settings),
            None => Ruling::of_readiness(review::manifests(policy, settings, new)),
        };
        let stray = Ruling::of_readiness(self.members.stray(new.objects()));
        self.members.iter().flat_map(of_member).chain(stray).collect()
    }
}
