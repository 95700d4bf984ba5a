//! The machine's files as a command sees them: from its directory, and in doubt if it may not run.

use upgrade_guard_syntax::shell::branches::Reach;

use super::Shell;
use crate::node::{NodeConfig, Text, files};
use crate::object::Place;

impl Shell<'_> {
    /// Whether a command that may not run puts other content in place of what is known.
    pub(super) fn may_replace(&self, path: &str, text: &Text) -> bool {
        self.reach > Reach::Sure
            && text.source.is_none()
            && self
                .node
                .disk
                .get(&self.resolve(path))
                .is_some_and(|file| ![text.as_str(), ""].contains(&file.text.as_str()))
    }

    pub(super) fn resolve(&self, path: &str) -> String {
        files::resolve(self.cx, self.scope.directory(), path)
    }

    /// The known files that an operand names, with the part of each path that a copy would keep.
    pub(super) fn matches(&self, operand: &str) -> Vec<(String, String)> {
        self.node.disk.matching(self.cx, &self.resolve(operand), operand.ends_with("/."))
    }

    pub(super) fn read(&mut self, path: &str, place: &Place) -> Text {
        match self.node.disk.get(&self.resolve(path)) {
            Some(file) => {
                let mut text = file.text.copy(self.cx);
                text.source = Some(self.resolve(path));
                text
            }
            // Cluster API writes it, from the fields that are judged anyway.
            None if NodeConfig::is_kubeadm_input(&self.resolve(path)) => Text::edits(),
            _ => {
                Text::unknown(place.clone(), "it comes from a file that this config does not write")
            }
        }
    }

    pub(super) fn write(&mut self, path: &str, mut text: Text, append: bool) {
        let path = self.resolve(path);
        let source = text.source.take().filter(|source| {
            *source != path && !self.tentative && !path.starts_with("/dev/") && !is_backup(&path)
        });
        if let Some(file) = source.and_then(|source| self.node.disk.get_mut(&source)) {
            file.staged = true;
        }
        if text.place(0).is_none()
            && let Some(place) = &self.place
        {
            text.append(&Text::new(String::new(), place.clone(), false));
        }
        if self.reach == Reach::ByVersion {
            text.doubt(self.cx, "a test of a version decides whether it is written");
        }
        if !self.tentative || append || self.node.disk.get(&path).is_none() {
            self.node.disk.write(self.cx, path, text, append);
        }
    }

    /// A file that a command may or may not remove is kept, in doubt.
    pub(super) fn remove(&mut self, path: &str) {
        if self.reach > Reach::Sure {
            self.doubt(path, "a command may remove the file");
        } else if !self.tentative {
            self.node.disk.remove(path);
        }
    }

    pub(super) fn doubt(&mut self, path: &str, doubt: &str) {
        if let Some(file) = self.node.disk.get_mut(path)
            && !self.tentative
        {
            file.text.doubt(self.cx, doubt);
        }
    }
}

/// A copy made to keep the original, which therefore still counts.
fn is_backup(path: &str) -> bool {
    [".bak", ".orig", ".old", ".backup", ".log"].iter().any(|ending| path.ends_with(ending))
}
