//! The rule `invalid-waiver`.

use crate::finding::{Finding, Level, Rule};
use crate::object::{Object, Place};

/// A waiver that does not count.
pub static RULE: Rule = Rule {
    id: "invalid-waiver",
    summary: "A waiver names a rule but gives no reason.",
    why: "A warning. The waiver does not count until it says why.",
    fix: "write it as \"rule-id: reason\"",
};

/// `place` is the annotation that names `rule`.
pub(in crate::finding) fn finding(holder: &Object, place: Place, rule: &str) -> Finding {
    let message = format!("The waiver of {rule} ({place}) gives no reason, so it does not count.");
    Finding::new(&RULE, Level::Warning, place, message).workload(holder).identified_by("", rule)
}
