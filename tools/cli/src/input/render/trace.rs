//! Finds, among the inputs of a build, where a rendered value was written.
//!
//! Neither kustomize nor helm says that, so values are compared.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use path_clean::PathClean;
use upgrade_guard_manifests::{Provenance, SourceLine, Variables, filled};
use upgrade_guard_rules::{Minor, Object, Path, Step};

use super::job::{Folder, Release};
use super::kustomize::Closure;
use super::site::{Site, scalar_text};
use crate::input::tree::File;

/// A shorter value is in too many others to say anything.
const SHORTEST_PART: usize = 4;

pub struct Trace {
    asker: Site,
    inputs: Inputs,
    values: Variables,
    /// The one that wins first.
    layers: OnceLock<Vec<Layer>>,
}

enum Inputs {
    Folder {
        closure: Closure,
        patches: Vec<Site>,
        variables: BTreeMap<String, Site>,
    },
    /// The values, the one that wins first, and the templates.
    Chart(Vec<Site>, Vec<Arc<File>>),
}

/// An object, a patch or an operation of one: what it is for, and its value for a path of that.
struct Layer {
    /// Empty where it does not say.
    kind: String,
    name: String,
    path: Path,
    value: Site,
    is_patch: bool,
}

impl Trace {
    pub fn of_folder(asker: &Site, folder: Folder, closure: Closure, values: Variables) -> Self {
        let inputs =
            Inputs::Folder { closure, patches: folder.patches, variables: folder.variables };
        Self { asker: asker.clone(), inputs, values, layers: OnceLock::new() }
    }

    pub fn of_chart(
        asker: &Site,
        release: Release,
        defaults: Vec<Site>,
        files: Vec<Arc<File>>,
    ) -> Self {
        let parameters = release.parameters.into_iter().rev().map(|parameter| parameter.value);
        let values = parameters.chain(release.values.into_iter().rev()).chain(defaults).collect();
        Self {
            asker: asker.clone(),
            inputs: Inputs::Chart(values, files),
            values: Variables::new(),
            layers: OnceLock::new(),
        }
    }

    fn in_layers(&self, layers: &[Layer], object: &Object, path: &Path) -> Vec<Site> {
        let wanted = object.at(path);
        let is_equal = |site: &Site| {
            site.value() == wanted
                || site.name().is_some_and(|text| filled(text, &self.values) == scalar_text(wanted))
        };
        let last_key =
            |path: &Path| path.steps().iter().rfind(|step| matches!(step, Step::Key(_))).cloned();
        let mut found = Vec::new();
        for layer in
            layers.iter().filter(|layer| layer.kind.is_empty() || layer.kind == object.kind())
        {
            let name = filled(&layer.name, &self.values);
            // A kustomization may add a prefix or a suffix, and a target may be a pattern.
            let is_named = object.name().contains(&*name)
                || (layer.is_patch && name.contains(['*', '|', '[', '+']));
            let closeness = if layer.is_patch || name == object.name() {
                usize::MAX
            } else {
                name.len() * usize::from(is_named)
            };
            let exact = path.below(&layer.path).map(|rest| layer.value.join(rest));
            // A patch may have moved the entries of a list.
            let moved = || {
                layer.value.scalars().into_iter().find(|it| {
                    is_equal(it)
                        && last_key(
                            &layer.path.join(it.path.below(&layer.value.path).unwrap_or_default()),
                        ) == last_key(path)
                })
            };
            let is_scalar = !wanted.is_array() && !wanted.is_object() && !wanted.is_null();
            let site = exact.filter(|it| {
                if is_scalar {
                    is_equal(it)
                } else {
                    !layer.is_patch || (it.is_set() && it.value() == wanted)
                }
            });
            let site = site.or_else(|| (is_scalar && is_named).then(moved)?);
            found.extend(
                site.filter(|_| is_named || !layer.is_patch).map(|site| (Reverse(closeness), site)),
            );
        }
        found.sort_by_key(|(closeness, _)| *closeness);
        found.into_iter().map(|(_, site)| site).collect()
    }
}

impl Provenance for Trace {
    fn lines(&self, object: &Object, path: &Path, line: Option<usize>) -> Vec<SourceLine> {
        let whole = scalar_text(object.at(path));
        let text =
            whole.lines().nth(line.unwrap_or(1).saturating_sub(1)).unwrap_or_default().trim();
        let sites = match &self.inputs {
            Inputs::Folder { closure, patches, variables } => {
                let layers = self.layers.get_or_init(|| layers(closure, patches));
                let written = self.in_layers(layers, object, path).into_iter();
                let mut sites: Vec<Site> =
                    written.flat_map(|site| with_variables(site, line, text, variables)).collect();
                // A generator's file, or one of its lines.
                let files = closure.files.values();
                sites.extend(
                    files
                        .clone()
                        .filter(|file| file.text() == whole)
                        .map(|file| Site::of_file(file).on_line(line)),
                );
                if sites.is_empty() && text.len() >= SHORTEST_PART {
                    sites.extend(files.flat_map(|file| {
                        lines_with(file, &|own| {
                            own.trim_end().trim_end_matches(['"', '\'']).ends_with(text)
                        })
                    }));
                }
                sites
            }
            Inputs::Chart(values, templates) => {
                let mut sites = in_values(values, object, text);
                let is_written = |own: &str| {
                    text.len() >= SHORTEST_PART
                        && own.contains(text)
                        && !own.trim_start().starts_with('#')
                };
                sites.extend(templates.iter().flat_map(|file| lines_with(file, &is_written)));
                sites
            }
        };
        sites.iter().flat_map(Site::lines).collect()
    }

    fn overlay(&self) -> Option<SourceLine> {
        let Inputs::Folder { closure, .. } = &self.inputs else { return None };
        closure.own().map(|file| file.line(1))
    }

    fn start(&self) -> SourceLine {
        self.asker.first_line()
    }
}

fn lines_with(file: &Arc<File>, test: &dyn Fn(&str) -> bool) -> Vec<Site> {
    let found = (1..).zip(file.text().lines()).filter(|(_, line)| test(line));
    found.map(|(number, _)| Site::of_file(file).on_line(Some(number))).collect()
}

/// The site, and each variable on its line. One goes first if it is most of the text, or a version.
fn with_variables(
    site: Site,
    line: Option<usize>,
    text: &str,
    variables: &BTreeMap<String, Site>,
) -> Vec<Site> {
    let written = site.text().lines().nth(line.unwrap_or(1).saturating_sub(1)).unwrap_or_default();
    let names = written
        .split("${")
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next());
    let used = names.filter_map(|name| variables.get(name)).cloned();
    let decides =
        |it: &Site| 2 * it.text().len() >= text.len() || Minor::from_value(it.value()).is_some();
    let (first, last): (Vec<Site>, Vec<Site>) = used.partition(decides);
    [first, vec![site.on_line(line)], last].concat()
}

/// The values that the text holds or is a part of. A longer one says more, and of equals the one
/// whose keys and neighbours name the object.
fn in_values(values: &[Site], object: &Object, text: &str) -> Vec<Site> {
    let simple = |text: &str| text.to_ascii_lowercase().replace(['-', '_'], "");
    let about = simple(&format!("{}{}", object.kind(), object.name()));
    let is_worker = !about.contains("controlplane") && !object.name().ends_with("-cp");
    let mut found = Vec::new();
    for (rank, layer) in values.iter().enumerate() {
        for site in layer.scalars().into_iter().filter(|site| !site.value().is_boolean()) {
            let own = scalar_text(site.value());
            let lines = (1..).zip(own.lines().map(str::trim));
            let best = lines
                .filter(|(_, own)| own.len() >= SHORTEST_PART && text.contains(own))
                .max_by_key(|(_, own)| own.len());
            // A name such as that of the cluster is in many values that it does not decide.
            let Some((line, part)) = best
                .filter(|(_, part)| 3 * part.len() >= text.len() || Minor::parse(part).is_some())
            else {
                continue;
            };
            let steps = site.path.below(&layer.path).unwrap_or_default();
            let words = (0..steps.len()).filter_map(|depth| match steps.get(depth)? {
                Step::Key(key) => Some(simple(key)),
                Step::Index(_) => layer.join(steps.get(..=depth)?).key("name").name().map(simple),
            });
            let affinity: i32 = words
                .map(|word| {
                    if word == "controlplane" && is_worker {
                        -1
                    } else {
                        i32::from(word.len() > 1 && about.contains(&word))
                    }
                })
                .sum();
            found.push((
                Reverse((part.trim_start_matches('v').len(), affinity)),
                rank,
                site.on_line(Some(line)),
            ));
        }
    }
    found.sort_by_key(|(likeness, rank, _)| (*likeness, *rank));
    found.into_iter().map(|(.., site)| site).collect()
}

fn layers(closure: &Closure, added: &[Site]) -> Vec<Layer> {
    let mut layers: Vec<Layer> = closure
        .resources
        .iter()
        .flat_map(|file| Site::of_file(file).documents())
        .map(|object| Layer {
            kind: object.object().kind().to_owned(),
            name: object.object().name().to_owned(),
            path: Path::default(),
            value: object,
            is_patch: false,
        })
        .collect();
    for (file, kustomization) in &closure.kustomizations {
        for entry in ["patchesStrategicMerge", "patches", "patchesJson6902"]
            .iter()
            .flat_map(|key| kustomization.key(key).items())
        {
            let text = [entry.key("path"), entry.key("patch")]
                .into_iter()
                .find(Site::is_set)
                .unwrap_or_else(|| entry.clone());
            let named = closure.files.get(&file.folder().join(text.text()).clean());
            layers.extend(of_patch(&entry, &named.map_or(text, Site::of_file)));
        }
    }
    layers.extend(added.iter().flat_map(|entry| of_patch(entry, &entry.key("patch"))));
    layers.reverse();
    layers
}

fn of_patch(entry: &Site, text: &Site) -> Vec<Layer> {
    let of_document = |document: Site| {
        let target = |key: &str, own: &str| {
            if entry.key("target").is_set() {
                entry.key("target").key(key).text().to_owned()
            } else {
                own.to_owned()
            }
        };
        let (kind, name) =
            (target("kind", document.object().kind()), target("name", document.object().name()));
        let operations = document
            .items()
            .into_iter()
            .map(|it| (Path::from_pointer(it.key("path").text()), it.key("value")));
        let parts: Vec<_> = operations
            .chain(document.value().is_object().then(|| (Path::default(), document.clone())))
            .collect();
        parts.into_iter().map(move |(path, value)| Layer {
            kind: kind.clone(),
            name: name.clone(),
            path,
            value,
            is_patch: true,
        })
    };
    text.documents().into_iter().flat_map(of_document).collect()
}
