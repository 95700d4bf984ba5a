//! A change from one set of manifests to another, as the writes that would apply it.

use std::collections::BTreeMap;

use upgrade_guard_rules::{
    Effect, Finding, Kind, Lookup, LookupError, Manifests, Object, Operation, Policy, Query,
    Settings, Surroundings, Write, fleet, review,
};

use super::pairs::{Pairs, file_of};
use super::reason::{Excuse, Ruling, Verdict};
use super::write::{Judge, is_watched_for_deletion};

/// See [`super::change`].
pub(crate) fn of_change(
    policy: &Policy,
    settings: &Settings,
    old: &Manifests,
    new: &Manifests,
) -> Vec<Ruling> {
    let change = Change { policy, settings, old, new, pairs: Pairs::new(old, new) };
    let mut denials = Vec::new();
    for object in new.objects() {
        denials.extend(change.write(object, &new.seen_from(object)));
        denials.extend(change.deadlocks(object));
    }
    denials.extend(old.objects().iter().flat_map(|object| change.delete(object)));

    // A denial that the review of the whole set finds too keeps that review's wording.
    let mut unmatched: BTreeMap<String, Verdict> =
        denials.iter().map(|denial| (key_in_file(&denial.finding), denial.verdict)).collect();
    let mut all =
        Ruling::all(review::manifests(policy, settings, new), &|finding| match finding.effect {
            Effect::Allow => Verdict::Allow(Excuse::NoError),
            _ => unmatched
                .get(&key_in_file(finding))
                .copied()
                .unwrap_or(Verdict::Allow(Excuse::AlreadyThere)),
        });
    for ruling in all.iter().filter(|ruling| ruling.denies()) {
        unmatched.remove(&key_in_file(&ruling.finding));
    }
    all.retain(|ruling| !unmatched.contains_key(&key_in_file(&ruling.finding)));
    denials.retain(|denial| unmatched.remove(&key_in_file(&denial.finding)).is_some());
    all.extend(denials);
    all
}

/// Overlays repeat names, so within a set the workload's file is part of what makes an error the same.
fn key_in_file(finding: &Finding) -> String {
    finding.key() + finding.workload.as_ref().map_or("", file_of)
}

struct Change<'a> {
    policy: &'a Policy,
    settings: &'a Settings,
    old: &'a Manifests,
    new: &'a Manifests,
    pairs: Pairs<'a>,
}

impl Change<'_> {
    /// The denials of an object of the new set, when it is written into `now`.
    fn write(&self, object: &Object, now: &dyn Lookup) -> Vec<Ruling> {
        let former = self.pairs.former(object);
        let operation = if former.is_some() { Operation::Update } else { Operation::Create };
        let before = self.old.seen_from(former.unwrap_or(object));
        self.denials(object, Write { old: former, ..request(operation) }, now, &before)
    }

    fn delete(&self, object: &Object) -> Vec<Ruling> {
        let is_deleted = is_watched_for_deletion(self.policy, object)
            && self.pairs.successor(object).is_none()
            && self.new.has_lost(object, self.old);
        if !is_deleted {
            return Vec::new();
        }
        let now = self.new.seen_from_former(object, self.old);
        self.denials(object, request(Operation::Delete), &now, &now)
    }

    /// The denials of a bump that has to wait for another bump, which in turn has to wait for it.
    /// The new set looks healthy, but no order of writes leads there.
    fn deadlocks(&self, object: &Object) -> Vec<Ruling> {
        if before_bump(&self.pairs, object).is_none() {
            return Vec::new();
        }
        let unraised = Unraised { now: &self.new.seen_from(object), pairs: &self.pairs };
        let deadlock = |Ruling { mut finding, verdict }| {
            let former = finding.workload.take()?;
            let pool = self.pairs.successor(&former)?;
            if self.write(pool, &self.old.seen_from(&former)).is_empty() {
                return None;
            }
            finding.message += &format!(
                " This change raises {pool} too, but that write is refused until {object} has moved, so neither can go first."
            );
            finding.fix += ", in a change of its own";
            if finding.place.object.same(&former) {
                finding.place.object = pool.clone();
            }
            Some(Ruling { finding: finding.workload(pool), verdict })
        };
        self.write(object, &unraised).into_iter().filter_map(deadlock).collect()
    }

    fn denials(
        &self,
        object: &Object,
        write: Write<'_>,
        now: &dyn Lookup,
        before: &dyn Lookup,
    ) -> Vec<Ruling> {
        let judge = Judge { policy: self.policy, settings: self.settings, now, before };
        judge.write(object, write).into_iter().flatten().filter(Ruling::denies).collect()
    }
}

fn request(operation: Operation) -> Write<'static> {
    Write { operation, old: None, dry_run: false, subresource: "", user: "", field_manager: "" }
}

/// The former self of an object whose minor the change raises.
fn before_bump<'a>(pairs: &Pairs<'a>, object: &Object) -> Option<&'a Object> {
    let former = pairs.former(object)?;
    (fleet::version_of(former)? < fleet::version_of(object)?).then_some(former)
}

/// The new set before any of its bumps is written.
struct Unraised<'a> {
    now: &'a dyn Lookup,
    pairs: &'a Pairs<'a>,
}

impl Unraised<'_> {
    fn stored(&self, object: Object) -> Object {
        before_bump(self.pairs, &object).cloned().unwrap_or(object)
    }
}

impl Lookup for Unraised<'_> {
    fn get(&self, kind: &Kind<'_>, namespace: &str, name: &str) -> Result<Object, LookupError> {
        Ok(self.stored(self.now.get(kind, namespace, name)?))
    }

    fn list(&self, kind: &Kind<'_>, query: &Query<'_>) -> Result<Vec<Object>, LookupError> {
        Ok(self.now.list(kind, query)?.into_iter().map(|object| self.stored(object)).collect())
    }

    fn surroundings(&self) -> Surroundings {
        self.now.surroundings()
    }
}
