//! The rule `removed-runtime-config`.

use super::given::Given;
use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::Class;
use crate::finding::Rule;
use crate::node::Component;

pub(super) static RULE: Rule = Rule {
    id: "removed-runtime-config",
    summary: "The API server's --runtime-config names a group version that its release no longer has.",
    why: "The API server exits on a group version that is not registered, even one that is set to false. An error from the release that removes it, and a warning before it. A version that is registered and no longer served is not a finding.",
    fix: "take the group version out of --runtime-config",
};

const WORDING: Wording<'_> = Wording {
    rule: &RULE,
    around: ["--runtime-config for ", ""],
    consequence: "exits on that group version, whatever its value",
};

pub(super) fn check(runner: &Runner<'_>, given: &Given) {
    for list in given.named("runtime-config").filter(|_| given.component == Component::ApiServer) {
        for entry in list.value.split(',').filter_map(|entry| entry.trim().split('=').next()) {
            // An entry may go on to name one resource.
            let name = entry
                .match_indices('/')
                .nth(1)
                .and_then(|(at, _)| entry.get(..at))
                .unwrap_or(entry);
            runner.check(
                Class::GroupVersion,
                &Named { name, place: &list.place, ..Named::argument(list) },
                &WORDING,
            );
        }
    }
}
