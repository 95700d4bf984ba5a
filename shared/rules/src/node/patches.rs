//! kubeadm's patches, each as a fragment of what it patches.

use super::files::file_name;
use super::{NodeConfig, Phase};
use crate::finding::{Context, Field};
use crate::object::{Object, Path};

/// One step of a patch file.
pub struct Patch {
    /// The patch file.
    pub file: String,
    /// The machines that apply it.
    pub phase: Phase,
    /// What it does.
    pub change: Change,
}

/// What one step of a patch does.
pub enum Change {
    /// A strategic or a JSON merge patch.
    Merge(Object),
    /// A JSON Patch `add` or `replace`: its path, and its value at that path in an empty object.
    Set(Path, Object),
    /// A JSON Patch `remove`.
    Remove(Path),
}

impl Change {
    /// Reads one JSON Patch operation. `test`, `copy` and `move` bring nothing new.
    pub(super) fn of_operation(operation: &Field<'_>) -> Option<Self> {
        let path = Path::from_pointer(operation.key("path").str()?);
        match operation.key("op").str()? {
            "add" | "replace" => {
                let fragment = operation.key("value").graft(path.steps());
                Some(Self::Set(path, fragment))
            }
            "remove" => Some(Self::Remove(path)),
            _ => None,
        }
    }

    /// What it brings in.
    pub fn fragment(&self) -> Option<&Object> {
        match self {
            Self::Merge(fragment) | Self::Set(_, fragment) => Some(fragment),
            Self::Remove(_) => None,
        }
    }
}

/// The patch type in a name of the form `target[suffix][+type].json|yaml`.
fn patch_type<'a>(name: &'a str, target: &str) -> Option<&'a str> {
    let stem =
        name.strip_suffix(".yaml").or_else(|| name.strip_suffix(".json"))?.strip_prefix(target)?;
    let (suffix, kind) = stem.split_once('+').unwrap_or((stem, "strategic"));
    (!suffix.contains('.')).then_some(kind)
}

impl NodeConfig {
    /// The steps of the patches for one target, such as `kube-apiserver` or `kubeletconfiguration`,
    /// in the order in which kubeadm applies them.
    pub fn patches(&self, cx: &Context<'_>, target: &str) -> Vec<Patch> {
        let mut patches = Vec::new();
        for (phase, directory) in self.directories() {
            for (path, _, file) in self.disk.under(directory) {
                let Some(kind) = patch_type(file_name(path), target) else { continue };
                file.text.report_gap(cx, path);
                let mut changes = Vec::new();
                match kind {
                    "strategic" | "merge" => changes.extend(file.text.documents(cx).into_iter().map(Change::Merge)),
                    "json" => {
                        for document in file.text.documents(cx) {
                            changes.extend(cx.read(&document).items().filter_map(|operation| Change::of_operation(&operation)));
                        }
                    }
                    _ => file.text.place(0).into_iter().for_each(|place| {
                        cx.unreadable(place, &format!("kubeadm refuses the name {path}, whose patch type is not strategic, merge or json"));
                    }),
                }
                patches.extend(changes.into_iter().map(|change| Patch {
                    file: path.to_owned(),
                    phase,
                    change,
                }));
            }
        }
        patches
    }

    /// Each patch directory once.
    fn directories(&self) -> Vec<(Phase, &str)> {
        match self.patch_directories.as_slice() {
            [(_, init), (_, join)] if init == join => vec![(Phase::Always, init)],
            directories => {
                directories.iter().map(|(phase, directory)| (*phase, directory.as_str())).collect()
            }
        }
    }

    /// Whether kubeadm would look at a file. It passes over one whose name has no known target.
    pub(super) fn is_in_patch_directory(&self, path: &str) -> bool {
        let holds = |directory: &str| {
            path.strip_prefix(directory).is_some_and(|rest| rest.starts_with('/'))
        };
        !Self::is_kubeadm_input(path)
            && self.patch_directories.iter().any(|(_, directory)| holds(directory))
    }

    /// Whether a file has the name of a patch for `target`, whether or not kubeadm is told of it.
    pub(super) fn is_named_as_patch(path: &str, target: &str) -> bool {
        patch_type(file_name(path), target).is_some()
    }
}
