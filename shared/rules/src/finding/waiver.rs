//! The annotation by which an operator accepts a finding.

use super::common::invalid_waiver;
use crate::finding::Finding;
use crate::object::{Object, Path, Place};

/// What all of this project's annotations begin with.
pub const PREFIX: &str = "upgrade-guard/";

/// Holds one `rule-id[,rule-id]: reason` a line.
pub const ANNOTATION: &str = "upgrade-guard/ignore";

/// What an object's annotation says of one rule.
#[derive(Debug, PartialEq, Eq)]
enum Waiver<'a> {
    Reason(&'a str),
    NoReason,
}

/// The finding, as a note if its own objects or `others` waive it. A waiver that lacks its reason
/// does not count, and adds a warning.
pub(crate) fn apply(finding: Finding, others: &[Object]) -> Vec<Finding> {
    let own = [Some(finding.place.object.clone()), finding.workload.clone()];
    let mut invalid = None;
    let mut holders: Vec<&Object> = own.iter().flatten().chain(others).collect();
    holders.dedup_by_key(|holder| holder.address());
    for holder in holders {
        match find(holder, finding.rule) {
            Some(Waiver::Reason(reason)) => return vec![finding.waived(holder, reason)],
            Some(Waiver::NoReason) => {
                let place =
                    Place::new(holder, Path::dotted("metadata.annotations").key(ANNOTATION));
                invalid = Some(invalid_waiver::finding(holder, place, finding.rule));
            }
            None => {}
        }
    }
    invalid.into_iter().chain([finding]).collect()
}

fn find<'a>(object: &'a Object, rule: &str) -> Option<Waiver<'a>> {
    let mut found = None;
    for line in read_part(object.annotation(ANNOTATION)?).lines().take(MOST_LINES) {
        let (rules, reason) = line.split_once(':').unwrap_or((line, ""));
        if lists(rules, rule) {
            match reason.trim() {
                "" => found = Some(Waiver::NoReason),
                reason => return Some(Waiver::Reason(reason)),
            }
        }
    }
    found
}

fn lists(rules: &str, rule: &str) -> bool {
    let ends_id = |next: Option<char>| next.is_none_or(|next| next == ',');
    rules.match_indices(rule).any(|(at, _)| {
        let (before, after) = (rules.get(..at), rules.get(at + rule.len()..));
        ends_id(before.and_then(|before| before.trim_end().chars().next_back()))
            && ends_id(after.and_then(|after| after.trim_start().chars().next()))
    })
}

/// More lines than there are rules in any one policy.
const MOST_LINES: usize = 64;

/// The annotation is searched once for every finding, so only so much of it counts.
fn read_part(annotation: &str) -> &str {
    annotation
        .get(..annotation.floor_char_boundary(crate::object::limits::WAIVER_BYTES))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_waiver_names_whole_rule_ids_and_needs_a_reason() {
        let text = "a, b-c: rebuilt: see OPS-1\nd\ne:  ";
        let object = Object::new(json!({"metadata": {"annotations": {ANNOTATION: text}}}));
        assert_eq!(find(&object, "b-c"), Some(Waiver::Reason("rebuilt: see OPS-1")));
        assert_eq!(find(&object, "b"), None);
        assert_eq!(find(&object, "d"), Some(Waiver::NoReason));
        assert_eq!(find(&object, "e"), Some(Waiver::NoReason));
    }
}
