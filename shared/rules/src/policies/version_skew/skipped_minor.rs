//! The rule `skipped-minor`.

use super::step::Step;
use crate::finding::{Finding, Rule};

pub(super) static RULE: Rule = Rule {
    id: "skipped-minor",
    summary: "A control plane is raised by more than one minor at once.",
    why: "An error. An API server may not skip a minor, even with one instance. A topology may, where its class allows chained upgrades, since Cluster API then takes the steps.",
    fix: "upgrade one minor at a time",
};

pub(super) fn check(step: &Step<'_>) -> Option<Finding> {
    (step.leaps() && step.to.minor > step.from.plus(1)).then(|| {
        let fix =
            format!("go to {} first, and let it finish before the next minor", step.base().plus(1));
        step.error(&RULE, ", but an API server may not skip a minor.").fix(fix)
    })
}
