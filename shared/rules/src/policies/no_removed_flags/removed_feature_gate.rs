//! The rule `removed-feature-gate`.

use super::given::Given;
use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::Class;
use crate::finding::{Edit, Rule};
use crate::node::Gate;

pub(super) static RULE: Rule = Rule {
    id: "removed-feature-gate",
    summary: "A component is given a feature gate that its release no longer has.",
    why: "A gate is removed some releases after its feature graduates or is dropped. From then on, \
          naming it stops the component, whether it is set to true or to false. An error from that \
          release, and a warning before it.",
    fix: "remove the gate",
};

const WORDING: Wording<'_> = Wording {
    rule: &RULE,
    around: ["the feature gate ", ""],
    consequence: "exits on that gate, whatever its value",
};

pub(super) fn check(runner: &Runner<'_>, given: &Given, gate: &Gate) {
    // Until a gate is locked, its default may differ from what it is set to.
    let repair = || {
        let has_reached = |class| runner.has_reached(class, &gate.name);
        let is_idle = |value: bool| {
            has_reached(Class::LockedTo(value))
                || (has_reached(Class::Gate) && !has_reached(Class::LockedTo(!value)))
        };
        (Edit::RemoveGate(gate.name.clone()), gate.enabled.is_some_and(is_idle))
    };
    runner.check(
        Class::Gate,
        &Named { repair: Some(&repair), ..Named::gate(gate, given.component.name()) },
        &WORDING,
    );
}
