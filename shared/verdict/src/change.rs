//! A change from one set of files to another. Unlike admission, it sees where a commit ends.

use std::collections::BTreeMap;

use upgrade_guard_rules::review::{Reviewer, sort_and_dedup_by_file};
use upgrade_guard_rules::{
    Finding, Manifests, Object, Pairs, Policy, Scope, Settings, SharedWork, Transition, World,
};

use crate::deadlock;
use crate::harm::Before;
use crate::ruling::{NO_ERROR, Ruling, Write};
use crate::worlds::running_from;
use crate::write::Case;

/// Two sets of files, with their objects paired.
pub struct Change<'a> {
    pairs: Pairs<'a>,
    steps: Vec<(&'a Object, Option<&'a Object>)>,
}

impl<'a> Change<'a> {
    /// Pairs the objects.
    pub fn new(old: &'a Manifests, new: &'a Manifests) -> Self {
        let pairs = Pairs::new(old, new);
        Self { steps: pairs.steps(), pairs }
    }

    /// Every finding of one policy on the new files, with its verdict. One on a deleted object is in the old files.
    pub fn rulings(&self, policy: &Policy, settings: &Settings) -> Vec<Ruling> {
        let Pairs { old, new, .. } = self.pairs;
        let reviewer = Reviewer::new(policy, settings, &SharedWork::default());
        let running = |object: &Object| running_from(self.pairs.former(object));
        let mut findings = reviewer.set(new, &running);
        let mut repairs = BTreeMap::new();
        for &(former, successor) in &self.steps {
            let (was, is) = (former.clone(), successor.cloned());
            let step = Transition { old: Some(&was), new: is.as_ref(), ..Transition::default() };
            let objects = successor
                .map_or(new.seen_from_former(former, old), |it| new.seen_from_former(it, new));
            let (found, repair) =
                reviewer.transition(World { objects: &objects, running: &running }, &step);
            repairs.extend(successor.map(Object::address).zip(repair));
            if !found.is_empty() && (successor.is_some() || new.has_lost(former, old)) {
                findings.extend(found);
            }
        }

        let before =
            Before::new(Reviewer::new(policy, settings, &SharedWork::default()), Scope::Set);
        let ruling = |finding: Finding| {
            let object = &finding.affected().clone();
            let former = self.pairs.former(object);
            let (was, is) = (old.seen_from(former.unwrap_or(object)), new.seen_from(object));
            let step = Transition { old: former, new: Some(object), ..Transition::default() };
            let write = Write { step, is_dry_run: false };
            let case = Case { write, object, before: &was, after: &is, is_live: &|| true };
            let repair = repairs.get(&object.address()).copied();
            let harm =
                || if object.is_deleted() { NO_ERROR } else { before.harm(&finding, former, &was) };
            let verdict = case.verdict(&finding, repair, harm);
            let had = |old: &Finding| old.level >= finding.level;
            let was_there = former
                .is_some_and(|it| before.past(it, &was).with_fault_of(&finding).iter().any(had));
            let rulings = case.unless_in_transit(&reviewer, vec![Ruling::new(finding, verdict)]);
            rulings.into_iter().map(move |it| Ruling { is_old: was_there && !it.denies(), ..it })
        };
        let mut rulings: Vec<Ruling> = sort_and_dedup_by_file(findings).flat_map(ruling).collect();
        if !rulings.iter().any(Ruling::denies) {
            let edits = self.steps.iter().filter_map(|(old, new)| Some((*old, (*new)?)));
            rulings
                .extend(edits.flat_map(|edit| deadlock::find(policy, settings, &self.pairs, edit)));
        }
        rulings.extend(self.of_objects(reviewer.unused_waivers(new.objects())));
        rulings
    }

    /// For findings on a new object's own text, such as its waivers. They refuse nothing.
    pub fn of_objects(&self, findings: Vec<Finding>) -> impl Iterator<Item = Ruling> {
        findings.into_iter().map(|finding| {
            let (holder, path) = (&finding.place.object, &finding.place.path);
            let is_old =
                self.pairs.former(holder).is_some_and(|it| it.clone().at(path) == holder.at(path));
            Ruling { finding, verdict: NO_ERROR, is_old }
        })
    }
}
