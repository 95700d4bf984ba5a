//! Several policies over one set, object by object, so that they share what is read of each.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{offline, sort_and_dedup, workloads_then_templates};
use crate::finding::{Finding, Memo, Policy, Settings};
use crate::fleet::UsedTemplates;
use crate::node::Readings;
use crate::object::{Manifests, Object};

/// What each policy made of some objects.
pub struct Part(Vec<Share>);

#[derive(Default)]
struct Share {
    findings: Vec<Finding>,
    used: BTreeSet<usize>,
}

/// Judges some objects, on any thread.
pub type Judge<'a> = &'a (dyn Fn(&[&Object]) -> Part + Sync);

/// The findings of [`super::manifests`] for each policy in turn.
///
/// `spread` cuts the objects into parts of any size, has each judged, and returns them in order.
pub fn together(
    policies: &[(&'static Policy, Settings)],
    manifests: &Manifests,
    spread: impl Fn(&[&Object], Judge<'_>) -> Vec<Part>,
) -> Vec<Finding> {
    let mut totals: Vec<Share> = policies.iter().map(|_| Share::default()).collect();
    for stage in workloads_then_templates(manifests) {
        let parts = spread(&stage, &|objects| judge(policies, manifests, &totals, objects));
        for Part(shares) in parts {
            for (total, share) in totals.iter_mut().zip(shares) {
                total.findings.extend(share.findings);
                total.used.extend(share.used);
            }
        }
    }
    totals.into_iter().flat_map(|total| sort_and_dedup(total.findings)).collect()
}

fn judge(
    policies: &[(&'static Policy, Settings)],
    manifests: &Manifests,
    earlier: &[Share],
    objects: &[&Object],
) -> Part {
    let readings = Rc::new(Readings::default());
    let start = |share: &Share| {
        let memo = Memo::default();
        memo.put(Rc::new(UsedTemplates(share.used.clone().into())));
        memo.put(Rc::clone(&readings));
        (memo, Vec::new())
    };
    let mut states: Vec<(Memo, Vec<Finding>)> = earlier.iter().map(start).collect();
    for object in objects {
        for ((policy, settings), (memo, findings)) in policies.iter().zip(&mut states) {
            findings.extend(offline(policy, settings, manifests, memo, object));
        }
    }
    let shares = states
        .into_iter()
        .map(|(memo, findings)| Share { findings, used: memo.get::<UsedTemplates>().0.take() });
    Part(shares.collect())
}
