//! Finds and reads the files that the command line names.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use upgrade_guard_manifests::{MAX_FILE_BYTES, Problem, Source, is_static_pod_directory};

use super::ignored::Ignored;
use crate::outcome::Failure;

/// Folders of other people's files, and of files that are meant to be broken.
const LEFT_OUT: [&str; 3] = ["vendor", "node_modules", "testdata"];

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

/// What was read, and what could not be.
#[derive(Default)]
pub struct Found {
    pub sources: Vec<Source>,
    pub problems: Vec<Problem>,
    /// Where each source is, by its name.
    pub paths: BTreeMap<String, PathBuf>,
    /// What cannot be read a second time, such as standard input.
    pub streams: BTreeMap<PathBuf, Vec<u8>>,
}

/// Reads files, folders and `-`. A file that is reached twice is read once.
/// Under `static_pods` every file counts, whatever its extension, as it does for a kubelet.
pub fn read(paths: &[PathBuf], exclude: &[String], static_pods: bool) -> Result<Found, Failure> {
    let mut finder = Finder { exclude, static_pods, seen: HashSet::new(), found: Found::default() };
    for path in paths {
        if path == Path::new("-") {
            finder.standard_input();
        } else if path.is_dir() {
            finder.folder(path)?;
        } else {
            finder.file(path, false);
        }
    }
    Ok(finder.found)
}

/// Reads one byte past the limit at most, which is enough for the reader to refuse it.
pub fn read_bounded(reader: impl Read, size_hint: u64) -> io::Result<Vec<u8>> {
    let limit = MAX_FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(size_hint.min(limit) as usize);
    reader.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_bounded(file, size)
}

/// A small file of the command's own, such as its settings.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    let bytes = read_file(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(upgrade_guard_manifests::decode(bytes)
        .map_err(|error| format!("{}: {}", path.display(), error.cause))?)
}

struct Finder<'a> {
    exclude: &'a [String],
    static_pods: bool,
    seen: HashSet<PathBuf>,
    found: Found,
}

impl Finder<'_> {
    fn standard_input(&mut self) {
        if self.seen.insert("-".into()) {
            match read_bounded(io::stdin().lock(), 0) {
                Ok(bytes) => self.keep(Source::new("-", bytes), absolute(Path::new(".")).join("-")),
                Err(error) => self.found.problems.push(Problem::in_file("-", None, error)),
            }
        }
    }

    fn keep(&mut self, source: Source, path: PathBuf) {
        if !source.discovered && !path.is_file() {
            self.found.streams.insert(path.clone(), source.bytes.clone());
        }
        self.found.paths.insert(source.name.clone(), path);
        self.found.sources.push(source);
    }

    fn folder(&mut self, folder: &Path) -> Result<(), Failure> {
        let ignored = Ignored::under(folder, absolute(folder));
        let excluded = exclusions(folder, self.exclude)?;
        let walk = WalkBuilder::new(folder)
            .standard_filters(false)
            .follow_links(true)
            .sort_by_file_name(OsStr::cmp)
            .filter_entry(move |entry| {
                let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
                let is_left_out =
                    is_folder && LEFT_OUT.iter().any(|name| entry.file_name() == *name);
                !is_left_out
                    && !ignored.holds(entry.path(), is_folder)
                    && !excluded.matched(entry.path(), is_folder).is_ignore()
            })
            .build();
        for entry in walk {
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                    self.file(entry.path(), true)
                }
                Ok(_) => {}
                Err(error) => self.walk_error(folder, &error),
            }
        }
        Ok(())
    }

    /// A link that loops, or that dangles without a manifest's name, hides no manifest.
    fn walk_error(&mut self, path: &Path, error: &ignore::Error) {
        match error {
            ignore::Error::WithPath { path, err } => self.walk_error(path, err),
            ignore::Error::WithDepth { err, .. } => self.walk_error(path, err),
            ignore::Error::Loop { .. } => {}
            ignore::Error::Io(error)
                if error.kind() == io::ErrorKind::NotFound && !has_manifest_extension(path) => {}
            error => self.found.problems.push(Problem::in_file(&display_name(path), None, error)),
        }
    }

    fn file(&mut self, path: &Path, discovered: bool) {
        let folder = folder_of(path);
        let in_static_pod_directory = is_static_pod_directory(&display_name(&folder));
        if discovered
            && !(self.static_pods
                || in_static_pod_directory
                || has_manifest_extension(path)
                || path.ends_with("Kustomization"))
        {
            return;
        }
        // Overlays may link to one shared file, and each needs its own copy of those objects.
        if !self.seen.insert(folder.join(path.file_name().unwrap_or_default())) {
            return;
        }
        let name = display_name(path);
        match read_file(path) {
            Ok(bytes) => {
                let mut source = Source::new(name, bytes);
                source.discovered = discovered;
                source.static_pod |= in_static_pod_directory;
                source.in_chart = is_in_chart(&folder);
                self.keep(source, folder.join(path.file_name().unwrap_or_default()));
            }
            Err(error) => self.found.problems.push(Problem::in_file(&name, None, error)),
        }
    }
}

fn exclusions(folder: &Path, patterns: &[String]) -> Result<Gitignore, Failure> {
    let mut builder = GitignoreBuilder::new(folder);
    for pattern in patterns {
        builder.add_line(None, pattern).map_err(|error| format!("--exclude: {error}"))?;
    }
    Ok(builder.build().map_err(|error| format!("--exclude: {error}"))?)
}

/// The folder that holds a file, as an absolute path.
pub fn folder_of(file: &Path) -> PathBuf {
    absolute(file.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new(".")))
}

fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

pub fn has_manifest_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

fn is_in_chart(folder: &Path) -> bool {
    folder.ancestors().any(|parent| {
        parent.ends_with("templates") && parent.with_file_name("Chart.yaml").is_file()
    })
}

/// With `/` on every system and no leading `./`, as code hosts expect a path.
pub fn display_name(path: &Path) -> String {
    let path = path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
