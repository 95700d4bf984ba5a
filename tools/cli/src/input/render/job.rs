//! What there is to render, whoever asks for it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Map, Value};

use super::site::Site;

pub struct Job {
    /// The kustomization, the chart, or the object of Flux or Argo CD that asks for it.
    pub asker: Site,
    /// That asker in a message.
    pub what: String,
    pub source: Source,
    /// What could not be read of its inputs.
    pub gaps: Vec<Gap>,
}

pub enum Source {
    Folder(Folder),
    Chart(Release),
    /// It is not in the repository, and by all signs holds a cluster.
    Absent(Gap),
}

/// A kustomization, or a folder of plain manifests.
#[derive(Default)]
pub struct Folder {
    pub path: PathBuf,
    /// Plain manifests count in its subfolders too.
    pub is_recursive: bool,
    /// Fields to set in the kustomization. Lists are added to its own.
    pub additions: Map<String, Value>,
    /// Where the added patches are written.
    pub patches: Vec<Site>,
    /// Flux's `postBuild`.
    pub variables: BTreeMap<String, Site>,
    /// Some could not be read, so a placeholder's default may not be what the cluster gets.
    pub lacks_variables: bool,
}

pub struct Release {
    pub chart: Chart,
    pub name: String,
    pub namespace: String,
    /// Later ones win.
    pub values: Vec<Site>,
    /// They win over all values.
    pub parameters: Vec<Parameter>,
}

pub enum Chart {
    Local(PathBuf),
    Remote(Remote),
}

#[derive(Clone, Default, Hash, PartialEq, Eq)]
pub struct Remote {
    pub name: String,
    /// Empty where it is not known.
    pub repository: String,
    pub version: String,
}

/// As for helm's `--set`.
pub struct Parameter {
    pub name: String,
    pub value: Site,
    pub is_string: bool,
}

/// Why something was not rendered, as a clause, and what to do.
#[derive(Clone)]
pub struct Gap {
    pub cause: String,
    pub fix: String,
    /// The encrypted text, so that a change to it shows against a baseline.
    pub unread: String,
}

impl Gap {
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { cause: cause.into(), fix: fix.into(), unread: String::new() }
    }

    /// For a path from the top of a repository.
    pub fn no_path(path: &str) -> Self {
        Self::new(
            format!("{path} is not in this repository"),
            "correct the path, or check the repository that has it",
        )
    }
}

impl Job {
    pub fn new(asker: &Site, source: Source, gaps: Vec<Gap>) -> Self {
        Self { asker: asker.clone(), what: asker.object().to_string(), source, gaps }
    }
}

impl Folder {
    /// Takes over the fields that are named as a kustomization names them.
    pub fn adding(mut self, from: &Site, keys: &[&str]) -> Self {
        let set = keys.iter().map(|key| (key, from.key(key))).filter(|(_, field)| field.is_set());
        self.additions.extend(set.map(|(key, field)| ((*key).to_owned(), field.value().clone())));
        Self { patches: from.key("patches").items(), ..self }
    }
}

impl Chart {
    /// Of one that is elsewhere.
    pub fn version(&self) -> &str {
        match self {
            Self::Local(_) => "",
            Self::Remote(chart) => &chart.version,
        }
    }
}
