//! The rule `removed-kubelet-setting`.

use super::given::Given;
use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::Class;
use crate::finding::Rule;
use crate::node::Embedded;

pub(super) static RULE: Rule = Rule {
    id: "removed-kubelet-setting",
    summary: "The kubelet's configuration has a field or a value that is refused, such as UnlimitedSwap or cgroupDriver.",
    why: "The kubelet exits on swapBehavior: UnlimitedSwap from 1.30, which is an error. That of 1.38 is announced to take the cgroup driver from the runtime alone, and to \
          exit when cgroupDriver is set without the gate LegacyCgroupDriverFallback. A warning \
          while that is only announced.",
    fix: "for swap, set LimitedSwap or NoSwap. For cgroupDriver, move the nodes to containerd 2 or CRI-O, which tell the kubelet their driver, and then remove the setting",
};

const WORDING: Wording<'_> =
    Wording { rule: &RULE, around: ["the setting ", ""], consequence: "exits when that is set" };

const SWAP_FIELD: &str = "memorySwap.swapBehavior";
const DRIVER_FIELD: &str = "cgroupDriver";
/// With this gate on, the kubelet is announced to go on accepting `cgroupDriver`.
const DRIVER_FALLBACK: &str = "LegacyCgroupDriverFallback";

/// `configs` are the kubelet's configuration documents.
pub(super) fn check(runner: &Runner<'_>, kubelet: &Given, configs: &[Embedded]) {
    let check = |named: Named<'_>| {
        if named.name != DRIVER_FIELD || kubelet.gate(DRIVER_FALLBACK) != Some(true) {
            runner.check(Class::KubeletField, &named, &WORDING);
        }
    };
    let swaps =
        configs.iter().rev().map(|config| (config, runner.cx.read(&config.object).at(SWAP_FIELD)));
    if let Some((config, field)) = swaps.into_iter().find(|(_, field)| field.is_set()) {
        let (name, place) =
            (format!("{SWAP_FIELD}={}", field.str().unwrap_or_default()), field.place());
        let named =
            Named { phase: config.phase, ..Named::new(&name, "kubelet", &config.file, &place) };
        runner.check(Class::KubeletValue, &named, &WORDING);
    }
    for flag in kubelet.arguments.iter().filter(|flag| flag.name == "cgroup-driver") {
        check(Named { name: DRIVER_FIELD, ..Named::argument(flag) });
    }
    for Embedded { object, file, phase, .. } in configs {
        let fields = runner.cx.read(object).entries();
        for (key, value) in fields.filter(|(_, value)| value.is_set() && value.value() != "") {
            check(Named { phase: *phase, ..Named::new(key, "kubelet", file, &value.place()) });
        }
    }
}
