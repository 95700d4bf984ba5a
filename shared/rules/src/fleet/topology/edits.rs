//! JSON Patch on a template, with a log from which any field of the result is traced to its source.

use serde_json::{Map, Value};
use upgrade_guard_syntax::Work;

use super::variables::Origin;
use crate::object::{Gap, Object, Path, Place, Step, Trace, value_at};

/// Where a patched value came from.
pub(super) struct Source {
    /// The patch's `value`, or what stands under its `valueFrom`.
    pub class: Object,
    pub path: Path,
    pub via: String,
    pub making: Making,
}

pub(super) enum Making {
    /// It is the patch's own value, or a builtin.
    Written,
    /// It is a copy of a variable's value or default.
    Copied(Origin),
    /// A Go template made it, from these variables among others.
    Rendered(Vec<(String, Origin)>),
}

/// What of a field is traced.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Key,
    Value,
    /// Its value, line by line.
    Text,
}

enum Change {
    Set { source: Source, value: Value, inserted: bool },
    Remove,
    Unknown(Gap),
}

/// A template being patched.
pub(super) struct Edits {
    value: Value,
    log: Log,
}

struct Log {
    template: Object,
    changes: Vec<(Path, Change)>,
    has_gaps: bool,
}

impl Edits {
    pub fn new(template: &Object) -> Self {
        Self {
            value: template.value().clone(),
            log: Log { template: template.clone(), changes: Vec::new(), has_gaps: false },
        }
    }

    /// The edits so far.
    pub fn count(&self) -> usize {
        self.log.changes.len()
    }

    /// `add` or `replace`. Parents that are missing are made, since the API server may default them.
    pub fn set(&mut self, path: &Path, value: Value, add: bool, source: Source) {
        let mut steps = Vec::new();
        let mut inserted = false;
        let mut slot = &mut self.value;
        for (depth, step) in path.steps().iter().enumerate() {
            let step = match (step, &*slot) {
                (Step::Index(index), Value::Object(_)) => Step::Key(index.to_string()),
                _ => step.clone(),
            };
            match (&step, &*slot) {
                (Step::Key(_), Value::Object(_)) | (Step::Index(_), Value::Array(_)) => {}
                (Step::Key(_), Value::Null) => *slot = Value::Object(Map::new()),
                (Step::Index(_), Value::Null) => *slot = Value::Array(Vec::new()),
                _ => {
                    return self
                        .unknown(path.clone(), source.gap("its path does not fit the template"));
                }
            }
            slot = match (step, slot) {
                (Step::Key(key), Value::Object(map)) => {
                    steps.push(Step::Key(key.clone()));
                    map.entry(key).or_insert(Value::Null)
                }
                (Step::Index(index), Value::Array(items)) => {
                    let index = index.min(items.len());
                    inserted = add && depth + 1 == path.steps().len();
                    if inserted || index == items.len() {
                        items.insert(index, Value::Null);
                    }
                    steps.push(Step::Index(index));
                    let Some(item) = items.get_mut(index) else { return };
                    item
                }
                _ => return,
            };
        }
        // Only a rendered value is looked at again, to tell which variable it carries.
        let kept =
            if matches!(source.making, Making::Rendered(_)) { value.clone() } else { Value::Null };
        *slot = value;
        self.log.changes.push((steps.into(), Change::Set { source, value: kept, inserted }));
    }

    pub fn remove(&mut self, path: Path) {
        let Some((last, parents)) = path.steps().split_last() else { return };
        let parent = parents.iter().try_fold(&mut self.value, |value, step| match step {
            Step::Key(key) => value.get_mut(key),
            Step::Index(index) => value.get_mut(index),
        });
        match (parent, last) {
            (Some(Value::Object(map)), Step::Key(key)) => drop(map.remove(key)),
            (Some(Value::Array(items)), Step::Index(index)) if *index < items.len() => {
                drop(items.remove(*index))
            }
            _ => return,
        }
        self.log.changes.push((path, Change::Remove));
    }

    /// Something that cannot be evaluated happens at `path`.
    pub fn unknown(&mut self, path: Path, gap: Gap) {
        self.log.has_gaps = true;
        self.log.changes.push((path, Change::Unknown(gap)));
    }

    pub fn finish(self) -> Object {
        if self.log.changes.is_empty() {
            self.log.template
        } else {
            Object::derived(self.value, self.log)
        }
    }
}

impl Source {
    fn gap(&self, cause: &str) -> Gap {
        Gap { place: self.locate(&[], &Value::Null, Part::Value).0, cause: cause.to_owned() }
    }

    /// The place behind the field `rest` of what this source gave.
    fn locate(&self, rest: &[Step], value: &Value, part: Part) -> (Place, bool) {
        let within = |object: &Object, path: Path, via: String, part: Part| {
            let (place, verbatim) = place_of(object, path, part);
            (Place { via: Some(via), ..place }, verbatim)
        };
        let in_patch = |rest: &[Step], part: Part| {
            within(&self.class, self.path.join(rest), self.via.clone(), part)
        };
        match &self.making {
            Making::Written => in_patch(rest, part),
            Making::Copied(Origin { name, object, path })
                if part != Part::Key || !rest.is_empty() =>
            {
                within(object, path.join(rest), format!("variable {name}"), part)
            }
            Making::Rendered(inputs) if part != Part::Key => {
                let text = value_at(value, rest).and_then(Value::as_str).unwrap_or_default();
                let carried: Vec<_> =
                    inputs.iter().filter(|(input, _)| carries(text, input)).take(4).collect();
                let Some((input, Origin { object, path, .. })) = carried.first() else {
                    return in_patch(&[], Part::Value);
                };
                let names: Vec<&str> =
                    carried.iter().map(|(_, origin)| origin.name.as_str()).collect();
                let line_for_line = input.lines().count() == text.lines().count();
                let via = format!("variable {}", names.join(" or "));
                within(object, path.clone(), via, if line_for_line { part } else { Part::Value })
            }
            _ => in_patch(&[], Part::Value),
        }
    }
}

fn place_of(object: &Object, path: Path, part: Part) -> (Place, bool) {
    if part == Part::Text {
        Place::of_text(object, path)
    } else {
        (Place::new(object, path), false)
    }
}

/// Whether rendered text is mostly one variable, so that the variable is the thing to edit.
fn carries(text: &str, input: &str) -> bool {
    let first = input.lines().next().unwrap_or_default();
    let share = if text.trim_end().contains('\n') { 2 } else { 8 };
    !first.is_empty() && text.contains(first) && input.len() * share >= text.len()
}

impl Log {
    /// Undoes the changes from the last to the first, until one explains the field.
    fn walk(&self, path: &Path, part: Part, gaps: &mut Vec<(Gap, bool)>) -> (Place, bool) {
        let mut path = path.clone();
        for (at, change) in self.changes.iter().rev() {
            match (change, path.below(at)) {
                (Change::Set { source, value, .. }, Some(rest)) => {
                    return source.locate(rest, value, part);
                }
                (Change::Set { inserted: true, .. }, None) => {
                    path = shifted(path, at, |index, at| index - usize::from(index > at))
                }
                (Change::Remove, _) => {
                    path = shifted(path, at, |index, at| index + usize::from(index >= at))
                }
                (Change::Unknown(gap), Some(_)) => gaps.push((gap.clone(), true)),
                (Change::Unknown(gap), None) if at.below(&path).is_some() => {
                    gaps.push((gap.clone(), false))
                }
                _ => {}
            }
        }
        place_of(&self.template, path, part)
    }

    fn locate(&self, path: &Path, part: Part) -> (Place, bool) {
        let mut gaps = Vec::new();
        let (mut place, verbatim) = self.walk(path, part, &mut gaps);
        let overwriter = gaps
            .iter()
            .find(|(_, overwrites)| *overwrites)
            .and_then(|(gap, _)| gap.place.via.as_ref());
        place.doubt = overwriter.map(|patch| format!("{patch} may change it"));
        (place, verbatim)
    }
}

/// `path` with its position moved, if it passes through the list that `at` is an entry of.
fn shifted(mut path: Path, at: &Path, shift: impl Fn(usize, usize) -> usize) -> Path {
    if let Some((Step::Index(at), list)) = at.steps().split_last()
        && path.steps().starts_with(list)
        && let Some(Step::Index(index)) = path.steps_mut().get_mut(list.len())
    {
        *index = shift(*index, *at);
    }
    path
}

impl Trace for Log {
    fn place(&self, path: &Path) -> Place {
        self.locate(path, Part::Value).0
    }

    fn key(&self, path: &Path) -> Place {
        self.locate(path, Part::Key).0
    }

    fn text(&self, path: &Path) -> (Place, bool) {
        self.locate(path, Part::Text)
    }

    fn gaps(&self, path: &Path) -> Vec<Gap> {
        let mut gaps = Vec::new();
        self.walk(path, Part::Value, &mut gaps);
        gaps.into_iter().map(|(gap, _)| gap).collect()
    }

    fn has_gaps(&self) -> bool {
        self.has_gaps
    }

    fn work(&self) -> Work<'_> {
        Work::Retrace(self.changes.len())
    }
}
