//! The rule `kubelet-too-new`.

use super::gap::Gap;
use crate::finding::{Finding, Rule};

pub(super) static RULE: Rule = Rule {
    id: "kubelet-too-new",
    summary: "A worker pool or a Node is newer than its control plane.",
    why: "An error. A kubelet may not be newer than any API server. A warning in a dry run by Flux or another controller, where the control plane's bump may be in the same commit, and when the request narrows the gap.",
    fix: "upgrade the control plane first",
};

pub(super) fn check(gap: &Gap<'_>) -> Option<Finding> {
    gap.too_new(&RULE)
}
