//! What Git would leave out of a folder. The walker's own reader of `.gitignore` would also open a
//! FIFO of that name, and wait for ever.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// In the order of rising precedence.
const LISTS: [&str; 2] = [".git/info/exclude", ".gitignore"];

pub struct Ignored {
    given: PathBuf,
    real: PathBuf,
    /// Outside a repository, a `.gitignore` above the given folder belongs to something else.
    top: PathBuf,
    by_folder: Mutex<HashMap<PathBuf, Gitignore>>,
}

impl Ignored {
    pub fn under(folder: &Path, real: PathBuf) -> Self {
        let top =
            real.ancestors().find(|above| above.join(".git").exists()).unwrap_or(&real).to_owned();
        Self { given: folder.to_owned(), real, top, by_folder: Mutex::default() }
    }

    /// The nearest list that names a path decides. Where none does, a hidden name is left out.
    pub fn holds(&self, path: &Path, is_folder: bool) -> bool {
        let path = self.real.join(path.strip_prefix(&self.given).unwrap_or(path));
        let mut by_folder = self.by_folder.lock().unwrap_or_else(PoisonError::into_inner);
        for folder in path.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.top)) {
            let list = by_folder.entry(folder.to_owned()).or_insert_with(|| read(folder));
            let matched = list.matched(&path, is_folder);
            if !matched.is_none() {
                return matched.is_ignore();
            }
        }
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    }
}

/// Git too passes over a line that is no pattern.
fn read(folder: &Path) -> Gitignore {
    let mut builder = GitignoreBuilder::new(folder);
    for list in LISTS.iter().map(|name| folder.join(name)).filter(|list| list.is_file()) {
        builder.add(list);
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
