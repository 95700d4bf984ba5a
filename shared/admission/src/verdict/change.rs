//! A change from one set of manifests to another, as the writes that would apply it.

use std::collections::BTreeMap;

use serde_json::Value;
use upgrade_guard_rules::{
    Caveat, Effect, Finding, Kind, Lookup, LookupError, Manifests, Object, Operation, Policy,
    Query, Settings, Surroundings, Write, fleet, kinds, review,
};

use super::pairs::{Pairs, file_of};
use super::reason::{Denial, Excuse, Ruling, Verdict};
use super::write::{Judge, is_shared, is_watched_for_deletion};
use crate::unchanged::is_unchanged;

/// See [`super::change`].
pub(crate) fn of_change(
    policy: &Policy,
    settings: &Settings,
    old: &Manifests,
    new: &Manifests,
) -> Vec<Ruling> {
    let reads_templates = policy.watches().iter().any(|watch| watch.kind == kinds::CLUSTER_CLASS);
    let change =
        Change { policy, settings, old, new, pairs: Pairs::new(old, new), reads_templates };
    let mut denials = Vec::new();
    // A template or a class counts through the workloads that use it, which have a past to compare with.
    for object in new.objects().iter().filter(|object| !is_shared(object)) {
        let object = &object.clone();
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
    /// The policy judges workloads by their templates, so one that does not change can still break.
    reads_templates: bool,
}

impl Change<'_> {
    /// The denials of an object of the new set, when it is written into `now`.
    fn write(&self, object: &Object, now: &dyn Lookup) -> Vec<Ruling> {
        let former = self.pairs.former(object).cloned();
        let former = former.as_ref();
        let operation = if former.is_some() { Operation::Update } else { Operation::Create };
        let before = self.old.seen_from(former.unwrap_or(object));
        let mut denials =
            self.denials(object, Write { old: former, ..request(operation) }, now, &before);
        // Admission lets a template go ahead of its workload's bump, but not a workload onto such a template.
        denials.retain(|Ruling { finding, verdict }| {
            let source = &finding.place.object;
            let is_edited =
                || self.pairs.former(source).is_some_and(|old| !is_unchanged(old, source));
            let is_prepared =
                former.is_some_and(|former| is_unchanged(former, object) || is_edited());
            !(finding.caveat() == Some(Caveat::EndsWithBump)
                && *verdict == Verdict::Deny(Denial::NewError)
                && is_shared(source)
                && is_prepared)
        });
        let is_left_alone = former.filter(|former| is_unchanged(former, object));
        denials.retain(|it| {
            !is_left_alone.is_some_and(|former| self.is_put_back(&it.finding, former))
        });
        let findings: Vec<Finding> = denials.iter().map(|it| it.finding.clone()).collect();
        if former.is_none() && !findings.is_empty() && review::is_in_transit(now, object, &findings)
        {
            denials.clear();
        }
        denials
    }

    /// Whether the fault is in a template that was missing, though the workload or a class named it.
    fn is_put_back(&self, finding: &Finding, workload: &Object) -> bool {
        let source = &finding.place.object;
        let classes = self.old.objects().iter().filter(|it| it.is(&kinds::CLUSTER_CLASS));
        is_shared(source)
            && self.pairs.former(source).is_none()
            && !self.old.objects().iter().any(|it| it.same_name(source))
            && classes.chain([workload]).any(|it| refers_to(it.get("spec"), source))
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
        let judge =
            Judge { policy: self.policy, settings: self.settings, now, before, is_live: &|| true };
        let has_templates = fleet::version_path(object).is_some() && self.reads_templates;
        let rulings = if has_templates && !object.is_deleted() {
            judge.in_full(object, write)
        } else {
            judge.write(object, write)
        };
        rulings.into_iter().flatten().filter(Ruling::denies).collect()
    }
}

fn refers_to(value: &Value, object: &Object) -> bool {
    let has = |key, text| value.get(key).and_then(Value::as_str) == Some(text);
    match value {
        Value::Object(_) if has("kind", object.kind()) && has("name", object.name()) => true,
        Value::Object(map) => map.values().any(|inner| refers_to(inner, object)),
        Value::Array(items) => items.iter().any(|inner| refers_to(inner, object)),
        _ => false,
    }
}

fn request(operation: Operation) -> Write<'static> {
    Write { operation, old: None, dry_run: false, subresource: "", user: "", field_manager: "" }
}

/// The former self of an object whose minor the change raises.
fn before_bump<'a>(pairs: &Pairs<'a>, object: &Object) -> Option<&'a Object> {
    let former = pairs.former(object)?;
    (fleet::version_of(&former.clone())? < fleet::version_of(object)?).then_some(former)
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
