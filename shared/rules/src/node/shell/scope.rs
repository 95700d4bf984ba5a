//! A shell's variables. Its directory and its arguments are among them, as `PWD` and `@`.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::node::literals::Literal;

#[derive(Clone, Default)]
pub(super) struct Variable {
    /// One, several for an array, none after `unset`.
    pub elements: Vec<String>,
    /// The script that can see it, by its depth. `None` once it is exported.
    pub seen_by: Option<usize>,
    /// Only a branch gave it this value.
    pub is_conditional: bool,
    /// Where the versions in it were written.
    pub origins: Vec<Literal>,
}

pub(super) type Saved = Vec<(String, Option<Rc<Variable>>)>;

#[derive(Default)]
pub(super) struct Scope {
    variables: BTreeMap<String, Rc<Variable>>,
    /// Each assignment's name, and the value that it replaced. A copy of all variables for each
    /// child would take quadratic time.
    replaced: Saved,
}

impl Scope {
    pub fn get(&self, name: &str) -> Option<&Rc<Variable>> {
        self.variables.get(name)
    }

    pub fn set(&mut self, name: &str, variable: Option<Rc<Variable>>) {
        let before = self.put(name.to_owned(), variable);
        self.replaced.push((name.to_owned(), before));
    }

    fn put(&mut self, name: String, variable: Option<Rc<Variable>>) -> Option<Rc<Variable>> {
        match variable {
            Some(variable) => self.variables.insert(name, variable),
            None => self.variables.remove(&name),
        }
    }

    /// Sets a variable that every child sees.
    pub fn export(&mut self, name: &str, elements: Vec<String>) {
        self.set(name, Some(Rc::new(Variable { elements, ..Variable::default() })));
    }

    pub fn directory(&self) -> &str {
        self.get("PWD").and_then(|it| it.elements.first()).map_or("/", String::as_str)
    }

    pub fn save(&self, name: &str) -> (String, Option<Rc<Variable>>) {
        (name.to_owned(), self.get(name).cloned())
    }

    pub fn restore(&mut self, saved: Saved) {
        saved.into_iter().rev().for_each(|(name, variable)| self.set(&name, variable));
    }

    pub fn mark(&self) -> usize {
        self.replaced.len()
    }

    /// Takes back every assignment since the mark.
    pub fn return_to(&mut self, mark: usize) {
        for (name, before) in self.replaced.split_off(mark.min(self.mark())).into_iter().rev() {
            self.put(name, before);
        }
    }

    /// For assignments that may not have run. A variable that they changed becomes a placeholder,
    /// unless they set it first or only added words to it. Returns whether any changed.
    pub fn merge(&mut self, mark: usize) -> bool {
        let since = self.replaced.split_off(mark.min(self.mark()));
        let mut has_changed = false;
        for (name, before) in since.into_iter().rev().collect::<BTreeMap<_, _>>() {
            let [old, new] =
                [before.as_ref(), self.get(&name)].map(|it| it.map(|it| it.elements.join(" ")));
            if let Some(mut variable) =
                self.get(&name).filter(|_| old != new).map(|it| Variable::clone(it))
            {
                if old.zip(new).is_some_and(|(old, new)| !is_extended(&old, &new)) {
                    variable.elements = vec![format!("${{{name}}}")];
                }
                self.put(
                    name.clone(),
                    Some(Rc::new(Variable { is_conditional: true, ..variable })),
                );
                has_changed = true;
            }
            self.replaced.push((name, before));
        }
        has_changed
    }
}

/// Whether `new` is `old` with more words before or after it.
fn is_extended(old: &str, new: &str) -> bool {
    new.strip_prefix(old).is_some_and(|more| more.starts_with(' '))
        || new.strip_suffix(old).is_some_and(|more| more.ends_with(' '))
}
