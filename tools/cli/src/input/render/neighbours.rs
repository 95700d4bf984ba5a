//! What an object of Flux or Argo CD can refer to: files, and other objects.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use upgrade_guard_rules::Object;

use super::job::Gap;
use super::signs;
use super::site::Site;
use crate::input::tree::Tree;

pub struct Neighbours<'a> {
    pub tree: &'a Tree,
    /// The file from which it was reached.
    pub file: &'a Path,
    /// The objects of a kind and a name, the nearest first.
    pub named: &'a dyn Fn(&str, &str) -> Vec<Site>,
}

impl Neighbours<'_> {
    /// For a path from the top of the repository.
    pub fn path(&self, path: &str) -> Option<PathBuf> {
        self.tree.follow_from_top(self.file, path)
    }

    /// Whether a path from the top is named like a cluster's, or leads to one. Of a path with a
    /// template's action in it, the folder before that counts.
    pub fn may_hold_cluster(&self, path: &str) -> bool {
        let fixed = path
            .split_once("{{")
            .map_or(path, |(start, _)| start.rsplit_once('/').unwrap_or_default().0);
        let files =
            self.path(fixed).filter(|_| !fixed.is_empty()).map(|it| self.tree.walk(&it, |_| true));
        let holds =
            |path: &PathBuf| self.tree.file(path).is_some_and(|it| signs::holds_cluster(it.text()));
        signs::names_cluster(path) || files.iter().flatten().any(holds)
    }

    /// What a reference with `kind`, `name` and perhaps `namespace` points at.
    pub fn object(&self, reference: &Site) -> Option<Site> {
        let namespace = reference.key("namespace");
        let namespace = namespace.name().unwrap_or(reference.object().namespace());
        let is_there = |object: &Object| {
            object.namespace() == namespace || [namespace, object.namespace()].contains(&"")
        };
        (self.named)(reference.key("kind").text(), reference.key("name").text())
            .into_iter()
            .find(|it| is_there(it.object()))
    }

    /// The entries of a ConfigMap or a Secret.
    pub fn data(&self, reference: &Site) -> Result<Vec<(String, Site)>, Gap> {
        let unread = |cause: &str| {
            let name = format!("{} {}", reference.key("kind").text(), reference.key("name").text());
            Gap::new(
                format!("it takes values from {name}, which {cause}"),
                "check that those values set no version, image, flag or file",
            )
        };
        let Some(holder) = self.object(reference) else {
            return if reference.key("optional").value() == true {
                Ok(Vec::new())
            } else {
                Err(unread("is not in the input"))
            };
        };
        if holder.key("sops").is_set() {
            return Err(Gap { unread: holder.value().to_string(), ..unread("is encrypted") });
        }
        let mut entries = holder.key("data").entries();
        for (_, entry) in entries.iter_mut().filter(|_| holder.object().kind() == "Secret") {
            let bytes = STANDARD
                .decode(entry.text().replace('\n', ""))
                .map_err(|_| unread("is not valid base64"))?;
            *entry = entry.deriving(String::from_utf8_lossy(&bytes).into());
        }
        Ok([entries, holder.key("stringData").entries()].concat())
    }

    /// The values in a file.
    pub fn values(&self, folder: &Path, path: &str) -> Result<Vec<Site>, Gap> {
        let unread = |cause: &str| {
            Gap::new(
                format!("it takes values from {path}, which {cause}"),
                "check that those values set no version, image, flag or file",
            )
        };
        let file = self.tree.follow(folder, path).and_then(|path| self.tree.file(&path));
        let text = Site::of_file(&file.ok_or_else(|| unread("is not in this repository"))?);
        if upgrade_guard_rules::yaml::load(text.text()).is_err() {
            return Err(unread("is not valid YAML"));
        }
        let documents = text.documents();
        if documents.iter().any(|values| values.key("sops").is_set()) {
            Err(Gap { unread: text.text().to_owned(), ..unread("is encrypted") })
        } else {
            Ok(documents)
        }
    }
}
