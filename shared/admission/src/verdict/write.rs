//! The verdicts on one write: its findings, against those of the object that it replaces.

use std::cell::LazyCell;

use upgrade_guard_rules::review::{self, History, Past};
use upgrade_guard_rules::{
    Caveat, Effect, Finding, Level, Lookup, Object, Occasion, Operation, Policy, Settings, Write,
    fleet, kinds,
};

use super::reason::Verdict::{self, Allow, Deny};
use super::reason::{Denial, Excuse, Ruling};
use crate::unchanged::is_unchanged;

pub(super) struct Judge<'a> {
    pub policy: &'a Policy,
    pub settings: &'a Settings,
    /// The surroundings of the new object, and of the old.
    pub now: &'a dyn Lookup,
    pub before: &'a dyn Lookup,
    /// False under kwctl with no cluster. It may take a look-up, so it is asked last.
    pub is_live: &'a dyn Fn() -> bool,
}

impl Judge<'_> {
    /// `None` when the policy does not know the object's kind.
    pub fn write(&self, object: &Object, write: Write<'_>) -> Option<Vec<Ruling>> {
        if self.needs_no_review(object, &write) {
            Some(Vec::new())
        } else {
            self.in_full(object, write)
        }
    }

    /// As [`Self::write`], even where the object itself does not change.
    pub fn in_full(&self, object: &Object, write: Write<'_>) -> Option<Vec<Ruling>> {
        let Self { policy, settings, now, before, .. } = *self;
        let findings = review::object(policy, settings, now, Occasion::Write(write), object)?;
        let past = LazyCell::new(|| match write.old {
            Some(old) => Past::of_update(policy, settings, before, old),
            None => Past::of_creation(policy, settings, before, object),
        });
        let case = Case { object, write, past: &|| &*past, is_live: self.is_live };
        let mut rulings = Ruling::all(findings, &|finding| case.verdict(finding));
        for ruling in rulings.iter_mut().filter(|it| it.verdict == Deny(Denial::NewError)) {
            if let Some(gone) =
                past.missing_for(&ruling.finding).filter(|_| ruling.finding.level == Level::Error)
            {
                ruling.finding.fix += &format!(
                    ". If {gone} had this fault too, put that back first, and delete it last"
                );
            }
        }
        Some(rulings)
    }

    /// Scaling, deleting, and what controllers copy from a template that was judged.
    fn needs_no_review(&self, object: &Object, write: &Write<'_>) -> bool {
        let is_idle = match write.operation {
            Operation::Delete => !is_watched_for_deletion(self.policy, object),
            _ => {
                object.is_deleted()
                    || write.subresource == "scale"
                    || write.old.is_some_and(|old| is_unchanged(old, object))
            }
        };
        is_idle || fleet::is_stamped(object)
    }
}

/// One write. Its methods are the table of `docs/verdicts.md`.
struct Case<'a> {
    object: &'a Object,
    write: Write<'a>,
    /// Reviewed only if a finding needs it.
    past: &'a dyn Fn() -> &'a Past,
    is_live: &'a dyn Fn() -> bool,
}

impl Case<'_> {
    fn verdict(&self, finding: &Finding) -> Verdict {
        if finding.effect == Effect::Allow {
            return Allow(Excuse::NoError);
        }
        if let Some(excuse) = self.excuse(finding).filter(|_| (self.is_live)()) {
            return Allow(excuse);
        }
        let verdict = match finding.effect {
            Effect::Deny => self.of_error(finding),
            // With no cluster, a creation is checked for the target.
            Effect::DenyAtTarget
                if self.write.old.is_none() && !self.is_generated() && !(self.is_live)() =>
            {
                Deny(Denial::NotReady)
            }
            Effect::DenyAtTarget => Allow(Excuse::OnlyAtTarget),
            _ => Allow(Excuse::AlreadyThere),
        };
        match verdict {
            Allow(_) if self.is_new_choice(finding) => Deny(Denial::NewChoice),
            verdict => verdict,
        }
    }

    /// Why the write does no harm, whatever the past was.
    fn excuse(&self, finding: &Finding) -> Option<Excuse> {
        let is_about_another = self.is_elsewhere(finding)
            || finding.workload.as_ref().is_some_and(|it| !it.same(self.object));
        match finding.caveat() {
            _ if self.object.is(&kinds::MACHINE) => Some(Excuse::OneMachine),
            Some(Caveat::Unused) => Some(Excuse::Unused),
            Some(Caveat::OnlyForBump) if !self.is_bump() => Some(Excuse::NoBump),
            Some(Caveat::TakesNothingAway) => Some(Excuse::TakesNothingAway),
            Some(Caveat::EndsWithBump) if self.goes_before_bump(finding) => {
                Some(Excuse::PreparesBump)
            }
            _ => (is_about_another && self.write.is_dry_run_by_flux())
                .then_some(Excuse::DryRunOfCommit),
        }
    }

    /// Whether the write to the finding's workload is still to come. A workload that names a template
    /// before it exists has had its write, which could not be judged.
    fn goes_before_bump(&self, finding: &Finding) -> bool {
        let waits_behind_class = || {
            finding.workload.as_ref().is_some_and(|workload| workload.is(&kinds::CLUSTER))
                && !(self.past)().is_behind(finding)
        };
        // The topology controller carries a class's edit into the workloads before their bump.
        self.is_generated()
            || (is_shared(self.object) && (self.write.old.is_some() || waits_behind_class()))
    }

    /// For an error at the version that runs.
    fn of_error(&self, error: &Finding) -> Verdict {
        if self.is_bump() {
            return Deny(Denial::Bump);
        }
        match (self.past)().of_error(error) {
            History::Old => Allow(Excuse::AlreadyThere),
            History::CutShort => Allow(Excuse::PastUnknown),
            // A template that arrives for a workload did not put the faults into its other template.
            History::Unrecorded if fleet::is_template(self.object) && self.is_elsewhere(error) => {
                Allow(Excuse::PastUnknown)
            }
            _ => Deny(Denial::NewError),
        }
    }

    fn is_bump(&self) -> bool {
        let Some((_, to)) = self.write.old.zip(fleet::version_of(self.object)) else {
            return false;
        };
        // Without a version, the old object was judged at the newest release, which it may never have
        // run. A DaemonSet that changes from a digest to a tag, though, may well stay where it is.
        let from = self.write.old.and_then(fleet::version_of).or_else(|| (self.past)().version);
        from.map_or(!self.object.is(&kinds::DAEMON_SET), |from| from < to)
    }

    fn is_new_choice(&self, finding: &Finding) -> bool {
        finding.refused_if_new()
            && !self.is_generated()
            && matches!((self.past)().of_rule(finding), History::New | History::Unrecorded)
    }

    /// Whether the topology controller makes it. Its Cluster has been judged for the target and `denyNew`.
    fn is_generated(&self) -> bool {
        self.object.label(fleet::TOPOLOGY_OWNED).is_some() && !self.object.is(&kinds::CLUSTER)
    }

    fn is_elsewhere(&self, finding: &Finding) -> bool {
        !finding.place.object.same_name(self.object)
    }
}

/// Whether workloads are made from it: a template or a class.
pub(crate) fn is_shared(object: &Object) -> bool {
    fleet::is_template(object) || object.is(&kinds::CLUSTER_CLASS)
}

pub(super) fn is_watched_for_deletion(policy: &Policy, object: &Object) -> bool {
    !object.group().ends_with(".x-k8s.io")
        && policy
            .watches()
            .iter()
            .any(|watch| object.is(&watch.kind) && watch.operations.contains(&Operation::Delete))
}
