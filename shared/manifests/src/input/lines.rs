//! The file and the line at which a place is written.

use std::collections::BTreeMap;

use upgrade_guard_rules::{Finding, Place, kinds};

use super::{Input, Slot};
use crate::file::File;
use crate::locate::{self, Wanted};
use crate::rendered::SourceLine;
use crate::{Located, parallel};

/// A longer line is minified or encoded, and shows much besides the fault.
const LONGEST_EXCERPT: usize = 240;

/// By part of a file, with the position of each place among all.
type ByPart = BTreeMap<usize, Vec<(usize, Wanted)>>;

impl Input {
    /// Gives findings on objects of this set their file and line, and keeps their order.
    pub fn locate(&self, findings: Vec<Finding>) -> Vec<Located> {
        let lines =
            self.lines_of(&findings.iter().map(|finding| &finding.place).collect::<Vec<_>>());
        let located = findings.into_iter().zip(lines).map(|(finding, lines)| {
            let line = lines.into_iter().next().or_else(|| self.start_of(&finding.place));
            let is_shown = !finding.place.object.is(&kinds::SECRET);
            let located = Located { context: self.context.clone(), ..finding.into() };
            match line {
                Some(SourceLine { file, number, excerpt }) => Located {
                    file: Some(file),
                    line: Some(number),
                    excerpt: excerpt.filter(|_| is_shown),
                    ..located
                },
                None => located,
            }
        });
        located.collect()
    }

    /// For a place in a rendered object: the overlay or the release.
    pub fn start_of(&self, place: &Place) -> Option<SourceLine> {
        let Slot::Build(build) = self.slot(&place.object)? else { return None };
        Some(self.rendered.get(*build)?.start())
    }

    /// For each place, the lines at which it may be written, the likeliest first. A place in a file
    /// has one.
    pub fn lines_of(&self, places: &[&Place]) -> Vec<Vec<SourceLine>> {
        let mut by_file: BTreeMap<usize, ByPart> = BTreeMap::new();
        let mut lines = Vec::with_capacity(places.len());
        for (position, place) in places.iter().enumerate() {
            lines.push(match self.slot(&place.object) {
                Some(Slot::Build(build)) => {
                    let provenance = self.rendered.get(*build);
                    provenance
                        .map(|it| it.lines(&place.object, &place.path, place.line))
                        .unwrap_or_default()
                }
                Some(Slot::File(slot)) => {
                    let wanted = Wanted {
                        document: slot.document,
                        path: slot.at.join(place.path.steps()),
                        inner: place.line,
                    };
                    by_file
                        .entry(slot.file)
                        .or_default()
                        .entry(slot.part)
                        .or_default()
                        .push((position, wanted));
                    Vec::new()
                }
                None => Vec::new(),
            });
        }
        let work = by_file
            .into_iter()
            .filter_map(|(file, parts)| Some((self.files.get(file)?, parts)))
            .collect();
        for (position, line) in
            parallel::map(work, |(file, parts)| find_in(file, &parts)).into_iter().flatten()
        {
            lines.get_mut(position).into_iter().for_each(|lines| lines.push(line.clone()));
        }
        lines
    }
}

fn find_in(file: &File, parts: &ByPart) -> Vec<(usize, SourceLine)> {
    let written: Vec<&str> = file.written.lines().collect();
    let mut found = Vec::new();
    for (part, wanted) in
        parts.iter().filter_map(|(part, wanted)| Some((file.parts.get(*part)?, wanted)))
    {
        let lines = locate::lines(file.text(part), wanted.iter().map(|(_, wanted)| wanted));
        found.extend(wanted.iter().zip(lines).map(|((position, _), line)| {
            let number = file.line(part, line);
            let excerpt = excerpt(written.get(number - 1).unwrap_or(&""));
            (*position, SourceLine { file: file.name.clone(), number, excerpt })
        }));
    }
    found
}

/// A line as a report may show it: not at all, if it is so long that it holds much besides the fault.
pub fn excerpt(line: &str) -> Option<String> {
    (line.len() <= LONGEST_EXCERPT).then(|| line.to_owned())
}
