//! The rule `git-repo-volume`.

use serde_json::Value;

use crate::facts::Span;
use crate::facts::releases::{GIT_REPO_LOCKED, GIT_REPO_OFF};
use crate::finding::{Field, Finding, Level, Rule};
use crate::object::{dig, entries, text};

pub(super) static RULE: Rule = Rule {
    id: "git-repo-volume",
    summary: "A Pod or a Pod template has a gitRepo volume.",
    why: "The API server still takes it, but from 1.33 the kubelet refuses to start such a Pod. The gate GitRepoVolumeDriver puts that off until 1.36. An error from 1.33, and a warning before it.",
    fix: "clone the repository into an emptyDir with an init container",
};

/// Where each built-in kind keeps a Pod's volumes.
fn volumes_of(manifest: &Value) -> Option<&'static str> {
    let is_built_in = ["v1", "apps/v1", "batch/v1"].contains(&text(manifest, "apiVersion"));
    is_built_in.then_some(match text(manifest, "kind") {
        "Pod" => "spec.volumes",
        "CronJob" => "spec.jobTemplate.spec.template.spec.volumes",
        _ => "spec.template.spec.volumes",
    })
}

pub(super) fn has_one(manifest: &Value) -> bool {
    volumes_of(manifest).is_some_and(|path| {
        entries(dig(manifest, path)).any(|volume| !dig(volume, "gitRepo").is_null())
    })
}

pub(super) fn check(manifest: &Field<'_>, lead: &str, span: Span) -> Option<Finding> {
    let volumes =
        manifest.at(volumes_of(manifest.value()).filter(|_| has_one(manifest.value()))?).items();
    let place = volumes.map(|volume| volume.key("gitRepo")).find(Field::is_set)?.place();
    let what = if lead.is_empty() {
        format!("{} has", manifest.object())
    } else {
        format!("{lead} a {} with", text(manifest.value(), "kind"))
    };
    let message = format!(
        "{what} a gitRepo volume ({place}). Kubelets from {GIT_REPO_OFF} do not start such a Pod, and from {GIT_REPO_LOCKED} no gate changes that."
    );
    Some(
        Finding::new(&RULE, Level::Error, place, message)
            .identified_by(text(manifest.value(), "metadata.name"), "")
            .breaking_at(GIT_REPO_OFF, span),
    )
}
