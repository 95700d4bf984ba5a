//! The rule `removed-kubeadm-gate`.

use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::Class;
use crate::finding::{Edit, Field, Rule};
use crate::node::{Gate, Phase};

pub(super) static RULE: Rule = Rule {
    id: "removed-kubeadm-gate",
    summary: "kubeadm's configuration names one of kubeadm's own gates that has been removed.",
    why: "kubeadm refuses the whole configuration, so no control plane machine is set up. An error \
          from the release that removes the gate, and a warning before it.",
    fix: "remove the gate",
};

const WORDING: Wording<'_> =
    Wording { rule: &RULE, around: ["the feature gate ", ""], consequence: "refuses that gate" };

/// The gates of a ClusterConfiguration are kubeadm's, and not the components'.
pub(super) fn check(
    runner: &Runner<'_>,
    configuration: &Field<'_>,
    file: &str,
    spared: Option<&'static str>,
) {
    for gate in Gate::of_config(configuration, file, Phase::Always) {
        let repair = || {
            (
                Edit::RemoveGate(gate.name.clone()),
                runner.has_reached(Class::KubeadmGate, &gate.name),
            )
        };
        runner.check(
            Class::KubeadmGate,
            &Named { spared, repair: Some(&repair), ..Named::gate(&gate, "kubeadm") },
            &WORDING,
        );
    }
}
