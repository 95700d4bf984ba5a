//! The Applications that an ApplicationSet makes from a list or from the repository's own files.

use std::path::Path;

use serde_json::{Map, Value, json};
use upgrade_guard_rules::{glob, gotemplate};

use super::job::{Gap, Job, Source};
use super::neighbours::Neighbours;
use super::site::{Site, scalar_text};
use super::{argo, signs};

const BY_ARGO_CD: &str = "check what `argocd appset generate` prints";

/// The Applications of one matrix.
const MOST_PAIRS: usize = 10_000;

pub fn application_set(set: &Site, near: &Neighbours<'_>) -> Vec<Job> {
    let (template, is_go) = (set.at("spec.template"), set.at("spec.goTemplate").value() == true);
    let mut jobs = Vec::new();
    for generator in set.at("spec.generators").items() {
        let filled = parameters(&generator, near, is_go).and_then(|all| {
            all.iter()
                .map(|(site, values)| Some(site.deriving(fill(template.value(), values, is_go)?)))
                .collect::<Option<Vec<_>>>()
        });
        for application in filled.iter().flatten() {
            let what = format!(
                "Application {} of {}",
                application.at("metadata.name").text(),
                set.object()
            );
            for mut job in argo::application(application, near) {
                if set.at("spec.templatePatch").is_set() {
                    let gap = Gap::new("its templatePatch was not applied", BY_ARGO_CD);
                    job.gaps.push(Gap { unread: set.key("spec").value().to_string(), ..gap });
                }
                jobs.push(Job { what: what.clone(), ..job });
            }
        }
        let is_cluster = || {
            let sources =
                template.at("spec.sources").items().into_iter().chain([template.at("spec.source")]);
            // A source that it gives no settings is judged as it stands.
            sources.into_iter().any(|it| {
                let has_settings =
                    ["helm", "kustomize", "plugin"].iter().any(|key| it.key(key).is_set());
                ["path", "chart"].iter().any(|key| signs::names_cluster(it.key(key).text()))
                    || (has_settings && near.may_hold_cluster(it.key("path").text()))
            })
        };
        if filled.is_none() && is_cluster() {
            let gap = Gap::new("only Argo CD can work out its generator", BY_ARGO_CD);
            jobs.push(Job::new(set, Source::Absent(gap), Vec::new()));
        }
    }
    jobs
}

/// Each set of parameters, with where it is written. `None` for a generator that needs more than the repository.
fn parameters(generator: &Site, near: &Neighbours<'_>, is_go: bool) -> Option<Vec<(Site, Value)>> {
    if let [first, second] = generator.at("matrix.generators").items().as_slice() {
        let mut all = Vec::new();
        for (site, outer) in parameters(first, near, is_go)? {
            let second = second.deriving(fill(second.value(), &outer, is_go)?);
            for (_, inner) in parameters(&second, near, is_go)? {
                let both = [&inner, &outer].into_iter().filter_map(Value::as_object).flatten();
                all.push((site.clone(), both.map(|(key, it)| (key.clone(), it.clone())).collect()));
            }
            if all.len() > MOST_PAIRS {
                return None;
            }
        }
        return Some(all);
    }
    if generator.key("list").is_set() {
        return Some(
            generator
                .at("list.elements")
                .items()
                .into_iter()
                .map(|it| (it.clone(), it.value().clone()))
                .collect(),
        );
    }
    let git = Some(generator.key("git")).filter(Site::is_set)?;
    let mut all = Vec::new();
    for (list, is_file) in [("files", true), ("directories", false)] {
        let (excluded, wanted): (Vec<_>, Vec<_>) =
            git.key(list).items().into_iter().partition(|it| it.key("exclude").value() == true);
        for pattern in wanted.iter().map(|entry| entry.key("path")) {
            let start: Vec<&str> =
                pattern.text().split('/').take_while(|part| !part.contains('*')).collect();
            let (start, found) = (start.join("/"), near.path(&start.join("/"))?);
            let files = near.tree.walk(&found, |_| true);
            let mut paths: Vec<&Path> = files
                .iter()
                .flat_map(|file| {
                    file.ancestors().skip(usize::from(!is_file)).take(if is_file {
                        1
                    } else {
                        usize::MAX
                    })
                })
                .collect();
            paths.sort_unstable();
            paths.dedup();
            for path in paths {
                let Ok(inside) = path.strip_prefix(&found) else { continue };
                let name = Path::new(&start)
                    .join(inside)
                    .to_string_lossy()
                    .trim_end_matches('/')
                    .to_owned();
                // In a pattern for folders, a star stands for one part of a path.
                let matches = |pattern: &str| {
                    glob::matches(pattern, &name)
                        && (is_file || pattern.split('/').count() == name.split('/').count())
                };
                if matches(pattern.text())
                    && !excluded.iter().any(|it| matches(it.key("path").text()))
                {
                    let content = near
                        .tree
                        .file(path)
                        .and_then(|file| Site::of_file(&file).documents().into_iter().next());
                    let content = content.unwrap_or_else(|| pattern.clone());
                    let entries =
                        if content.value().is_array() { content.items() } else { vec![content] };
                    for entry in entries {
                        let values = with_path(entry.value().as_object(), &name, is_file);
                        all.push((entry, values));
                    }
                }
            }
        }
    }
    Some(all)
}

fn with_path(content: Option<&Map<String, Value>>, name: &str, is_file: bool) -> Value {
    let (folder, file) =
        if is_file { name.rsplit_once('/').unwrap_or((".", name)) } else { (name, "") };
    let (segments, base): (Vec<&str>, _) =
        (folder.split('/').collect(), folder.rsplit('/').next().unwrap_or_default());
    let normalized = |name: &str| {
        name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-")
    };
    let mut values = content.cloned().unwrap_or_default();
    let path = json!({"path": folder, "segments": segments, "basename": base, "basenameNormalized": normalized(base), "filename": file, "filenameNormalized": normalized(file)});
    values.insert("path".to_owned(), path);
    values.into()
}

fn fill(template: &Value, values: &Value, is_go: bool) -> Option<Value> {
    Some(match template {
        Value::String(text) if is_go => gotemplate::render(text, values).ok()?.into(),
        Value::String(text) => fill_names(text, values).into(),
        Value::Array(items) => {
            items.iter().map(|item| fill(item, values, is_go)).collect::<Option<_>>()?
        }
        Value::Object(map) => map
            .iter()
            .map(|(key, it)| Some((key.clone(), fill(it, values, is_go)?)))
            .collect::<Option<_>>()?,
        other => other.clone(),
    })
}

/// The older syntax: `{{name}}`, `{{path}}` and `{{path[1]}}`.
fn fill_names(text: &str, values: &Value) -> String {
    let value = |name: &str| {
        let pointer = format!(
            "/{}",
            name.trim().replace("path[", "path.segments.").replace(']', "").replace('.', "/")
        );
        values.pointer(&pointer).map(|value| scalar_text(value.get("path").unwrap_or(value)))
    };
    let mut pieces = text.split("{{");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        match piece.split_once("}}").and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) => text + &value + rest,
            None => text + "{{" + piece,
        }
    })
}
