//! The rule `locked-feature-gate`.

use super::given::Given;
use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::{self, Class, Evidence};
use crate::finding::{Edit, Rule};
use crate::node::Gate;

pub(super) static RULE: Rule = Rule {
    id: "locked-feature-gate",
    summary: "A feature gate is set against the value to which its release locks it.",
    why: "The component exits rather than ignore the setting. An error from the release that locks \
          the gate, and a warning before it.",
    fix: "stop relying on the old behaviour, and remove the gate",
};

/// For a gate whose value is in force. Returns whether this rule applies: a gate that is first locked
/// and then removed is one fault, which counts as a lock until the machines reach the removal.
pub(super) fn check(runner: &Runner<'_>, given: &Given, gate: &Gate) -> bool {
    let Some(enabled) = gate.enabled else { return false };
    let class = Class::LockedTo(!enabled);
    let Some(lock) = flags::find(class, &gate.name) else { return false };
    let unlocked = given.emulates().is_some_and(|emulated| emulated < lock.release);
    let reached = if unlocked { runner.span.judged } else { runner.span.own };
    let removal = flags::find(Class::Gate, &gate.name);
    if removal.is_some_and(|it| it.evidence != Evidence::Unconfirmed && it.release <= reached) {
        return false;
    }
    let spared = unlocked.then_some("For now, --emulated-version keeps it unlocked.");
    let wording = Wording {
        rule: &RULE,
        around: ["the feature gate ", if enabled { "=true" } else { "=false" }],
        consequence: "exits on that value, because the gate is locked",
    };
    let repair = || (Edit::RemoveGate(gate.name.clone()), false);
    runner.check(
        class,
        &Named { spared, repair: Some(&repair), ..Named::gate(gate, given.component.name()) },
        &wording,
    );
    true
}
