//! The rule `removed-admission-plugin`.

use super::given::Given;
use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::Class;
use crate::finding::Rule;
use crate::node::Component;

pub(super) static RULE: Rule = Rule {
    id: "removed-admission-plugin",
    summary: "The API server is told to enable or disable an admission plugin that it no longer has.",
    why: "The API server exits on an unknown plugin in either list. An error from the release that \
          removes the plugin, and a warning before it.",
    fix: "take the plugin out of the list",
};

const WORDING: Wording<'_> = Wording {
    rule: &RULE,
    around: ["the admission plugin ", ""],
    consequence: "exits on that plugin",
};

const LISTS: [&str; 2] = ["enable-admission-plugins", "disable-admission-plugins"];

pub(super) fn check(runner: &Runner<'_>, given: &Given) {
    let arguments = given.arguments.iter().filter(|_| given.component == Component::ApiServer);
    for list in arguments.filter(|argument| LISTS.contains(&argument.name.as_str())) {
        for name in list.value.split(',').map(str::trim) {
            let named = Named { name, place: &list.place, ..Named::argument(list) };
            runner.check(Class::Plugin, &named, &WORDING);
        }
    }
}
