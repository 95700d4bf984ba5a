//! References between objects, in the spellings of v1beta1 and v1beta2.

use std::fmt;

use super::providers::{BOOTSTRAPS, MACHINES, SINGLE_MACHINES, WORKLOADS};
use crate::finding::settings::{Setting, Shape};
use crate::finding::{Context, Field, Finding, Level, common};
use crate::object::{Kind, LookupError, Object, Place, group_of, write_name};

/// `imageFields`.
pub static IMAGE_FIELDS: Setting = Setting {
    key: "imageFields",
    shape: Shape::Fields,
    description: "The image field of machine templates that are not built in: group/version/Kind to a path such as spec.template.spec.image. In a cluster the kind also has to be in contextAwareResources.",
};

/// What to do about a control plane or a bootstrap config that no row describes.
pub(crate) const OTHER_PROVIDER: &str = "correct the kind if it is misspelt. For another provider, check its version, flags and static Pods by hand, and then waive this rule";

/// What a field points at.
#[derive(Clone, Debug)]
pub struct Reference {
    /// The API group.
    pub group: String,
    /// The API version, in the spellings that name one; else empty.
    pub version: String,
    /// The kind.
    pub kind: String,
    /// The namespace: that of the referring object, unless the reference names one.
    pub namespace: String,
    /// The name.
    pub name: String,
    /// The referring field.
    pub place: Place,
}

impl Reference {
    /// Reads a reference, if the field is set.
    pub fn read(field: &Field<'_>) -> Option<Self> {
        let text = |key: &str| field.key(key).scalar().unwrap_or_default();
        field.is_set().then(|| Self {
            group: field
                .key("apiGroup")
                .str()
                .or_else(|| field.key("apiVersion").str().map(group_of))
                .unwrap_or_default()
                .to_owned(),
            version: text("apiVersion").rsplit('/').next().unwrap_or_default().to_owned(),
            kind: text("kind"),
            namespace: field
                .key("namespace")
                .name()
                .unwrap_or(field.object().namespace())
                .to_owned(),
            name: text("name"),
            place: field.place(),
        })
    }

    /// Whether it points at `object`.
    pub fn names(&self, object: &Object) -> bool {
        self.name == object.name()
            && self.kind == object.kind()
            && self.group == object.group()
            && object.is_in(&self.namespace)
    }

    /// Looks it up, and reports nothing. `None` when its kind is unknown.
    pub fn find(&self, cx: &Context<'_>) -> Option<Result<Object, LookupError>> {
        let get = |kind: &Kind<'_>| cx.get(kind, &self.namespace, &self.name);
        let workloads = WORKLOADS.iter().flat_map(|row| [Some(row.kind), row.template]).flatten();
        let mut known = workloads.chain(BOOTSTRAPS.iter().map(|row| row.kind)).chain(
            MACHINES
                .iter()
                .chain(SINGLE_MACHINES.iter().filter(|_| self.kind.ends_with("Machine")))
                .map(|row| row.kind),
        );
        if let Some(kind) = known.find(|kind| kind.kind == self.kind && kind.group == self.group) {
            // A class's patches are written for the shape of the version that it names.
            let (named, others): (Vec<&str>, Vec<&str>) =
                kind.versions.iter().partition(|version| **version == self.version);
            return Some(get(&Kind { versions: &[named, others].concat(), ..kind }));
        }
        let (version, _) = declared_image_field(cx, &self.group, &self.kind)?;
        Some(get(&Kind::namespaced(&self.group, &[version], &self.kind)))
    }

    /// Looks it up. If that fails, says so in an `unverified` finding.
    pub fn follow(&self, cx: &Context<'_>) -> Option<Object> {
        match self.find(cx) {
            Some(Ok(object)) => return Some(object),
            Some(Err(error)) => cx.unresolved(self.place.clone(), &self.to_string(), error),
            None if self.group.contains('/') => {
                cx.unreadable(self.place.clone(), "apiGroup takes a group without a version")
            }
            None => {
                let message = format!(
                    "{self} ({}) was not checked: its kind, in group \"{}\", is not one that these rules know.",
                    self.place, self.group
                );
                let fix = match self.group.split('.').next() {
                    Some("controlplane" | "bootstrap") => OTHER_PROVIDER,
                    _ => {
                        "correct the reference; for another provider's machine template, name its image field in the setting imageFields"
                    }
                };
                let finding = Finding::new(
                    &common::UNRESOLVED,
                    Level::Unverified,
                    self.place.clone(),
                    message,
                );
                cx.report(finding.fix(fix).identified_by("", &self.kind));
            }
        }
        None
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(
            f,
            if self.kind.is_empty() { "An object of no kind" } else { &self.kind },
            &self.namespace,
            &self.name,
        )
    }
}

/// The API version and the image field that the setting `imageFields` gives a kind.
pub(crate) fn declared_image_field<'a>(
    cx: &Context<'a>,
    group: &str,
    kind: &str,
) -> Option<(&'a str, &'a str)> {
    cx.settings.entries(&IMAGE_FIELDS).find_map(|(key, path)| {
        let (api_version, declared) = key.rsplit_once('/')?;
        let (declared_group, version) = api_version.split_once('/')?;
        (declared == kind && declared_group == group).then_some((version, path))
    })
}
