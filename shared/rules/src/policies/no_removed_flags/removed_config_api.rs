//! The rule `removed-config-api`.

use super::given::Given;
use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::Class;
use crate::finding::Rule;
use crate::node::Component::{ApiServer, Scheduler};
use crate::node::NodeConfig;

pub(super) static RULE: Rule = Rule {
    id: "removed-config-api",
    summary: "The scheduler's configuration, or the audit policy, is in an API version that is no longer read.",
    why: "The component exits on a file that it cannot decode. An error from the release that removes the version, and a warning before it.",
    fix: "rewrite the file as v1",
};

const WORDING: Wording<'_> =
    Wording { rule: &RULE, around: ["the API ", ""], consequence: "does not read that version" };

pub(super) fn check(runner: &Runner<'_>, given: &Given, node: &NodeConfig) {
    let flag = match given.component {
        Scheduler => "config",
        ApiServer => "audit-policy-file",
        _ => return,
    };
    // The flag names the file as the Pod mounts it, so only the last part of its path is compared.
    for name in given.in_force(flag).filter_map(|flag| flag.value.rsplit('/').next()) {
        for (path, file) in node
            .disk
            .iter()
            .filter(|(path, file)| !file.staged && path.rsplit('/').next() == Some(name))
        {
            file.text.report_gap(runner.cx, path);
            for document in file.text.documents_with(runner.cx, &["/v1beta", "/v1alpha"]) {
                let place = runner.cx.read(&document).key("apiVersion").place();
                runner.check(
                    Class::ConfigApi,
                    &Named::new(document.api_version(), given.component.name(), path, &place),
                    &WORDING,
                );
            }
        }
    }
}
