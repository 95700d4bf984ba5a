//! The rule `removed-flag`.

use super::given::Given;
use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::{self, Class};
use crate::finding::{Edit, Rule};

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
        let (class, name) = (Class::Flag(given.component), &argument.name);
        let repair = || {
            (
                Edit::Remove(name.clone()),
                runner.has_reached(class, name) || flags::is_idle(name, runner.span.own),
            )
        };
        runner.check(
            class,
            &Named { repair: Some(&repair), ..Named::argument(argument) },
            &WORDING,
        );
    }
}
