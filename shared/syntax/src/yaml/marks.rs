//! The line of each field of a document.

use crate::{Path, Step};

/// Where a field is in the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The line of its key, or of its entry in a list, counted from 1.
    pub line: usize,
    /// For a literal block (`|`), whose lines are those of the text: the line of its first line.
    pub block: Option<usize>,
}

impl Position {
    /// The line of the text that holds a line of the field's string, or else the field itself.
    pub fn line_of(self, inner: Option<usize>) -> usize {
        self.block.zip(inner).map_or(self.line, |(first, inner)| first + inner.saturating_sub(1))
    }
}

/// The positions of a value and of all that it holds.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub(super) position: Position,
    pub(super) children: Vec<(Step, Marks)>,
}

impl Marks {
    /// The most keys that [`Marks::locate`] may have to compare.
    pub fn longest_search(&self) -> usize {
        let is_map = matches!(self.children.first(), Some((Step::Key(_), _)));
        let below = self.children.iter().map(|(_, child)| child.longest_search()).max();
        below.unwrap_or(0) + if is_map { self.children.len() } else { 0 }
    }

    /// The position of a field, or of its nearest parent if the field is not written.
    pub fn locate(&self, path: &Path) -> Position {
        let mut marks = self;
        for step in path.steps() {
            let child = match step {
                Step::Index(index) => marks.children.get(*index).filter(|(known, _)| known == step),
                Step::Key(_) => marks.children.iter().rfind(|(known, _)| known == step),
            };
            match child {
                Some((_, child)) => marks = child,
                None => return Position { line: marks.position.line, block: None },
            }
        }
        marks.position
    }
}
