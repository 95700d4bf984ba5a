//! The rule `unavailable-feature-gate`.

use super::given::Given;
use super::refusal::{Named, Runner};
use crate::facts::flags::{self, Class, Evidence};
use crate::finding::{Finding, Level, Rule};
use crate::node::Gate;

pub(super) static RULE: Rule = Rule {
    id: "unavailable-feature-gate",
    summary: "A component is given a feature gate that its release does not have yet.",
    why: "A component exits on a gate that it does not know. An error, or a warning where the gate's first release is known only at second hand. A template may get the gate ahead of the bump that brings it.",
    fix: "remove the gate",
};

pub(super) fn check(runner: &Runner<'_>, given: &Given, gate: &Gate) {
    let block = flags::find(Class::NewGate, &gate.name)
        .filter(|block| runner.has_version && runner.span.own < block.release);
    let Some(block) = block else { return };
    let (program, release) = (given.component.name(), block.release);
    let level = if block.evidence == Evidence::Unconfirmed { Level::Warning } else { Level::Error };
    let message = format!(
        "{program} {} is given the feature gate {} ({}), which is added only in {release}. It exits on a gate that it does not know.",
        runner.span.own, gate.name, gate.place
    );
    let finding = Finding::new(&RULE, level, gate.place.clone(), message)
        .fix(format!("remove the gate, or raise the version to {release} with it"))
        .ending_at(release, runner.span);
    runner.report(finding, &Named::gate(gate, program));
}
