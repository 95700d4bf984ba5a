//! The rule `unfinished-upgrade`.

use super::step::Step;
use crate::finding::{Finding, Rule};

pub(super) static RULE: Rule = Rule {
    id: "unfinished-upgrade",
    summary: "A control plane is raised again while its status shows the last upgrade unfinished.",
    why: "An error. The oldest and newest API servers would be two minors apart. Cluster API compares only with the previous spec, so two quick bumps pass its own check.",
    fix: "wait until the control plane has finished rolling out",
};

pub(super) fn check(step: &Step<'_>) -> Option<Finding> {
    (step.leaps() && step.to.minor == step.from.plus(1)).then(|| {
        let rest = format!(
            " while it still runs {}. API servers may be only one minor apart.",
            step.base()
        );
        let fix = format!("wait until every machine of the control plane runs {}", step.from);
        step.error(&RULE, &rest).fix(fix)
    })
}
