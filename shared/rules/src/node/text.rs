//! Text that remembers where each of its lines was written.

use upgrade_guard_syntax::sed::{Line, Sed};
use upgrade_guard_syntax::shell::lex::feeds;
use upgrade_guard_syntax::{Work, decode};

use super::Component;
use crate::facts::is_placeholder;
use crate::finding::{Context, Field};
use crate::object::kinds::SECRET;
use crate::object::{Gap, Object, Place, is_encrypted};

const ENCRYPTED: &str = "it is encrypted";

/// The content of a file, a script or a pipe, as far as it is known.
#[derive(Clone, Debug, Default)]
pub struct Text {
    string: String,
    /// The line feeds in `string`.
    feeds: usize,
    /// In the order of their first lines.
    runs: Vec<Run>,
    /// The first part that could not be read.
    pub gap: Option<Gap>,
    /// It holds only what is added to content that is not known, such as a file of the image.
    pub partial: bool,
    /// That content is this component's ConfigMap in the running cluster.
    pub live: Option<Component>,
    /// In a pipe: the file that it was read from.
    pub(super) source: Option<String>,
}

/// Lines that come from one place.
#[derive(Clone, Debug)]
struct Run {
    first: usize,
    place: Place,
    /// The lines follow one another at that place too.
    verbatim: bool,
}

impl Text {
    pub(super) fn new(string: String, place: Place, verbatim: bool) -> Self {
        let runs = vec![Run { first: 0, place, verbatim }];
        Self { feeds: feeds(&string), string, runs, ..Self::default() }
    }

    /// Content of which nothing is known.
    pub(super) fn unknown(place: Place, cause: &str) -> Self {
        Self { gap: Some(Gap { place, cause: cause.to_owned() }), ..Self::default() }
    }

    /// Content that is there already and is not known, before any edit.
    pub(super) fn edits() -> Self {
        Self { partial: true, ..Self::default() }
    }

    /// The string that a field holds.
    pub fn of_field(field: &Field<'_>) -> Option<Self> {
        let string = field.scalar()?;
        let (place, verbatim) = field.text_place();
        if is_encrypted(&string) {
            return Some(Self::unknown(place, ENCRYPTED));
        }
        Some(Self::new(string, place, verbatim))
    }

    /// The string that a field holds in base64, as a Secret's `data` does.
    pub fn of_base64(cx: &Context<'_>, field: &Field<'_>) -> Option<Self> {
        Some(Self::decoded(cx, field.place(), field.str()?, "base64"))
    }

    /// What a ConfigMap or a Secret holds under one key, or under all.
    pub(crate) fn of_carrier(cx: &Context<'_>, carrier: &Object, key: Option<&str>) -> Vec<Self> {
        let values = |map: &str| {
            cx.read(carrier)
                .key(map)
                .entries()
                .filter(move |(own, _)| key.is_none_or(|key| key == *own))
        };
        let plain = values("stringData").filter_map(|(_, value)| Self::of_field(&value));
        let stored = values("data").filter_map(|(_, value)| {
            if carrier.is(&SECRET) { Self::of_base64(cx, &value) } else { Self::of_field(&value) }
        });
        plain.chain(stored).collect()
    }

    /// Encoded content. What does not decode is reported at once: it could be anything, a script too.
    pub(super) fn decoded(cx: &Context<'_>, place: Place, content: &str, encoding: &str) -> Self {
        if is_encrypted(content) {
            return Self::unknown(place, ENCRYPTED);
        }
        if encoding != "gzip" && is_placeholder(content) {
            return Self::unknown(place, "it is an unfilled placeholder");
        }
        match decode::decode(content, encoding, &cx.allowance) {
            Ok(plain) => Self::new(plain, place, false),
            Err(cause) => {
                cx.unreadable(place, cause);
                Self::default()
            }
        }
    }

    /// What is known of the content.
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// Where a line, counted from 0, was written. `None` only when nothing was.
    pub fn place(&self, line: usize) -> Option<Place> {
        self.run_at(line).map(|run| run.place).or_else(|| Some(self.gap.as_ref()?.place.clone()))
    }

    /// The lines that are not blank or comments, trimmed, with their numbers.
    pub fn active_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.string
            .lines()
            .map(str::trim)
            .enumerate()
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    }

    pub(super) fn is_verbatim_at(&self, line: usize) -> bool {
        self.run_at(line).is_some_and(|run| run.verbatim)
    }

    /// The rest of the run that holds `line`, starting at that line.
    fn run_at(&self, line: usize) -> Option<Run> {
        let after = self.runs.partition_point(|run| run.first <= line);
        let mut run = self.runs.get(after.checked_sub(1)?)?.clone();
        if run.verbatim {
            run.place.line = run.place.line.map(|first| first + line - run.first);
        }
        run.first = line;
        Some(run)
    }

    /// `string`, which is this text's lines from `first` on, or is made from them line by line.
    pub(super) fn excerpt(&self, first: usize, string: String) -> Self {
        let feeds = feeds(&string);
        let later = self.runs.iter().skip(self.runs.partition_point(|run| run.first <= first));
        let runs = self
            .run_at(first)
            .into_iter()
            .chain(later.take_while(|run| run.first <= first + feeds).cloned());
        let runs = runs.map(|run| Run { first: run.first - first, ..run }).collect();
        Self { string, feeds, runs, ..Self::default() }
    }

    pub(super) fn append(&mut self, other: &Text) {
        let offset = self.feeds;
        self.runs
            .extend(other.runs.iter().map(|run| Run { first: run.first + offset, ..run.clone() }));
        self.string.push_str(&other.string);
        self.feeds += other.feeds;
        self.gap = self.gap.take().or_else(|| other.gap.clone());
        self.partial |= other.partial;
        self.live = self.live.or(other.live);
        self.source = other.source.clone().or(self.source.take());
    }

    /// Appends on a line of its own, whose number it returns.
    pub(super) fn append_line(&mut self, other: &Text) -> usize {
        if !self.string.is_empty() && !self.string.ends_with('\n') {
            self.string.push('\n');
            self.feeds += 1;
        }
        let line = self.feeds;
        self.append(other);
        line
    }

    /// The same text with other words on its lines.
    pub(super) fn rewritten(self, string: String) -> Self {
        Self { feeds: feeds(&string), string, ..self }
    }

    /// Marks all of it as something that may never happen.
    pub(super) fn doubt(&mut self, cx: &Context<'_>, doubt: &str) {
        if self.pay(cx) {
            self.runs.iter_mut().for_each(|run| run.place.doubt = Some(doubt.to_owned()));
        }
    }

    /// The text as a sed script leaves it. Lines that it changes are placed at `command`.
    pub(super) fn edited(&self, cx: &Context<'_>, sed: &Sed, command: &Place) -> Option<Self> {
        let lines = sed.apply(&self.string, self.partial, &cx.allowance)?;
        let is_kept = |(number, line): (usize, &Line)| line.kept_from == Some(number);
        if lines.len() == self.string.lines().count() && lines.iter().enumerate().all(is_kept) {
            return Some(self.copy(cx));
        }
        let (gap, source) = (self.gap.clone(), self.source.clone());
        let mut edited =
            Self { gap, source, partial: self.partial, live: self.live, ..Self::default() };
        for Line { text, kept_from } in lines {
            edited.append(&match kept_from {
                Some(number) => self.excerpt(number, text + "\n"),
                None => Self::new(text + "\n", command.clone(), false),
            });
        }
        edited.pay(cx).then_some(edited)
    }

    /// One of its lines with its place, to be split into words.
    pub(super) fn line_to_split<'a>(
        &self,
        cx: &Context<'_>,
        number: usize,
        line: &'a str,
    ) -> Option<(&'a str, Place)> {
        Some((line, self.place(number).filter(|_| cx.pay(Work::Split(line.len())))?))
    }

    /// A copy; empty once the allowance of work is used up.
    pub(super) fn copy(&self, cx: &Context<'_>) -> Self {
        if self.pay(cx) { self.clone() } else { Self::default() }
    }

    /// Pays for one pass over it.
    pub(super) fn pay(&self, cx: &Context<'_>) -> bool {
        cx.pay(Work::Bytes(self.string.len())) && cx.pay(Work::Records(self.runs.len()))
    }
}
