//! A set of objects that remembers where each was written.

mod read;

use std::collections::BTreeMap;

use serde_json::Value;
use upgrade_guard_rules::{Finding, Manifests, Object, Path, kinds, review};

use crate::file::File;
use crate::kustomize::Builds;
use crate::locate::{self, Wanted};
use crate::{Config, Located, Options, Problem, Report, Skipped, Source, extract, parallel};

/// Stands for the policy in a finding about the input itself.
pub const INPUT: &str = "input";

/// Tells a module which file an item of a `List` came from, so that it too can tell overlays apart.
const SOURCE_ANNOTATION: &str = "upgrade-guard/source";

/// A longer line is minified or encoded, and shows much besides the fault.
const LONGEST_EXCERPT: usize = 240;

/// Objects that are ready to be judged. [`crate::check`] is the short way; this is for a front that
/// also needs the objects, or has findings of its own making to locate.
pub struct Input {
    manifests: Manifests,
    files: Vec<File>,
    /// By the number in each object's origin.
    slots: Vec<Slot>,
    context: Option<String>,
    problems: Vec<Problem>,
    skipped: Vec<Skipped>,
    /// Placeholders that stand for YAML which could not be seen.
    unseen: Vec<Located>,
    builds: Builds,
}

/// Where an object was written.
struct Slot {
    file: usize,
    part: usize,
    document: usize,
    /// Through the lists that hold it.
    at: Path,
}

impl Input {
    /// Decodes, fills and parses the sources.
    pub fn read(sources: Vec<Source>, options: &Options) -> Self {
        read::read(sources, options)
    }

    /// Objects that were read from the cluster of a kubeconfig context.
    pub fn from_cluster(context: &str, objects: Vec<Object>) -> Self {
        Self {
            manifests: Manifests::new(objects),
            context: Some(context.to_owned()),
            ..Self::empty()
        }
    }

    fn empty() -> Self {
        let manifests = Manifests::new(Vec::new());
        Self {
            manifests,
            files: vec![],
            slots: vec![],
            context: None,
            problems: vec![],
            skipped: vec![],
            unseen: vec![],
            builds: Builds::default(),
        }
    }

    /// Records input that belongs to the set but could not be fetched.
    pub fn add_problems(&mut self, problems: impl IntoIterator<Item = Problem>) {
        self.problems.extend(problems);
    }

    /// What could not be read.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The objects.
    pub fn manifests(&self) -> &Manifests {
        &self.manifests
    }

    /// The kubeconfig context, if the objects came from a cluster.
    pub fn context(&self) -> Option<&str> {
        self.context.as_deref()
    }

    /// The objects as the items of a `List` for a policy module.
    pub fn list_items(&self) -> Vec<Value> {
        let items = self.manifests.objects().iter().map(|object| {
            let mut item = object.value().clone();
            object
                .origin()
                .into_iter()
                .for_each(|(file, _)| extract::annotate(&mut item, SOURCE_ANNOTATION, file));
            item
        });
        items.collect()
    }

    /// Runs the policies, and locates what they find.
    pub fn check(&self, config: &Config) -> Report {
        self.report(config, self.locate(self.review(config)))
    }

    /// Runs the policies.
    pub fn review(&self, config: &Config) -> Vec<Finding> {
        let findings = review::together(config.policies(), &self.manifests, |objects, judge| {
            parallel::map(parallel::parts(objects), judge)
        });
        findings.into_iter().filter_map(|finding| self.with_patches(config, finding)).collect()
    }

    /// Makes an error `unverified` if the kustomize patches that were skipped would take it away.
    /// `None` if the settings then ignore it. [`Input::review`] has done this already.
    pub fn with_patches(&self, config: &Config, finding: Finding) -> Option<Finding> {
        self.builds.reconsider(&self.manifests, config, finding)
    }

    /// Whether an object was read from these files, and not from others.
    pub fn holds(&self, object: &Object) -> bool {
        self.slot(object).is_some()
    }

    fn slot(&self, object: &Object) -> Option<&Slot> {
        let (_, number) = object.origin()?;
        self.slots
            .get(number)
            .filter(|_| self.manifests.objects().get(number).is_some_and(|own| own.same(object)))
    }

    /// A report of these findings, with what was read, skipped and not readable.
    pub fn report(&self, config: &Config, findings: Vec<Located>) -> Report {
        let mut report = Report {
            problems: self.problems.clone(),
            skipped: self.skipped.clone(),
            policies: config.policies().iter().map(|(policy, _)| policy.name).collect(),
            ..Report::default()
        };
        report.summary.files = self.slots.chunk_by(|a, b| a.file == b.file).count();
        report.summary.objects = self.manifests.objects().len();
        report.summary.skipped = self.skipped.len();
        report.summary.contexts = usize::from(self.context.is_some() && report.summary.objects > 0);
        let wanted = config.reports_unreadable();
        report.extend(findings.into_iter().chain(self.unseen.iter().filter(|_| wanted).cloned()));
        report
    }

    /// Gives findings on objects of this set their file and line, and keeps their order.
    pub fn locate(&self, findings: Vec<Finding>) -> Vec<Located> {
        let mut by_file: BTreeMap<usize, BTreeMap<usize, Vec<(usize, Wanted)>>> = BTreeMap::new();
        let mut located = Vec::with_capacity(findings.len());
        for finding in findings {
            if let Some(slot) = self.slot(&finding.place.object) {
                let wanted = Wanted {
                    document: slot.document,
                    path: slot.at.join(finding.place.path.steps()),
                    inner: finding.place.line,
                };
                by_file
                    .entry(slot.file)
                    .or_default()
                    .entry(slot.part)
                    .or_default()
                    .push((located.len(), wanted));
            }
            located.push(Located { context: self.context.clone(), ..finding.into() });
        }
        let work = by_file
            .into_iter()
            .filter_map(|(file, parts)| Some((self.files.get(file)?, parts)))
            .collect();
        for found in parallel::map(work, |(file, parts)| find_in(file, parts)).into_iter().flatten()
        {
            if let Some(finding) = located.get_mut(found.finding) {
                let shown = finding.object.kind != kinds::SECRET.kind;
                finding.file = Some(found.file.to_owned());
                finding.line = Some(found.line);
                finding.excerpt = excerpt(found.text).filter(|_| shown);
            }
        }
        located
    }
}

struct FoundLine<'a> {
    finding: usize,
    file: &'a str,
    line: usize,
    text: &'a str,
}

fn find_in(file: &File, parts: BTreeMap<usize, Vec<(usize, Wanted)>>) -> Vec<FoundLine<'_>> {
    let written: Vec<&str> = file.written.lines().collect();
    let mut found = Vec::new();
    for (part, wanted) in
        parts.iter().filter_map(|(part, wanted)| Some((file.parts.get(*part)?, wanted)))
    {
        let lines = locate::lines(file.text(part), wanted.iter().map(|(_, wanted)| wanted));
        found.extend(wanted.iter().zip(lines).map(|((finding, _), line)| {
            let line = file.line(part, line);
            FoundLine {
                finding: *finding,
                file: &file.name,
                line,
                text: written.get(line - 1).unwrap_or(&""),
            }
        }));
    }
    found
}

/// A line as a report may show it: not at all, if it is so long that it holds much besides the fault.
pub fn excerpt(line: &str) -> Option<String> {
    (line.len() <= LONGEST_EXCERPT).then(|| line.to_owned())
}
