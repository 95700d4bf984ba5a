//! The rule `control-plane-skew`.

use super::gap::Gap;
use crate::finding::{Finding, Rule};

pub(super) static RULE: Rule = Rule {
    id: "control-plane-skew",
    summary: "A control plane component is outside the skew that the API servers support.",
    why: "An error, in audits and offline. API servers may differ by one minor. The controller manager, the scheduler and the cloud controller manager may be one minor behind them, and never ahead.",
    fix: "finish upgrading the API servers, then bring the other components to the same release",
};

pub(super) fn check(gap: &Gap<'_>) -> Option<Finding> {
    gap.too_new(&RULE).or_else(|| gap.too_old(&RULE))
}
