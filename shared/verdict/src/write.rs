//! One policy's verdict on one write.

use upgrade_guard_rules::review::{self, Reviewer};
use upgrade_guard_rules::{Caveat, Effect, Finding, Lookup, Object, Running, Scope, World, fleet};

use crate::exemptions::{exemption, is_generated};
use crate::harm::Before;
use crate::ruling::{NO_ERROR, Ruling, Verdict, Write};
use crate::worlds::{With, running_from};

/// A write, and the objects around it.
pub(crate) struct Case<'a> {
    pub write: Write<'a>,
    /// The new form, or in a deletion the old one.
    pub object: &'a Object,
    pub before: &'a dyn Lookup,
    pub after: &'a dyn Lookup,
    /// False under kwctl with no cluster, where no exemption applies. It may take a look-up.
    pub is_live: &'a dyn Fn() -> bool,
}

impl Case<'_> {
    /// Calls `review` with the world after the write.
    pub fn in_world<T>(&self, review: impl FnOnce(World<'_>) -> T) -> T {
        let step = self.write.step;
        let running = |object: &Object| {
            if object.same(self.object) { running_from(step.old) } else { Running::Unknown }
        };
        review(World { objects: &With::new(self.after, step.new), running: &running })
    }

    /// `None` when the policy does not know the object's kind.
    pub fn rulings(&self, reviewer: &Reviewer<'_>, before: &Before<'_>) -> Option<Vec<Ruling>> {
        let (findings, repair) = self.in_world(|world| {
            let (mut findings, repair) = reviewer.transition(world, &self.write.step);
            if let Some(new) = self.write.step.new {
                findings.extend(reviewer.object(world, Scope::Affected, new)?);
                findings.extend(self.of_followers(reviewer, world));
            }
            Some((review::sort_and_dedup(findings), repair))
        })?;
        let objects = With::new(self.before, self.write.step.old);
        let ruling = |finding: Finding| {
            let workload = finding.affected();
            let former =
                if workload.same_name(self.object) { self.write.step.old } else { Some(workload) };
            let verdict =
                self.verdict(&finding, repair, || before.harm(&finding, former, &objects));
            Ruling::new(finding, verdict)
        };
        Some(self.unless_in_transit(reviewer, findings.into_iter().map(ruling).collect()))
    }

    /// The errors of the pools that state no version, when their control plane changes its minor.
    fn of_followers(&self, reviewer: &Reviewer<'_>, world: World<'_>) -> Vec<Finding> {
        let update = self.write.step.update();
        if update.is_none_or(|(old, new)| fleet::version_of(old) == fleet::version_of(new)) {
            return Vec::new();
        }
        let followers = reviewer.followers(world, self.object);
        let findings =
            followers.iter().filter_map(|pool| reviewer.object(world, Scope::Affected, pool));
        findings.flatten().filter(|finding| finding.effect == Effect::Deny).collect()
    }

    /// The verdict on one finding. `repair` is what the policy's transitions returned.
    pub fn verdict(
        &self,
        finding: &Finding,
        repair: Option<&'static str>,
        harm: impl FnOnce() -> Verdict,
    ) -> Verdict {
        if finding.effect == Effect::Allow {
            return NO_ERROR;
        }
        if let Some(Caveat::NotByWrite(reason)) = finding.caveat() {
            return Verdict::Allow(reason);
        }
        let exemption =
            || exemption(&self.write, self.object, finding).filter(|_| (self.is_live)());
        match repair.or_else(exemption) {
            Some(reason) => Verdict::Allow(reason),
            None if finding.effect < Effect::Deny && is_generated(self.object) => NO_ERROR,
            None => harm(),
        }
    }

    /// What a move or a restore creates already runs somewhere.
    pub fn unless_in_transit(
        &self,
        reviewer: &Reviewer<'_>,
        mut rulings: Vec<Ruling>,
    ) -> Vec<Ruling> {
        if self.write.step.old.is_none() && rulings.iter().any(Ruling::denies) {
            let findings: Vec<Finding> = rulings.iter().map(|it| it.finding.clone()).collect();
            if self.in_world(|world| reviewer.is_in_transit(world, self.object, &findings)) {
                let verdict = Verdict::Allow("this is a move or a restore");
                rulings.iter_mut().for_each(|ruling| ruling.verdict = verdict);
            }
        }
        rulings
    }
}
