//! The files that a kustomization needs, and its build.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use upgrade_guard_rules::Step;

use super::job::{Folder, Gap};
use super::programs::{Program, Programs, Stage};
use super::site::Site;
use crate::input::files::has_manifest_extension;
use crate::input::tree::{File, Tree};

const NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// Lists of files or folders.
const INCLUDES: [&str; 3] = ["resources", "bases", "components"];

/// Lists of configurations, which may name files in turn.
const PLUGINS: [&str; 3] = ["generators", "transformers", "validators"];

/// The other keys under which kustomize or a built-in plugin loads a file, or downloads one.
const LOADS: [&str; 9] = [
    "path",
    "paths",
    "files",
    "envs",
    "env",
    "crds",
    "configurations",
    "patchesStrategicMerge",
    "targetFilePath",
];

/// All that a build reads.
#[derive(Default)]
pub struct Closure {
    pub files: BTreeMap<PathBuf, Arc<File>>,
    /// Each comes after those that it includes.
    pub kustomizations: Vec<(Arc<File>, Site)>,
    own: Option<usize>,
    /// The files of objects. In a folder of plain manifests, also the kustomizations below it.
    pub resources: Vec<Arc<File>>,
    /// The entries of [`INCLUDES`] that would be downloaded.
    remote: BTreeSet<String>,
    /// Any other entry that would be.
    download: Option<String>,
    /// What to list where the folder has no kustomization.
    generated: Option<Vec<String>>,
}

pub fn is_kustomization(path: &Path) -> bool {
    NAMES.iter().any(|name| path.ends_with(name))
}

fn kustomization_in(folder: &Path) -> Option<PathBuf> {
    NAMES.iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

pub fn has_kustomization(folder: &Path) -> bool {
    kustomization_in(folder).is_some()
}

fn is_remote(entry: &str) -> bool {
    let host = entry.split(['/', ':']).next().unwrap_or_default().to_ascii_lowercase();
    entry.contains("://")
        || host.contains('@')
        || host == "github.com"
        || entry.starts_with("git::")
}

impl Closure {
    pub fn of(tree: &Tree, folder: &Folder) -> Self {
        let mut closure = Self::default();
        if has_kustomization(&folder.path) {
            closure.include(tree, &folder.path);
            closure.own = closure.kustomizations.len().checked_sub(1);
        } else {
            let entries = plain_entries(tree, &folder.path, folder.is_recursive);
            entries.iter().for_each(|path| closure.include(tree, path));
            let relative = entries.iter().filter_map(|path| path.strip_prefix(&folder.path).ok());
            closure.generated =
                Some(relative.map(|path| format!("./{}", path.display())).collect());
        }
        let added =
            folder.additions.get("components").and_then(Value::as_array).into_iter().flatten();
        added
            .filter_map(Value::as_str)
            .for_each(|entry| closure.include_entry(tree, &folder.path, entry));
        folder.patches.iter().for_each(|patch| closure.load_named(tree, &folder.path, patch));
        closure
    }

    /// Whether kustomize would do more than join the files.
    pub fn needs_program(&self, folder: &Folder) -> bool {
        !self.kustomizations.is_empty() || !folder.additions.is_empty()
    }

    /// The folder's own kustomization.
    pub fn own(&self) -> Option<&File> {
        self.own.and_then(|at| self.kustomizations.get(at)).map(|(file, _)| &**file)
    }

    pub fn has_download(&self) -> bool {
        !self.remote.is_empty() || self.download.is_some()
    }

    pub fn gaps(&self, programs: &Programs) -> Vec<Gap> {
        let skipped = self.remote.iter().chain(&self.download).filter(|_| !programs.may_fetch);
        skipped.map(|entry| not_fetched(entry)).collect()
    }

    fn add(&mut self, tree: &Tree, path: &Path) -> Option<Arc<File>> {
        let file = tree.file(path).filter(|_| !self.files.contains_key(path))?;
        self.files.insert(path.to_owned(), file.clone());
        Some(file)
    }

    fn include_entry(&mut self, tree: &Tree, folder: &Path, entry: &str) {
        if is_remote(entry) {
            self.remote.insert(entry.to_owned());
        } else if let Some(path) = tree.follow(folder, entry) {
            self.include(tree, &path);
        }
    }

    fn include(&mut self, tree: &Tree, path: &Path) {
        let Some(kustomization) = kustomization_in(path) else {
            let file = self.add(tree, path);
            return self.resources.extend(file);
        };
        let Some(file) = self.add(tree, &kustomization) else { return };
        let text = Site::of_file(&file);
        let document =
            text.documents().into_iter().next().unwrap_or_else(|| text.deriving(Value::Null));
        for entry in INCLUDES.iter().flat_map(|key| document.key(key).items()) {
            self.include_entry(tree, path, entry.text());
        }
        for entry in PLUGINS.iter().flat_map(|key| document.key(key).items()) {
            let first = self.resources.len();
            if entry.text().contains('\n') {
                entry.documents().iter().for_each(|inline| self.load_named(tree, path, inline));
            } else {
                self.include_entry(tree, path, entry.text());
            }
            for file in self.resources.split_off(first) {
                Site::of_file(&file)
                    .documents()
                    .iter()
                    .for_each(|plugin| self.load_named(tree, path, plugin));
            }
        }
        self.load_named(tree, path, &document);
        self.kustomizations.push((file, document));
    }

    fn load_named(&mut self, tree: &Tree, folder: &Path, document: &Site) {
        for scalar in document.scalars() {
            let key = scalar
                .path
                .steps()
                .iter()
                .rev()
                .find_map(|step| if let Step::Key(key) = step { Some(key) } else { None });
            if !key.is_some_and(|key| LOADS.contains(&key.as_str())) || scalar.text().contains('\n')
            {
                continue;
            }
            // A generator's file may be written as KEY=PATH.
            for entry in [Some(scalar.text()), scalar.text().split_once('=').map(|(_, path)| path)]
                .into_iter()
                .flatten()
            {
                if entry.contains("://") {
                    self.download = Some(entry.to_owned());
                } else if let Some(path) = tree.follow(folder, entry) {
                    self.add(tree, &path);
                }
            }
        }
    }

    /// The objects, as YAML.
    pub fn build(&self, folder: &Folder, programs: &Programs) -> Result<String, Gap> {
        if !self.needs_program(folder) {
            return Ok(self.resources.iter().flat_map(|file| ["\n---\n", file.text()]).collect());
        }
        if let Some(entry) = self.download.as_ref().filter(|_| !programs.may_fetch) {
            return Err(not_fetched(entry));
        }
        let holds_all = |top: &&Path| self.files.keys().all(|path| path.starts_with(top));
        let top = folder.path.ancestors().find(holds_all).unwrap_or(Path::new("/"));
        let relative = |path: &Path| Path::new(".").join(path.strip_prefix(top).unwrap_or(path));
        let mut stage: Stage =
            self.files.iter().map(|(path, file)| (relative(path), file.bytes().to_vec())).collect();
        let generated = self
            .generated
            .iter()
            .map(|entries| (folder.path.join("kustomization.yaml"), json!({"resources": entries})));
        let written = self
            .kustomizations
            .iter()
            .map(|(file, document)| (file.path.clone(), document.value().clone()));
        for (path, mut kustomization) in written.chain(generated) {
            let Some(fields) = kustomization.as_object_mut() else {
                return Err(Gap::new(
                    format!("{} is not a YAML map", relative(&path).display()),
                    "correct the file",
                ));
            };
            // They are rendered apart.
            if fields.remove("helmCharts").is_some() {
                fields.entry("resources").or_insert(json!([]));
            }
            for (key, added) in
                folder.additions.iter().filter(|_| path.parent() == Some(&folder.path))
            {
                match (fields.entry(key).or_insert(Value::Null), added) {
                    (Value::Array(own), Value::Array(added)) => own.extend(added.iter().cloned()),
                    (own, added) => own.clone_from(added),
                }
            }
            for (_, list) in fields.iter_mut().filter(|(key, _)| {
                INCLUDES.contains(&key.as_str()) || PLUGINS.contains(&key.as_str())
            }) {
                let is_kept = |entry: &Value| {
                    programs.may_fetch || entry.as_str().is_none_or(|it| !self.remote.contains(it))
                };
                list.as_array_mut().into_iter().for_each(|entries| entries.retain(is_kept));
            }
            stage.insert(relative(&path), kustomization.to_string().into_bytes());
        }
        let arguments = [
            "--load-restrictor=LoadRestrictionsNone".to_owned(),
            relative(&folder.path).display().to_string(),
        ];
        programs.run(Program::Kustomize, &arguments, &stage)
    }
}

/// The manifests in a folder with no kustomization, and the folders below it that have one.
fn plain_entries(tree: &Tree, folder: &Path, is_recursive: bool) -> Vec<PathBuf> {
    let paths = tree.walk(folder, move |_| is_recursive).into_iter();
    let entries = paths.filter_map(|path| {
        let between = path.ancestors().skip(1).take_while(|above| *above != folder);
        let is_manifest = || {
            has_manifest_extension(&path) && tree.file(&path).is_some_and(|it| is_plain(it.text()))
        };
        between
            .filter(|above| has_kustomization(above))
            .last()
            .map(Path::to_owned)
            .or_else(|| is_manifest().then(|| path.clone()))
    });
    entries.collect::<BTreeSet<_>>().into_iter().collect()
}

fn is_plain(text: &str) -> bool {
    text.contains("apiVersion")
        && text.contains("kind")
        && !text.contains(".Values")
        && !text.contains(".Release.")
}

/// A URL loses its login and its query, which may be credentials.
fn not_fetched(entry: &str) -> Gap {
    let shown =
        entry.split('?').next().and_then(|address| address.rsplit('@').next()).unwrap_or_default();
    Gap::new(
        format!("it needs {shown}, which was not downloaded"),
        "give --fetch, or keep a copy in the repository",
    )
}
