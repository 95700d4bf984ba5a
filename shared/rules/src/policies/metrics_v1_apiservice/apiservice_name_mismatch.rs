//! The rule `apiservice-name-mismatch`.

use crate::facts::is_placeholder;
use crate::finding::{Context, Finding, Level, Rule};
use crate::object::Object;

pub(super) static RULE: Rule = Rule {
    id: "apiservice-name-mismatch",
    summary: "A metrics APIService is not named after its version and group.",
    why: "An error. The API server refuses it. Changing only spec.version of the v1beta1 object is the usual cause.",
    fix: "give each version its own APIService, named VERSION.GROUP",
};

/// The version that the APIService registers, provided that its name agrees with its spec.
pub(super) fn check<'a>(cx: &Context<'_>, api: &'a Object) -> Option<&'a str> {
    let root = cx.read(api);
    let [name, group, version] = ["metadata.name", "spec.group", "spec.version"].map(|keys| {
        let field = root.at(keys);
        if field.str().is_some_and(is_placeholder) {
            cx.unreadable(field.place(), "it is an unfilled placeholder");
            return None;
        }
        (field.value().is_string() || !field.is_set()).then(|| api.text(keys))
    });
    let (name, group, version) = (name?, group?, version?);
    let expected = format!("{version}.{group}");
    if name == expected {
        return Some(version);
    }
    let place = root.at("metadata.name").place();
    let message = format!(
        "An APIService with spec.version \"{version}\" and spec.group \"{group}\" must be named \"{expected}\" ({place}). The API server refuses any other name."
    );
    cx.report(Finding::new(&RULE, Level::Error, place, message).identified_by("", &expected));
    None
}
