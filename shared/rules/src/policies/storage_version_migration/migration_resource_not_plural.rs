//! The rule `migration-resource-not-plural`.

use super::CRD;
use super::migration_resource_aggregated::{self, METRICS_GROUPS};
use crate::facts::is_placeholder;
use crate::finding::{Context, Finding, Level, Rule};
use crate::object::{LookupError, Object, Place};

pub(super) static RULE: Rule = Rule {
    id: "migration-resource-not-plural",
    summary: "A migration's spec.resource.resource is not the plural name of a resource.",
    why: "An error. The migrator finds no such resource, and nothing is rewritten. A warning where the name only looks singular and its CRD is not at hand.",
    fix: "use the lower-case plural that kubectl api-resources shows, with the group in spec.resource.group",
};

pub(super) fn check(cx: &Context<'_>, migration: &Object) {
    let spec = cx.read(migration).at("spec.resource");
    let (group_field, field) = (spec.key("group"), spec.key("resource"));
    let (group, resource) =
        (group_field.str().unwrap_or_default(), field.str().unwrap_or_default());
    let place = field.place();
    if is_placeholder(group) || is_placeholder(resource) {
        return cx.unreadable(spec.place(), "it holds an unfilled placeholder");
    }
    if field.is_set() && !field.value().is_string() {
        return;
    }
    if METRICS_GROUPS.contains(&group) {
        return migration_resource_aggregated::report(cx, group_field.place(), group);
    }
    let well_spelt = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    if resource.is_empty() || !resource.bytes().all(well_spelt) {
        return cx.report(not_plural(place, resource, Level::Error));
    }
    if !group.contains('.') {
        return check_built_in(cx, place, resource);
    }
    let Err(error) = cx.get(&CRD, "", &format!("{resource}.{group}")) else { return };
    if error == LookupError::Missing {
        if let Some(plural) = plural_among_crds(cx, resource, group) {
            return cx.report(
                not_plural(place, resource, Level::Error).fix(format!("write \"{plural}\"")),
            );
        }
        if migration_resource_aggregated::is_aggregated(cx, group) {
            return migration_resource_aggregated::report(cx, group_field.place(), group);
        }
    }
    if group.ends_with(".k8s.io") {
        check_built_in(cx, place, resource);
    } else if looks_singular(resource) {
        cx.report(not_plural(place, resource, Level::Warning));
    } else {
        cx.unresolved(place, &format!("{} {resource}.{group}", CRD.kind), error);
    }
}

fn check_built_in(cx: &Context<'_>, place: Place, resource: &str) {
    if looks_singular(resource) {
        cx.report(not_plural(place, resource, Level::Error));
    }
}

/// Every plural of Kubernetes itself ends in one s. A CRD may choose any.
fn looks_singular(resource: &str) -> bool {
    !resource.ends_with('s') || resource.ends_with("ss")
}

/// Asks for the few likely names, since listing CRDs would make the engine hold every schema.
fn plural_among_crds(cx: &Context<'_>, singular: &str, group: &str) -> Option<String> {
    let with_ies = singular.strip_suffix('y').map(|stem| format!("{stem}ies"));
    let mut plurals = [format!("{singular}s"), format!("{singular}es")].into_iter().chain(with_ies);
    plurals.find(|plural| cx.get(&CRD, "", &format!("{plural}.{group}")).is_ok())
}

fn not_plural(place: Place, resource: &str, level: Level) -> Finding {
    let verb = if level == Level::Error { "is not" } else { "does not look like" };
    let message = format!(
        "\"{resource}\" ({place}) {verb} the plural name of a resource, so the migration would find nothing to rewrite."
    );
    Finding::new(&RULE, level, place, message).identified_by("", resource)
}
