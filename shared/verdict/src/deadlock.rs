//! A change of files that ends well, but that no order of writes gets past admission.

use upgrade_guard_rules::review::{Reviewer, sort_and_dedup};
use upgrade_guard_rules::{
    Finding, Lookup, Object, Pairs, Policy, Scope, Settings, SharedWork, Transition, fleet, kinds,
};

use crate::exemptions::may_go_before_its_pool;
use crate::harm::Before;
use crate::ruling::{Ruling, Verdict, Write};
use crate::worlds::With;
use crate::write::Case;

/// The denials of a change of minor that has to wait for another edit, which in turn has to wait for it.
pub(crate) fn find(
    policy: &Policy,
    settings: &Settings,
    pairs: &Pairs<'_>,
    (old, new): (&Object, &Object),
) -> Vec<Ruling> {
    let (old, new) = (&old.clone(), &new.clone());
    if fleet::version_of(old) == fleet::version_of(new) {
        return Vec::new();
    }
    let (before, after) = (pairs.old.seen_from(old), pairs.new.seen_from(new));
    let denials = |old: &Object, new: &Object, after: &dyn Lookup| -> Vec<Finding> {
        let step = Transition { old: Some(old), new: Some(new), ..Transition::default() };
        let write = Write { step, is_dry_run: false };
        let case = Case { write, object: new, before: &before, after, is_live: &|| true };
        let reviewer = || Reviewer::new(policy, settings, &SharedWork::default());
        let rulings = case.rulings(&reviewer(), &Before::new(reviewer(), Scope::Object));
        rulings.into_iter().flatten().filter(Ruling::denies).map(|it| it.finding).collect()
    };
    // New objects can always be written first.
    let unedited = With { objects: &before, object: None, created: Some(&after) };
    let mut deadlocks = Vec::new();
    for mut first in denials(old, new, &unedited) {
        if let Some(pool) = pairs.successor(first.affected()).filter(|it| !it.same(new)) {
            // The pool would have to move first.
            if first.place.object.same(first.affected())
                && !denials(first.affected(), pool, &unedited).is_empty()
            {
                first.message += &format!(
                    " This change raises {pool} too, but that write is refused until {new} has moved, so neither can go first."
                );
                first.fix += ", in a change of its own";
                first.place.object = pool.clone();
                deadlocks.push(first.workload(pool));
            }
        } else if !first.place.object.same(new) {
            // A template or a class would have to be edited first.
            let mut edit = denials(old, old, &after);
            edit.retain(|it| {
                !may_go_before_its_pool(it)
                    && (new.is(&kinds::CLUSTER) || it.place.object.same_name(&first.place.object))
            });
            for mut finding in edit {
                finding.message += &format!(
                    " This change also sets the version of {new}, but that write is refused until the edit is made, so neither can go first."
                );
                finding.fix = first.fix.clone();
                if !new.is(&kinds::CLUSTER) {
                    finding.fix += ", in a copy of the template that the pool moves to";
                }
                deadlocks.push(finding.workload(new));
            }
        }
    }
    sort_and_dedup(deadlocks).into_iter().map(|it| Ruling::new(it, Verdict::Deny)).collect()
}
