//! Where a value was written: the place that a user has to edit.

use std::fmt;

use serde_json::Value;
use upgrade_guard_syntax::Work;

use crate::object::{Object, Path, Step};

/// An object and a field of it.
#[derive(Clone, Debug)]
pub struct Place {
    /// The object to edit.
    pub object: Object,
    /// The field to edit.
    pub path: Path,
    /// When the field is a string that holds a file or a script: the line in it, counted from 1.
    pub line: Option<usize>,
    /// The ClusterClass variable or patch that the field belongs to, in words.
    pub via: Option<String>,
    /// Why the value may never reach a node. A finding here is `unverified` at most.
    pub(crate) doubt: Option<String>,
    /// On a machine that was read from its disk: the file that the field stands for.
    pub(crate) file: Option<String>,
}

impl Place {
    /// Where the value at `path` of `object` was written.
    pub fn new(object: &Object, path: Path) -> Self {
        match &object.trace {
            Some(trace) => trace.place(&path),
            None => Self {
                object: object.clone(),
                path,
                line: None,
                via: None,
                doubt: None,
                file: None,
            },
        }
    }

    /// Where the string at `path` starts, and whether its later lines follow there one by one.
    pub(crate) fn of_text(object: &Object, path: Path) -> (Self, bool) {
        match &object.trace {
            Some(trace) => trace.text(&path),
            None => (Self { line: Some(1), ..Self::new(object, path) }, true),
        }
    }

    /// For a finding on a [`crate::fleet::Host`]: the file on that machine.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// Whether both name one field, or one line of it.
    pub fn same(&self, other: &Place) -> bool {
        self.object.same(&other.object) && self.path == other.path && self.line == other.line
    }
}

/// Shows `Kind namespace/name, field.path`, or the file on a machine.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file().filter(|_| !self.path.steps().is_empty()) {
            return f.write_str(file);
        }
        write!(f, "{}", self.object)?;
        if !self.path.steps().is_empty() {
            write!(f, ", {}", self.path)?;
        }
        self.via.iter().try_for_each(|via| write!(f, ", {via}"))
    }
}

/// Something that could not be read, and so leaves a gap in what is known.
#[derive(Clone, Debug)]
pub struct Gap {
    /// Where it is.
    pub place: Place,
    /// Why it could not be read, as a clause: "it is held in a Secret".
    pub cause: String,
}

/// Leads from a derived object back to what users wrote.
pub(crate) trait Trace: Send + Sync {
    /// Where the value at `path` came from.
    fn place(&self, path: &Path) -> Place;

    /// As [`Place::of_text`].
    fn text(&self, path: &Path) -> (Place, bool);

    /// Where the last key of `path` came from.
    fn key(&self, path: &Path) -> Place {
        self.place(path)
    }

    /// The patches that could not be evaluated and might have changed the value at `path`.
    fn gaps(&self, _path: &Path) -> Vec<Gap> {
        Vec::new()
    }

    /// Whether [`Trace::gaps`] gives anything for any path.
    fn has_gaps(&self) -> bool {
        false
    }

    /// The work of one call of the other methods, where that grows with the input.
    fn work(&self) -> Work<'_> {
        Work::Bytes(0)
    }
}

/// The trace of an object that holds, under `at`, a copy of the field `from` of `source`.
struct Graft {
    at: Path,
    source: Object,
    from: Path,
}

impl Graft {
    fn back(&self, path: &Path) -> Path {
        self.from.join(path.below(&self.at).unwrap_or_default())
    }
}

impl Trace for Graft {
    fn place(&self, path: &Path) -> Place {
        Place::new(&self.source, self.back(path))
    }

    fn text(&self, path: &Path) -> (Place, bool) {
        Place::of_text(&self.source, self.back(path))
    }
}

/// An object that holds nothing but a copy of `value`, under `at`. Each list on the way has one entry.
pub(crate) fn graft(source: &Object, from: Path, value: &Value, at: &[Step]) -> Object {
    let at: Vec<Step> = at
        .iter()
        .map(|step| if let Step::Index(_) = step { Step::Index(0) } else { step.clone() })
        .collect();
    let value = at.iter().rev().fold(value.clone(), |inner, step| match step {
        Step::Index(_) => Value::Array(vec![inner]),
        Step::Key(key) => Value::Object([(key.clone(), inner)].into_iter().collect()),
    });
    Object::derived(value, Graft { at: at.into(), source: source.clone(), from })
}
