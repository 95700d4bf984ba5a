//! Changes to a file that leave every other byte as it is.
//!
//! Files hold placeholders, and scripts within YAML within YAML, so they are edited as text. Where a
//! line can be read in several ways there are several proposals, and the caller checks the result.

mod bytes;
mod layout;
mod removal;

use std::ops::Range;

use serde::Serialize;
use upgrade_guard_rules::Edit;

use crate::source::SourceLine;
use layout::Layout;

pub use bytes::apply;
pub use layout::document_at;

/// New text for a range of a decoded file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    /// In bytes.
    pub range: Range<usize>,
    /// With `\n` for a line end.
    pub text: String,
}

/// A finding's fix, for an editor. Lines and columns count from 1, columns in UTF-16 units, and
/// the end is the first character that stays.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Replacement {
    /// The line at which it starts.
    pub start_line: usize,
    /// The column at which it starts.
    pub start_column: usize,
    /// The line at which it ends.
    pub end_line: usize,
    /// The column at which it ends.
    pub end_column: usize,
    /// What takes that place.
    pub text: String,
    /// The cluster behaves as it did.
    pub safe: bool,
}

impl Replacement {
    /// `None` unless the edit can be made in exactly one way.
    pub(crate) fn of(line: &SourceLine, edit: &Edit, safe: bool) -> Option<Self> {
        let [Splice { range, text }] = <[Splice; 1]>::try_from(proposals(line, edit)).ok()?;
        let position = |at: usize| {
            let before = line.source.get(..at)?;
            Some((
                1 + before.matches('\n').count(),
                1 + before.rsplit('\n').next()?.encode_utf16().count(),
            ))
        };
        let ((start_line, start_column), (end_line, end_column)) =
            position(range.start).zip(position(range.end))?;
        Some(Self { start_line, start_column, end_line, end_column, text, safe })
    }
}

/// Whether SOPS has encrypted a file. It signs the values that it leaves readable too.
pub fn is_encrypted(text: &str) -> bool {
    text.contains("ENC[")
        && (text.contains("sops:") || text.contains("\"sops\":") || text.contains("sops_mac="))
}

/// The text of the field that starts on a line.
pub fn field_at(line: &SourceLine) -> &str {
    line.source.get(Layout(&line.source).field(line.number)).unwrap_or_default()
}

/// The ways to make an edit in the field that starts on a line, the likeliest first.
pub fn proposals(line: &SourceLine, edit: &Edit) -> Vec<Splice> {
    if is_encrypted(&line.source) {
        return Vec::new();
    }
    let layout = Layout(&line.source);
    let field = layout.field(line.number);
    let places = |word: &str, field: Range<usize>| {
        [layout.words(word, field.clone()), layout.words(word, layout.anchor_of(field))].concat()
    };
    match edit {
        Edit::Replace(old, new) => places(old, field)
            .into_iter()
            .map(|at| Splice { range: at..at + old.len(), text: new.clone() })
            .collect(),
        Edit::Remove(name) => {
            let spellings =
                [Some(name.clone()), name.contains('-').then(|| name.replace('-', "_"))]
                    .into_iter()
                    .flatten();
            let words = spellings.flat_map(|name| {
                places(&name, layout.with_name(field.clone()))
                    .into_iter()
                    .map(move |at| at..at + name.len())
            });
            words.filter_map(|word| removal::flag(layout, word)).collect()
        }
        Edit::RemoveGate(name) => places(name, field.clone())
            .into_iter()
            .filter_map(|at| {
                removal::gate(layout, at..at + name.len(), layout.with_name(field.clone()))
            })
            .collect(),
        _ => Vec::new(),
    }
}

/// Gives a name a suffix, in place of `former` if it has that. The name is the value of the first
/// `key` on the line that follows `parent`.
pub fn suffix(
    line: &SourceLine,
    [parent, key]: [&str; 2],
    former: &str,
    suffix: &str,
) -> Option<Splice> {
    let layout = Layout(&line.source);
    let field = layout.field(line.number);
    let start = layout
        .words(parent, field.clone())
        .first()
        .copied()
        .filter(|at| layout.is_key(*at + parent.len()))
        .unwrap_or(field.start);
    let key = layout
        .words(key, start..field.end)
        .into_iter()
        .map(|at| at + key.len())
        .find(|end| layout.is_key(*end))?;
    let value = layout.after(key).trim_start_matches(['"', '\'', ':', ' ']);
    let (name, _) = layout::scalar_start(value)?;
    let end = line.source.len() - value.len() + name.len();
    let length = if name.ends_with(former) { former.len() } else { 0 };
    (!is_encrypted(&line.source))
        .then(|| Splice { range: end - length..end, text: suffix.to_owned() })
}

/// Adds entries to the list under a key at the top of a document, which is made if need be.
/// Each is in block style, without its dash.
pub fn append(text: &str, key: &str, entries: &[String]) -> Option<Splice> {
    let layout = Layout(text);
    let start = (1..)
        .zip(text.lines())
        .find(|(_, line)| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(':')));
    let list = start.map(|(number, _)| layout.field(number));
    let own = list.clone().and_then(|list| text.get(list)).unwrap_or(text);
    let indent =
        own.lines().find(|line| line.trim_start().starts_with("- ")).map_or(0, layout::indent);
    let indent = if list.is_some() || indent <= 4 { indent } else { 0 };
    let lines = entries
        .iter()
        .flat_map(|entry| entry.lines().enumerate())
        .map(|(at, line)| format!("{:indent$}{}{line}\n", "", if at == 0 { "- " } else { "  " }));
    let end = list.as_ref().map_or(text.len(), |list| list.end);
    let heading = if list.is_some() { String::new() } else { format!("{key}:\n") };
    let line_end = if layout.before(end).ends_with('\n') { "" } else { "\n" };
    let is_block = start.is_none_or(|(_, line)| layout::without_comment(line).ends_with(':'))
        && !text.trim_start().starts_with('{');
    is_block.then(|| Splice {
        range: end..end,
        text: [line_end.to_owned(), heading, lines.collect()].concat(),
    })
}

#[cfg(test)]
mod tests;
