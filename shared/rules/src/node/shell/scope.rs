//! A shell's variables and working directory. What a child shell changes ends with it.

use std::collections::BTreeMap;
use std::rc::Rc;

pub(super) struct Scope {
    variables: BTreeMap<String, String>,
    /// Each assignment's name, and the value that it replaced. A copy of all variables for each
    /// child would take quadratic time.
    replaced: Vec<(String, Option<String>)>,
    directory: Rc<str>,
    /// For `cd -`.
    previous: Rc<str>,
    /// For `popd`.
    pushed: Vec<Rc<str>>,
}

/// A scope as it was when a child began.
pub(super) struct Mark {
    assignments: usize,
    directory: Rc<str>,
    previous: Rc<str>,
    pushed: usize,
}

impl Scope {
    /// cloud-init and systemd both start a script in the root directory.
    pub fn new() -> Self {
        let (variables, replaced, pushed) = Default::default();
        Self { variables, replaced, directory: "/".into(), previous: "/".into(), pushed }
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(String::as_str)
    }

    pub fn assign(&mut self, name: &str, value: String) {
        self.replaced.push((name.to_owned(), self.variables.insert(name.to_owned(), value)));
    }

    pub fn directory(&self) -> &str {
        &self.directory
    }

    pub fn enter(&mut self, directory: Rc<str>) {
        self.previous = std::mem::replace(&mut self.directory, directory);
    }

    pub fn enter_previous(&mut self) {
        self.enter(self.previous.clone());
    }

    pub fn push_directory(&mut self, directory: Rc<str>) {
        self.pushed.push(self.directory.clone());
        self.enter(directory);
    }

    pub fn pop_directory(&mut self) {
        if let Some(directory) = self.pushed.pop() {
            self.enter(directory);
        }
    }

    pub fn mark(&self) -> Mark {
        Mark {
            assignments: self.replaced.len(),
            directory: self.directory.clone(),
            previous: self.previous.clone(),
            pushed: self.pushed.len(),
        }
    }

    pub fn return_to(&mut self, mark: Mark) {
        while self.replaced.len() > mark.assignments {
            match self.replaced.pop() {
                Some((name, Some(value))) => self.variables.insert(name, value),
                replaced => replaced.and_then(|(name, _)| self.variables.remove(&name)),
            };
        }
        self.pushed.truncate(mark.pushed);
        (self.directory, self.previous) = (mark.directory, mark.previous);
    }
}
