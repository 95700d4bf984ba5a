//! What one part of a file holds.

use serde_json::Value;
use upgrade_guard_rules::{Object, Path, kinds};

use crate::extract::{self, Content, Item};
use crate::file::{File, Part};
use crate::locate::{self, Wanted};
use crate::parse::{Parsed, parse};
use crate::variables::is_placeholder;
use crate::{skim, skip};

/// How a kubelet marks a Pod that it read from a file.
const STATIC_POD_MARK: (&str, &str) = ("kubernetes.io/config.source", "file");

/// How a value becomes an object: [`Object::new`], or [`Object::packed`] in a large set.
pub(super) type Keep = fn(Value) -> Object;

/// Lines are those of the file.
#[derive(Default)]
pub(super) struct Contents {
    /// Each with the position of its document in the part.
    pub objects: Vec<(usize, Path, Object)>,
    pub malformed: Vec<(usize, &'static str)>,
    pub syntax_error: Option<(usize, String)>,
    pub unseen: Vec<(usize, String)>,
    pub kustomizations: Vec<Value>,
    /// The first in each document that holds objects.
    pub repeated_keys: Vec<usize>,
}

/// The objects and the faults found so far.
struct Items {
    keep: Keep,
    static_pods: bool,
    objects: Vec<(usize, Path, Object)>,
    malformed: Vec<(Wanted, &'static str)>,
}

impl Items {
    fn add(&mut self, document: usize, Item { at, content }: Item) {
        match content {
            Content::Object(mut value) => {
                if self.static_pods && value.get("kind").is_some_and(|kind| kind == kinds::POD.kind)
                {
                    extract::annotate(&mut value, STATIC_POD_MARK.0, STATIC_POD_MARK.1);
                }
                self.objects.push((document, at, (self.keep)(value)));
            }
            Content::Malformed(cause) => {
                self.malformed.push((Wanted { document, path: at, inner: None }, cause))
            }
            Content::Other => {}
        }
    }
}

impl Contents {
    pub fn read(file: &File, part: &Part, keep: Keep) -> Self {
        let text = file.text(part);
        let is_large = text.len() > skim::LARGE;
        if is_large && file.discovered && !skim::may_hold_objects(text) {
            return Self::default();
        }
        let start = || Items {
            keep,
            static_pods: file.static_pod,
            objects: Vec::with_capacity(1),
            malformed: Vec::new(),
        };
        let (mut contents, mut items) = (Self::default(), start());
        if !is_large || skim::json(text, &mut |document, item| items.add(document, item)).is_none()
        {
            items = start();
            contents = Self::parsed(file, part, &mut items);
        }
        if !items.malformed.is_empty() {
            let lines = locate::lines(text, items.malformed.iter().map(|(wanted, _)| wanted));
            let located = lines.into_iter().zip(items.malformed);
            contents.malformed =
                located.map(|(line, (_, cause))| (file.line(part, line), cause)).collect();
        }
        Self { objects: items.objects, ..contents }
    }

    fn parsed(file: &File, part: &Part, items: &mut Items) -> Self {
        let Parsed { documents, error, fragments } = parse(file.text(part), false);
        let unseen =
            fragments.into_iter().map(|(line, placeholder)| (file.line(part, line), placeholder));
        let mut contents = Self {
            syntax_error: error.map(|error| (file.line(part, error.line), error.cause)),
            unseen: unseen.collect(),
            ..Self::default()
        };
        for (position, document) in documents.into_iter().enumerate() {
            if let Some(placeholder) = document.value.as_str().filter(|text| is_placeholder(text)) {
                contents.unseen.push((file.line(part, document.line), placeholder.to_owned()));
            } else if skip::is_kustomization(&file.name, &document.value) {
                contents.kustomizations.push(document.value);
            } else {
                let before = items.objects.len();
                extract::collect(document.value, Path::default(), &mut |item| {
                    items.add(position, item)
                });
                let repeated =
                    document.repeated_keys.first().filter(|_| items.objects.len() > before);
                contents.repeated_keys.extend(repeated.map(|line| file.line(part, *line)));
            }
        }
        contents
    }

    /// Each part of a file.
    pub fn of_file(file: &File) -> Vec<Self> {
        file.parts.iter().map(|part| Self::read(file, part, Object::new)).collect()
    }
}
