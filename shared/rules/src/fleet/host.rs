//! A machine that exists, as read from its disk.

use serde_json::{Value, json};

use crate::facts::image::Cgroup;
use crate::object::kinds::HOST;
use crate::object::{Object, Path, Place, Step, Trace};

/// The annotation that states a cgroup hierarchy.
pub(crate) const CGROUP_ANNOTATION: &str = "upgrade-guard/cgroup";

/// A value, and the file on the machine that gave it.
#[derive(Clone, Debug)]
pub struct OnDisk<T> {
    /// The value.
    pub value: T,
    /// The path on the machine.
    pub file: String,
    /// The line in that file, counted from 1.
    pub line: Option<usize>,
}

/// What decides whether the kubelet of one machine starts. [`Place::file`] locates its findings.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Host {
    /// Its host name.
    pub name: String,
    /// `PRETTY_NAME` in os-release.
    pub system: Option<OnDisk<String>>,
    /// The mounted hierarchy; none for an image that is not running.
    pub cgroup: Option<OnDisk<Cgroup>>,
    /// The path and content of each configuration file and static Pod.
    pub files: Vec<(String, String)>,
    /// `--name=value`, weakest first.
    pub kubelet_flags: Vec<OnDisk<String>>,
}

impl Host {
    /// The machine as an object for [`crate::review`]. Its fields lead back to the files.
    pub fn into_object(self) -> Object {
        let word = |cgroup: &OnDisk<Cgroup>| if cgroup.value == Cgroup::V2 { "v2" } else { "v1" };
        let annotations =
            self.cgroup.as_ref().map(|cgroup| json!({CGROUP_ANNOTATION: word(cgroup)}));
        let files =
            self.files.iter().map(|(path, content)| json!({"path": path, "content": content}));
        let object = Object::new(json!({
            "apiVersion": HOST.api_version("v1"),
            "kind": HOST.kind,
            "metadata": {"name": self.name, "annotations": annotations},
            "spec": {
                "osImage": self.system.as_ref().map_or("unknown", |system| &system.value),
                "files": files.collect::<Value>(),
                "kubeletArgs": self.kubelet_flags.iter().map(|flag| &*flag.value).collect::<Value>(),
            },
        }));
        object.clone().traced(Files { object, host: self })
    }
}

struct Files {
    object: Object,
    host: Host,
}

impl Files {
    /// The file and line behind a field. What is neither a file nor a flag is about the hierarchy.
    fn source(&self, path: &Path) -> Option<(&str, Option<usize>)> {
        let entry = |list: &str| match path.below(&Path::dotted(list))?.first()? {
            Step::Index(index) => Some(*index),
            Step::Key(_) => None,
        };
        let Host { files, kubelet_flags, cgroup, system, .. } = &self.host;
        if let Some((file, _)) = entry("spec.files").and_then(|index| files.get(index)) {
            return Some((file, None));
        }
        let flag = entry("spec.kubeletArgs").and_then(|index| kubelet_flags.get(index));
        (flag.map(|flag| (&*flag.file, flag.line)))
            .or(cgroup.as_ref().map(|cgroup| (&*cgroup.file, cgroup.line)))
            .or(system.as_ref().map(|system| (&*system.file, system.line)))
    }
}

impl Trace for Files {
    fn place(&self, path: &Path) -> Place {
        let (file, line) = self.source(path).unwrap_or(("/sys/fs/cgroup", None));
        Place { file: Some(file.to_owned()), line, ..Place::new(&self.object, path.clone()) }
    }

    fn text(&self, path: &Path) -> (Place, bool) {
        (Place { line: Some(1), ..self.place(path) }, true)
    }
}
