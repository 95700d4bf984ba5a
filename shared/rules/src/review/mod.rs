//! The way in: runs a policy, then applies settings and waivers to what its rules report.

mod inventory;
#[cfg(feature = "node-version")]
mod makeup;
mod past;
mod together;
mod unread;

use std::collections::BTreeMap;

use crate::finding::settings::ALLOW_WAIVERS;
use crate::finding::{Context, Finding, Memo, Occasion, Policy, Settings, common, waiver};
use crate::fleet;
use crate::object::{Lookup, Manifests, Object, Place};

pub use inventory::{Member, members};
#[cfg(feature = "node-version")]
pub use makeup::{Makeup, makeup};
pub use past::{History, Past};
pub use together::{Judge, Part, together};

/// Judges one object. `None` when the policy does not know its kind.
pub fn object(
    policy: &Policy,
    settings: &Settings,
    lookup: &dyn Lookup,
    occasion: Occasion<'_>,
    object: &Object,
) -> Option<Vec<Finding>> {
    let memo = Memo::default();
    run(policy, &Context::new(settings, lookup, occasion, object, &memo)).map(sort_and_dedup)
}

/// Judges every object of a set, in which references resolve.
pub fn manifests(policy: &Policy, settings: &Settings, manifests: &Manifests) -> Vec<Finding> {
    let memo = Memo::default();
    let mut findings = Vec::new();
    for object in workloads_then_templates(manifests).concat() {
        findings.extend(offline(policy, settings, manifests, &memo, object));
    }
    sort_and_dedup(findings)
}

/// Workloads go first, and so mark the templates that need no verdict of their own.
fn workloads_then_templates(manifests: &Manifests) -> [Vec<&Object>; 2] {
    manifests.objects().iter().partition(|object| !fleet::is_template(object)).into()
}

fn offline(
    policy: &Policy,
    settings: &Settings,
    manifests: &Manifests,
    memo: &Memo,
    object: &Object,
) -> Vec<Finding> {
    let object = &object.clone();
    let lookup = manifests.seen_from(object);
    let cx = &Context::new(settings, &lookup, Occasion::Offline, object, memo);
    let hidden = cx.capture(|| unread::report(policy, cx)).1;
    [settle(policy, cx, hidden), run(policy, cx).unwrap_or_default()].concat()
}

/// Whether an object is being created by `clusterctl move` or by a restore. `findings` are its own,
/// and lead from a template to the workloads that use it.
pub fn is_in_transit(lookup: &dyn Lookup, object: &Object, findings: &[Finding]) -> bool {
    let (settings, memo) = Default::default();
    fleet::is_in_transit(
        &Context::new(&settings, lookup, Occasion::Before, object, &memo),
        findings,
    )
}

fn run(policy: &Policy, cx: &Context<'_>) -> Option<Vec<Finding>> {
    let (known, mut reported) = cx.capture(|| (policy.check)(cx, cx.subject));
    reported.extend(cx.shortfall());
    known.then(|| settle(policy, cx, reported))
}

/// Applies waivers and settings to what the rules reported.
fn settle(policy: &Policy, cx: &Context<'_>, reported: Vec<Finding>) -> Vec<Finding> {
    let waivable = cx.settings.flag(&ALLOW_WAIVERS);
    let (mut settled, mut holders) = (Vec::new(), BTreeMap::new());
    for mut finding in reported {
        let workload = finding.workload.get_or_insert_with(|| cx.subject.clone());
        if !waivable {
            settled.push(finding);
            continue;
        }
        let holders = holders.entry(workload.address()).or_insert_with(|| {
            let of = |object| cx.capture(|| fleet::topology_waiver_holders(cx, object)).0;
            [of(workload), of(cx.subject), vec![cx.subject.clone()]].concat()
        });
        settled.extend(waiver::apply(finding, holders));
    }
    let graded = settled.into_iter().filter_map(|finding| finding.graded(cx.settings));
    graded.map(|finding| finding.of_policy(policy.name)).collect()
}

/// Drops repeats, keeping the gravest of each, and puts the rest in a stable order.
fn sort_and_dedup(findings: Vec<Finding>) -> Vec<Finding> {
    // Boxed, since the nodes of a map are partly empty.
    let mut kept: BTreeMap<String, Box<Finding>> = BTreeMap::new();
    for finding in findings {
        let key = order(&finding);
        let gravity = |finding: &Finding| (finding.effect, finding.level);
        if kept.get(&key).is_none_or(|known| gravity(known) < gravity(&finding)) {
            kept.insert(key, Box::new(finding));
        }
    }
    kept.into_values().map(|finding| *finding).collect()
}

/// By file, object, field and line, then by what was found.
fn order(finding: &Finding) -> String {
    if finding.rule == common::UNKNOWN_RELEASE.id {
        return finding.message.clone();
    }
    let Place { object, path, line, .. } = &finding.place;
    let file = object.origin().map_or("", |(file, _)| file);
    let mut key = format!("{file}\0{}\0{object}", object.namespace());
    for step in path.steps() {
        key += &match step {
            crate::object::Step::Key(name) => format!("\0{name}"),
            crate::object::Step::Index(index) => format!("\0{index:08}"),
        };
    }
    // Bare documents have no name, so only their position tells two of one file apart.
    let position =
        object.origin().filter(|_| object.name().is_empty()).map_or(0, |(_, index)| index);
    let shared = common::RULES.iter().any(|rule| rule.id == finding.rule);
    let what = if shared { finding.message.clone() } else { finding.key() };
    format!("{key}\0{position:08}\0{:08}\0{what}", line.unwrap_or(0))
}
