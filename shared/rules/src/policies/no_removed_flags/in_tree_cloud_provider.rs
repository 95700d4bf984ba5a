//! The rule `in-tree-cloud-provider`.

use super::given::Given;
use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::{self, Class};
use crate::finding::Rule;
use crate::node::Component::{ControllerManager, Kubelet};

pub(super) static RULE: Rule = Rule {
    id: "in-tree-cloud-provider",
    summary: "The kubelet or the controller manager names a cloud provider that is no longer built in.",
    why: "It exits on any provider but `external`. An error from 1.26 for openstack, from 1.27 for aws, and from 1.29 for the others. With the gate DisableCloudProviders off, azure and vsphere last until 1.29 and gce until 1.30.",
    fix: "set cloud-provider to external, and run that cloud's own controller manager",
};

const WORDING: Wording<'_> = Wording {
    rule: &RULE,
    around: ["the cloud provider ", ""],
    consequence: "exits on that provider",
};

pub(super) fn check(runner: &Runner<'_>, given: &Given) {
    for flag in given
        .in_force("cloud-provider")
        .filter(|_| [Kubelet, ControllerManager].contains(&given.component))
    {
        let is_gated = given.gate("DisableCloudProviders") != Some(false)
            && flags::find(Class::GatedCloudProvider, &flag.value).is_some();
        let class = if is_gated { Class::GatedCloudProvider } else { Class::CloudProvider };
        runner.check(
            class,
            &Named { name: &flag.value, place: &flag.place, ..Named::argument(flag) },
            &WORDING,
        );
    }
}
