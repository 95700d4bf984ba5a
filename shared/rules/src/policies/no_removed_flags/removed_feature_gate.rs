//! The rule `removed-feature-gate`.

use super::given::Given;
use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::Class;
use crate::finding::Rule;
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
    runner.check(Class::Gate, &Named::gate(gate, given.component.name()), &WORDING);
}
