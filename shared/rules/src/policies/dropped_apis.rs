//! Objects in an API version that a release does not serve. Only the upgrade plan asks.

use crate::facts::apis::{DROPPED, Dropped};
use crate::facts::{Minor, Span};
use crate::finding::{Finding, Level, Rule};
use crate::object::{Kind, Object, Path, Place};

/// Stands for the policy in these findings.
pub const NAME: &str = "api-versions";

static RULE: Rule = Rule {
    id: "dropped-api-version",
    summary: "An object uses a built-in API version that the target release does not serve.",
    why: "An error from the release that drops the version: the manifest no longer applies.",
    fix: "rewrite it at a version that is served, or delete it",
};

/// The kinds whose stored objects are stranded on the way to `target`, and so are worth listing in a
/// cluster. Those with a successor are converted by the API server, and only their manifests suffer.
pub fn stranded_kinds(target: Minor) -> impl Iterator<Item = Kind<'static>> {
    let rows = DROPPED
        .iter()
        .filter(move |Dropped(release, .., successor)| *release <= target && successor.is_none());
    rows.flat_map(|Dropped(_, group, version, kinds, _)| {
        kinds.iter().map(|kind| Kind::cluster_wide(group, *version, kind))
    })
}

/// An error, if `target` no longer serves the object's API version.
pub fn review(object: &Object, target: Minor) -> Option<Finding> {
    let (_, written) = object.api_version().split_once('/')?;
    let Dropped(release, .., successor) =
        DROPPED.iter().find(|Dropped(release, group, [version], kinds, _)| {
            *release <= target
                && *version == written
                && *group == object.group()
                && kinds.contains(&object.kind())
        })?;
    let release = *release;
    let message = format!(
        "{object} is {}, which API servers from {release} do not serve.",
        object.api_version()
    );
    let fix = match successor {
        Some(successor) => format!("rewrite it as {successor}"),
        None => format!("delete it before the control plane reaches {release}"),
    };
    let place = Place::new(object, Path::dotted("apiVersion"));
    let finding = Finding::new(&RULE, Level::Error, place, message).fix(fix).workload(object);
    Some(finding.breaking_at(release, Span::new(Some(target), None)).of_policy(NAME))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn breaks_at(api_version: &str, kind: &str, target: u16) -> Option<Minor> {
        review(&Object::new(json!({"apiVersion": api_version, "kind": kind})), Minor(target))?
            .breaks_at
    }

    #[test]
    fn a_version_is_dropped_for_its_own_kinds_from_its_own_release() {
        assert_eq!(breaks_at("scheduling.k8s.io/v1alpha2", "PodGroup", 36), None);
        assert_eq!(breaks_at("scheduling.k8s.io/v1alpha2", "PodGroup", 37), Some(Minor(37)));
        assert_eq!(breaks_at("scheduling.k8s.io/v1beta1", "PriorityClass", 37), Some(Minor(22)));
        assert_eq!(breaks_at("scheduling.k8s.io/v1beta1", "PodGroup", 37), None);
    }
}
