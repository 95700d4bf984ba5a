//! Builds values from the parser's events, within the limits on nesting and aliases.

use saphyr_parser::{Event, Parser, ScalarStyle, Span, StrInput};
use serde_json::{Map, Value};

use super::{Document, Error, Marks, Position, scalar};
use crate::{Step, limits};

/// The documents of a stream, one at a time. It ends after the first error.
pub struct Documents<'a> {
    parser: Parser<'a, StrInput<'a>>,
    marked: bool,
    /// By the parser's number for the anchor.
    anchors: Vec<Option<Node>>,
    /// What anchors and aliases may copy, and have copied.
    allowance: usize,
    copied: usize,
    repeated_keys: Vec<usize>,
    done: bool,
}

#[derive(Clone, Default)]
struct Node {
    value: Value,
    marks: Marks,
    weight: usize,
    height: usize,
}

impl<'a> Documents<'a> {
    /// Starts reading. With `marked`, documents carry the line of every field.
    pub fn new(text: &'a str, marked: bool) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let allowance = limits::ALIAS_WEIGHT.saturating_add(text.len().saturating_mul(4));
        Self {
            parser: Parser::new_from_str(text),
            marked,
            anchors: Vec::new(),
            allowance,
            copied: 0,
            repeated_keys: Vec::new(),
            done: false,
        }
    }

    /// The lines of the keys that replaced an earlier one of their map, since this was last asked.
    pub fn take_repeated_keys(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.repeated_keys)
    }

    fn event(&mut self) -> Result<(Event<'a>, Span), Error> {
        let event = self.parser.next_event().unwrap_or(Ok((Event::StreamEnd, Span::default())));
        event.map_err(|error| Error { line: error.marker().line(), cause: error.info().to_owned() })
    }

    fn document(&mut self) -> Result<Option<Document>, Error> {
        loop {
            match self.event()? {
                (Event::StreamEnd, _) => return Ok(None),
                (
                    Event::StreamStart
                    | Event::DocumentStart(_)
                    | Event::DocumentEnd
                    | Event::Nothing,
                    _,
                ) => {}
                (event, span) => {
                    let Node { value, marks, .. } = self.node(event, span, 0)?;
                    // What is left before the next document is a fault of this one.
                    self.event()?;
                    return Ok(Some(Document { value, line: span.start.line(), marks }));
                }
            }
        }
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node, Error> {
        let line = span.start.line();
        let marks = Marks { position: Position { line, block: None }, children: Vec::new() };
        let mut node = Node { marks, weight: limits::ALIAS_NODE_WEIGHT, ..Node::default() };
        let anchor = match event {
            Event::Alias(anchor) => return self.alias(anchor, line, depth),
            Event::Scalar(text, style, anchor, tag) => {
                node.weight += text.len();
                if style == ScalarStyle::Literal {
                    node.marks.position.block = Some(line + 1);
                }
                let plain =
                    style == ScalarStyle::Plain && tag.is_none_or(|tag| tag.suffix != "str");
                node.value =
                    if plain { scalar::resolve(text) } else { Value::String(text.into_owned()) };
                anchor
            }
            _ if depth >= limits::DEPTH => return Err(too_deep(line)),
            Event::SequenceStart(anchor, _) => {
                self.sequence(&mut node, depth + 1).map(|()| anchor)?
            }
            Event::MappingStart(anchor, _) => {
                self.mapping(&mut node, depth + 1).map(|()| anchor)?
            }
            _ => return Err(Error { line, cause: "the document ends too early".to_owned() }),
        };
        if anchor != 0 {
            self.copying(node.weight, line)?;
            self.anchors.resize(self.anchors.len().max(anchor + 1), None);
            if let Some(slot) = self.anchors.get_mut(anchor) {
                *slot = Some(node.clone());
            }
        }
        Ok(node)
    }

    fn alias(&mut self, anchor: usize, line: usize, depth: usize) -> Result<Node, Error> {
        let cycle =
            || Error { line, cause: "an alias refers to the value that holds it".to_owned() };
        let node = self.anchors.get(anchor).and_then(Option::as_ref).ok_or_else(cycle)?.clone();
        self.copying(node.weight, line)?;
        if depth + node.height > limits::DEPTH { Err(too_deep(line)) } else { Ok(node) }
    }

    fn copying(&mut self, weight: usize, line: usize) -> Result<(), Error> {
        self.copied = self.copied.saturating_add(weight);
        if self.copied > self.allowance {
            return Err(Error { line, cause: "aliases expand to more than the limit".to_owned() });
        }
        Ok(())
    }

    /// The work of what anchors and aliases have copied so far.
    pub(crate) fn alias_work(&self) -> usize {
        self.copied.saturating_mul(4)
    }

    /// The next entry of a collection, counted into its parent; `None` at the collection's end.
    fn child(&mut self, parent: &mut Node, depth: usize) -> Result<Option<Node>, Error> {
        let (event, span) = self.event()?;
        if matches!(event, Event::SequenceEnd | Event::MappingEnd) {
            return Ok(None);
        }
        let child = self.node(event, span, depth)?;
        parent.weight = parent.weight.saturating_add(child.weight);
        parent.height = parent.height.max(child.height + 1);
        Ok(Some(child))
    }

    fn sequence(&mut self, node: &mut Node, depth: usize) -> Result<(), Error> {
        let mut items = Vec::new();
        while let Some(item) = self.child(node, depth)? {
            if self.marked {
                node.marks.children.push((Step::Index(items.len()), item.marks));
            }
            items.push(item.value);
        }
        node.value = Value::Array(items);
        Ok(())
    }

    fn mapping(&mut self, node: &mut Node, depth: usize) -> Result<(), Error> {
        let (mut map, mut has_merged) = (Map::new(), false);
        while let Some(key) = self.child(node, depth)? {
            let mut entry = self.child(node, depth)?.unwrap_or_default();
            let name = match key.value {
                Value::String(name) => name,
                // `{{ x }}` in an unrendered template is a map whose key is a map.
                Value::Object(_) | Value::Array(_) => "{{}}".to_owned(),
                scalar => scalar.to_string(),
            };
            if name == "<<" {
                has_merged = true;
                merge(&mut map, &mut node.marks, entry.value, entry.marks);
                continue;
            }
            if self.marked {
                entry.marks.position.line = key.marks.position.line;
                node.marks.children.push((Step::Key(name.clone()), entry.marks));
            }
            let may_repeat = has_merged || name == "{{}}";
            if map.insert(name, entry.value).is_some() && !may_repeat {
                self.repeated_keys.push(key.marks.position.line);
            }
        }
        node.value = Value::Object(map);
        Ok(())
    }
}

/// A merge key: what the map has already wins, and so does an earlier map of a list.
fn merge(map: &mut Map<String, Value>, marks: &mut Marks, from: Value, from_marks: Marks) {
    let mut children = from_marks.children.into_iter();
    match from {
        Value::Array(items) => {
            for item in items {
                merge(
                    map,
                    marks,
                    item,
                    children.next().unwrap_or_else(|| (Step::Index(0), Marks::default())).1,
                );
            }
        }
        Value::Object(entries) => {
            marks.children.extend(
                children
                    .filter(|(step, _)| matches!(step, Step::Key(key) if !map.contains_key(key))),
            );
            for (key, value) in entries {
                map.entry(key).or_insert(value);
            }
        }
        _ => {}
    }
}

fn too_deep(line: usize) -> Error {
    Error { line, cause: format!("nesting is deeper than {} levels", limits::DEPTH) }
}

impl Iterator for Documents<'_> {
    type Item = Result<Document, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.done {
            return None;
        }
        let next = self.document().transpose();
        self.done = !matches!(next, Some(Ok(_)));
        next
    }
}
