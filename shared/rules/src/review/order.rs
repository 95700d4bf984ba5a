//! The order in which findings are reported.

use std::collections::BTreeMap;

use crate::finding::{Finding, common};
use crate::object::{Place, Step};

/// Drops repeats, keeping the gravest of each, and puts the rest in a stable order.
pub fn sort_and_dedup(findings: Vec<Finding>) -> Vec<Finding> {
    if findings.len() < 2 {
        return findings;
    }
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

/// The same for a set of files. Overlays repeat names, so two findings are repeats only if their
/// workload is the same object.
pub fn sort_and_dedup_by_file(findings: Vec<Finding>) -> impl Iterator<Item = Finding> {
    let mut groups: BTreeMap<_, Vec<Finding>> = BTreeMap::new();
    for finding in findings {
        let origin = finding.affected().origin().map(|(_, position)| position);
        groups.entry(origin).or_default().push(finding);
    }
    groups.into_values().flat_map(sort_and_dedup)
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
        match step {
            Step::Key(name) => key.extend(["\0", name]),
            Step::Index(index) => key += &format!("\0{index:08}"),
        }
    }
    // Bare documents have no name, so only their position tells two of one file apart.
    let position =
        object.origin().filter(|_| object.name().is_empty()).map_or(0, |(_, index)| index);
    let shared = common::RULES.iter().any(|rule| rule.id == finding.rule);
    let what = if shared { finding.message.clone() } else { finding.key() };
    format!("{key}\0{position:08}\0{:08}\0{what}", line.unwrap_or(0))
}
