//! The rule `kube-proxy-skew`.

use super::gap::Gap;
use crate::finding::{Finding, Rule};

pub(super) static RULE: Rule = Rule {
    id: "kube-proxy-skew",
    summary: "kube-proxy is newer than an API server, or too far behind one.",
    why: "An error. It may be three minors behind the newest API server, or two if it is below 1.25. A warning when the request narrows the gap.",
    fix: "run the kube-proxy of the oldest API server's release",
};

pub(super) fn check(gap: &Gap<'_>) -> Option<Finding> {
    gap.too_new(&RULE).or_else(|| gap.too_old(&RULE))
}
