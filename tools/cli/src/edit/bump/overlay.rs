//! Changes a value for one overlay alone, by a patch in its kustomization.

use serde_json::Value;
use upgrade_guard_manifests::{SourceLine, edit};
use upgrade_guard_rules::{Place, yaml};

use super::wants::Want;
use crate::edit::difference::pointer;
use crate::edit::draft::{Change, Draft, Editor};

pub fn replace(editor: &Editor<'_>, draft: &Draft, want: &Want) -> Option<Change> {
    let old = want.place.object.at(&want.place.path).as_str()?;
    let line = SourceLine::new("", &old.into(), want.place.line.unwrap_or(1));
    let splice = edit::proposals(&line, &want.edit()).into_iter().next()?;
    let new = String::from_utf8(edit::apply(old.as_bytes(), &[splice])?).ok()?;
    set(editor, draft, &[&want.place], &|_| new.clone())
}

/// Sets fields of one build's objects. `value` is given each as it is before the overlay's prefix and suffix.
pub fn set(
    editor: &Editor<'_>,
    draft: &Draft,
    places: &[&Place],
    value: &dyn Fn(&str) -> String,
) -> Option<Change> {
    let file = draft
        .input
        .provenance(&places.first()?.object)?
        .overlay()
        .filter(|line| editor.may_edit(&line.file))?;
    let kustomization = yaml::load(&file.source).ok()?.into_iter().next()?.value;
    let [prefix, suffix] = ["namePrefix", "nameSuffix"]
        .map(|key| kustomization.get(key).and_then(Value::as_str).unwrap_or_default());
    let bare = |name: &'_ str| {
        let name = name.strip_prefix(prefix).unwrap_or(name);
        name.strip_suffix(suffix).unwrap_or(name).to_owned()
    };
    let entry = |Place { object, path, .. }: &Place| {
        let [name, value] =
            [bare(object.name()), value(&bare(object.at(path).as_str().unwrap_or_default()))]
                .map(Value::from);
        let (kind, path) = (object.kind(), pointer(path));
        format!(
            "target:\n  kind: {kind}\n  name: {name}\npatch: |-\n  - op: replace\n    path: {path}\n    value: {value}"
        )
    };
    let splice = edit::append(
        &file.source,
        "patches",
        &places.iter().map(|place| entry(place)).collect::<Vec<_>>(),
    )?;
    Some((file.file, splice))
}
