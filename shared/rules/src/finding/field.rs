//! A cursor into an object that remembers its path and reports values of the wrong type.

use std::rc::Rc;

use serde_json::Value;
use upgrade_guard_syntax::Work;

use crate::facts::{Minor, is_placeholder};
use crate::finding::Context;
use crate::object::{Gap, Object, Path, Place, Step};

/// A value and its address. An absent field is null, and reads as empty.
///
/// Asking for one type where another was written also reads as empty, and leaves an `unverified`
/// finding in the context, so that no rule passes over a mistake in silence.
#[derive(Clone)]
pub struct Field<'a> {
    cx: &'a Context<'a>,
    object: &'a Object,
    value: &'a Value,
    trail: Option<Rc<Trail>>,
}

/// The last step to a field. Rules visit many fields and name few, so a path is built only on demand.
struct Trail {
    parent: Option<Rc<Trail>>,
    step: Step,
}

impl Context<'_> {
    /// A cursor at the top of an object.
    pub fn read<'f>(&'f self, object: &'f Object) -> Field<'f> {
        Field { cx: self, object, value: object.value(), trail: None }
    }
}

impl<'a> Field<'a> {
    /// The field under keys separated by dots.
    #[must_use]
    pub fn at(&self, keys: &str) -> Self {
        let keys = keys.split(['.']).filter(|key| !key.is_empty());
        keys.fold(self.clone(), |field, key| field.key(key))
    }

    /// The field under one key, which may contain dots.
    #[must_use]
    pub fn key(&self, key: &str) -> Self {
        if !self.value.is_object() {
            self.expected("a map");
        }
        self.child(Step::Key(key.to_owned()), self.value.get(key).unwrap_or(&Value::Null))
    }

    /// The field at a path below this one.
    #[must_use]
    pub(crate) fn follow(&self, path: &Path) -> Self {
        let value = crate::object::value_at(self.value, path.steps()).unwrap_or(&Value::Null);
        path.steps().iter().fold(self.clone(), |field, step| field.child(step.clone(), value))
    }

    /// The first of several spellings that is set.
    pub fn first(&self, spellings: &[&str]) -> Option<Self> {
        spellings.iter().map(|keys| self.at(keys)).find(Self::is_set)
    }

    /// Whether the field is there and not null.
    pub fn is_set(&self) -> bool {
        if self.value.is_null() {
            self.note_gaps();
        }
        !self.value.is_null()
    }

    /// The value as it is.
    pub fn value(&self) -> &'a Value {
        self.value
    }

    /// A copy of the value. `None` once the allowance of work is used up.
    pub(crate) fn copy(&self) -> Option<Value> {
        self.cx.pay(Work::Copy(self.value)).then(|| self.value.clone())
    }

    /// An object that holds only this value, under `at`, and whose findings lead back here.
    pub(crate) fn graft(&self, at: &[Step]) -> Object {
        crate::object::graft(self.object, self.path(), self.value, at)
    }

    /// The object that the field is in.
    pub fn object(&self) -> &'a Object {
        self.object
    }

    /// The field's path in [`Field::object`].
    pub fn path(&self) -> Path {
        let trail = std::iter::successors(self.trail.as_deref(), |trail| trail.parent.as_deref());
        let mut steps: Vec<Step> = trail.map(|trail| trail.step.clone()).collect();
        steps.reverse();
        steps.into()
    }

    /// Where a user edits this field.
    pub fn place(&self) -> Place {
        self.pay_for_place();
        Place::new(self.object, self.path())
    }

    /// Where a user edits this field's key, which a patch may have written apart from its value.
    pub(crate) fn key_place(&self) -> Place {
        self.pay_for_place();
        self.object.trace.as_ref().map_or_else(|| self.place(), |trace| trace.key(&self.path()))
    }

    /// As [`Place::of_text`].
    pub(crate) fn text_place(&self) -> (Place, bool) {
        self.pay_for_place();
        Place::of_text(self.object, self.path())
    }

    fn pay_for_place(&self) {
        self.cx.pay(Work::Locate);
        if let Some(trace) = &self.object.trace {
            self.cx.pay(trace.work());
        }
    }

    /// A string.
    pub fn str(&self) -> Option<&'a str> {
        self.typed("a string", Value::as_str)
    }

    /// A string that is not empty.
    pub fn name(&self) -> Option<&'a str> {
        self.str().filter(|text| !text.is_empty())
    }

    /// A string, a number or a boolean, as text.
    pub fn scalar(&self) -> Option<String> {
        self.typed("a string", |value| match value {
            Value::String(text) => Some(text.clone()),
            Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
            _ => None,
        })
    }

    /// A boolean.
    pub fn bool(&self) -> Option<bool> {
        self.typed("true or false", Value::as_bool)
    }

    /// A whole number.
    pub fn int(&self) -> Option<i64> {
        self.typed("a whole number", Value::as_i64)
    }

    /// A Kubernetes version, if the field holds one. What else it holds is the caller's to report.
    pub fn minor(&self) -> Option<Minor> {
        Minor::from_value(self.value)
    }

    /// The entries of a list. They end early once the allowance of work is used up.
    pub fn items(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let items = self.typed("a list", Value::as_array).into_iter().flatten();
        let (parent, cx) = (self.clone(), self.cx);
        items
            .take_while(move |_| !cx.is_spent())
            .enumerate()
            .map(move |(index, value)| parent.child(Step::Index(index), value))
    }

    /// The keys and values of a map, sorted by key.
    pub fn entries(&self) -> impl Iterator<Item = (&'a str, Field<'a>)> + use<'a> {
        let entries = self.typed("a map", Value::as_object).into_iter().flatten();
        let (parent, cx) = (self.clone(), self.cx);
        entries
            .take_while(move |_| !cx.is_spent())
            .map(move |(key, value)| (key.as_str(), parent.child(Step::Key(key.clone()), value)))
    }

    fn child(&self, step: Step, value: &'a Value) -> Self {
        self.cx.pay(Work::Step);
        let trail = Some(Rc::new(Trail { parent: self.trail.clone(), step }));
        Self { cx: self.cx, object: self.object, value, trail }
    }

    fn typed<T>(&self, what: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> Option<T> {
        self.note_gaps();
        let read = read(self.value);
        if read.is_none() {
            self.expected(what);
        }
        read
    }

    /// Whether a patch that could not be evaluated might change it.
    pub(crate) fn has_gaps(&self) -> bool {
        !self.gaps().is_empty()
    }

    fn gaps(&self) -> Vec<Gap> {
        let trace = self.object.trace.as_ref();
        let paid = trace.filter(|trace| trace.has_gaps() && self.cx.pay(trace.work()));
        paid.map(|trace| trace.gaps(&self.path())).unwrap_or_default()
    }

    fn note_gaps(&self) {
        self.gaps().iter().for_each(|gap| self.cx.unevaluated(gap));
    }

    fn expected(&self, what: &str) {
        let found = match self.value {
            Value::Null => return,
            Value::String(text) if is_placeholder(text) => "an unfilled placeholder",
            Value::String(_) => "a string",
            Value::Bool(_) => "a boolean",
            Value::Number(_) => "a number",
            Value::Array(_) => "a list",
            Value::Object(_) => "a map",
        };
        if !self.cx.is_spent() {
            self.cx.unreadable(self.place(), &format!("expected {what}, found {found}"));
        }
    }
}
