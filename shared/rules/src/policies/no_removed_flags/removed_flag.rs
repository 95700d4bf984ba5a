//! The rule `removed-flag`.

use super::given::Given;
use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::Class;
use crate::finding::Rule;

pub(super) static RULE: Rule = Rule {
    id: "removed-flag",
    summary: "A component is given a command-line flag that its release no longer has.",
    why: "An unknown flag makes the kubelet, API server, controller manager or scheduler exit at \
          once, so a new machine never joins. An error from the release that removes the flag, and \
          a warning before it.",
    fix: "remove the flag",
};

const WORDING: Wording<'_> =
    Wording { rule: &RULE, around: ["the flag --", ""], consequence: "exits on that flag" };

pub(super) fn check(runner: &Runner<'_>, given: &Given) {
    for argument in &given.arguments {
        runner.check(Class::Flag(given.component), &Named::argument(argument), &WORDING);
    }
}
