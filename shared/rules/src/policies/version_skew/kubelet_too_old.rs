//! The rule `kubelet-too-old`.

use super::gap::Gap;
use crate::finding::{Finding, Rule};

pub(super) static RULE: Rule = Rule {
    id: "kubelet-too-old",
    summary: "A worker pool or a Node is, or would be left, too far behind its control plane.",
    why: "An error. A kubelet may be three minors behind the newest API server, or two if it is below 1.25. A warning when the request moves the pool closer. With a target, pools climb with the control plane: it is an error only if the next step would strand the pool, and a warning if the pool is behind and a later step would.",
    fix: "upgrade the workers before the control plane moves on",
};

pub(super) fn check(gap: &Gap<'_>) -> Option<Finding> {
    gap.too_old(&RULE)
}
