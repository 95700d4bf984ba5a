//! The verdicts on one write: its findings, against those of the object that it replaces.

use std::collections::BTreeSet;

use upgrade_guard_rules::{
    Effect, Finding, Lookup, Object, Occasion, Operation, Policy, Settings, Write, common, fleet,
    kinds, review,
};

use super::reason::Verdict::{Allow, Deny};
use super::reason::{Denial, Excuse, Ruling};
use crate::unchanged::is_unchanged;

pub(super) struct Judge<'a> {
    pub policy: &'a Policy,
    pub settings: &'a Settings,
    /// The surroundings of the new object, and of the old.
    pub now: &'a dyn Lookup,
    pub before: &'a dyn Lookup,
}

impl Judge<'_> {
    /// `None` when the policy does not know the object's kind.
    pub fn write(&self, object: &Object, write: Write<'_>) -> Option<Vec<Ruling>> {
        if self.needs_no_review(object, &write) {
            return Some(Vec::new());
        }
        let findings =
            review::object(self.policy, self.settings, self.now, Occasion::Write(write), object)?;
        // The Cluster was judged at the target, so what its topology generates is not.
        let is_generated =
            object.label(fleet::TOPOLOGY_OWNED).is_some() && !object.is(&kinds::CLUSTER);
        let may_deny =
            |finding: &Finding| finding.effect == Effect::Deny || finding.refused_if_new();
        let past =
            write.old.filter(|_| findings.iter().any(may_deny)).map(|old| self.past(old, object));
        Some(Ruling::all(findings, &|finding| match (finding.effect, &past) {
            (Effect::Deny, Some(past)) if past.is_raised => Deny(Denial::Bump),
            (Effect::Deny, past) if !past.as_ref().is_some_and(|it| it.had_error(finding)) => {
                Deny(Denial::NewError)
            }
            (_, past)
                if finding.refused_if_new()
                    && !is_generated
                    && past.as_ref().is_none_or(|it| it.lacked(finding)) =>
            {
                Deny(Denial::NewChoice)
            }
            (Effect::DenyAtTarget, _) if write.old.is_none() && !is_generated => {
                Deny(Denial::NewError)
            }
            (Effect::DenyAtTarget, _) => Allow(Excuse::OnlyAtTarget),
            (Effect::Deny | Effect::DenyIfNew, _) => Allow(Excuse::AlreadyThere),
            (Effect::Allow, _) => Allow(Excuse::NoError),
        }))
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

    fn past(&self, old: &Object, new: &Object) -> Past {
        let earlier =
            review::object(self.policy, self.settings, self.before, Occasion::Before, old)
                .unwrap_or_default();
        let (old_version, new_version) = (fleet::version_of(old), fleet::version_of(new));
        let errors = earlier.iter().filter(|finding| finding.effect == Effect::Deny);
        Past {
            errors: errors.map(Finding::key).collect(),
            subjects: earlier.iter().map(Finding::subject).collect(),
            // Without a version, the old object was judged at the newest release, which it may never have run.
            is_raised: new_version > old_version
                && (old_version.is_some() || !new.is(&kinds::DAEMON_SET)),
            // What the old object referred to may be gone, pruned in the same commit.
            config_is_known: !earlier.iter().any(|finding| {
                finding.rule == common::UNRESOLVED.id
                    && finding.place.path.to_string().ends_with("configRef")
            }),
        }
    }
}

/// What the review of the old object found.
struct Past {
    errors: BTreeSet<String>,
    subjects: BTreeSet<String>,
    is_raised: bool,
    config_is_known: bool,
}

impl Past {
    fn had_error(&self, finding: &Finding) -> bool {
        self.errors.contains(&finding.key())
    }

    /// Whether the workload is known to have had no finding of this rule.
    fn lacked(&self, finding: &Finding) -> bool {
        self.config_is_known && !self.subjects.contains(&finding.subject())
    }
}

pub(super) fn is_watched_for_deletion(policy: &Policy, object: &Object) -> bool {
    !object.group().ends_with(".x-k8s.io")
        && policy
            .watches()
            .iter()
            .any(|watch| object.is(&watch.kind) && watch.operations.contains(&Operation::Delete))
}
