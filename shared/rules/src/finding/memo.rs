//! What is worked out once and used for many objects.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Holds one value of each type, so that each layer can keep a cache of its own in it.
#[derive(Default)]
pub(crate) struct Memo(RefCell<Vec<Rc<dyn Any>>>);

impl Memo {
    /// The value of this type, which starts as its default.
    pub fn get<T: Any + Default>(&self) -> Rc<T> {
        let known = self.0.borrow().iter().find_map(|value| Rc::clone(value).downcast().ok());
        known.unwrap_or_else(|| self.put(Rc::default()))
    }

    /// Sets the value of a type that has none yet. Other memos may hold the same value.
    pub fn put<T: Any>(&self, value: Rc<T>) -> Rc<T> {
        self.0.borrow_mut().push(value.clone());
        value
    }
}

/// The answers of one kind of search, by a key.
pub(crate) struct Remembered<T>(RefCell<BTreeMap<String, T>>);

impl<T> Default for Remembered<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> Remembered<T> {
    pub fn or_search(&self, key: String, search: impl FnOnce() -> T) -> T {
        if let Some(known) = self.0.borrow().get(&key) {
            return known.clone();
        }
        let found = search();
        self.0.borrow_mut().insert(key, found.clone());
        found
    }
}
