//! Prints the diff, and puts the edited files in place.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use similar::TextDiff;
use tempfile::NamedTempFile;
use upgrade_guard_manifests::{decode, edit};

use super::draft::{Draft, Editor};
use crate::input::files::read_file;
use crate::outcome::{Failure, complain};
use crate::output::{count, escape};

const CONTEXT_LINES: usize = 3;

pub fn finish(
    editor: &Editor<'_>,
    draft: &Draft,
    write: bool,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let originals = editor.originals.borrow();
    let files = draft
        .edited
        .iter()
        .filter_map(|(path, new)| originals.get(path).map(|(name, old)| (path, name, old, new)));
    let files: Vec<_> = files.filter(|(.., old, new)| old != new).collect();
    for (_, name, old, new) in &files {
        let diff = diff(name, old, new, editor.is_variable_file(name));
        if io::stdout().is_terminal() {
            writeln!(out, "{}", escape::indented(&diff, ""))
        } else {
            out.write_all(diff.as_bytes())
        }?;
    }
    out.flush()?;
    if write {
        // All are written before any takes its place, so a full disk changes nothing.
        let ready = files.iter().map(|(path, name, old, new)| {
            beside(path, old, new).map_err(|error| format!("{name}: {error}; no file was changed"))
        });
        for (copy, (path, name, ..)) in
            ready.collect::<Result<Vec<_>, _>>()?.into_iter().zip(&files)
        {
            copy.persist(path).map_err(|error| format!("{name}: {}", error.error))?;
        }
    }
    complain(&match (files.len(), write) {
        (0, _) => "nothing to change".to_owned(),
        (number, true) => format!("changed {}", count(number, "file")),
        (number, false) => format!("--write would change {}", count(number, "file")),
    });
    Ok(())
}

/// The new content, in a hidden file next to the old.
fn beside(path: &Path, old: &[u8], new: &[u8]) -> io::Result<NamedTempFile> {
    let metadata = path.metadata()?;
    let permissions = metadata.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    if read_file(path)? != old {
        return Err(io::Error::other("the file has changed since it was read"));
    }
    let mut copy = tempfile::Builder::new()
        .prefix(".upgrade-guard-")
        .tempfile_in(path.parent().unwrap_or(path))?;
    copy.write_all(new)?;
    // Only root may give a file away, as when a container edits a mounted checkout.
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(copy.as_file(), Some(metadata.uid()), Some(metadata.gid()));
    }
    copy.as_file().set_permissions(permissions)?;
    copy.as_file().sync_all()?;
    Ok(copy)
}

/// The lines around a change are left out where they may hold a token: in a file of variables, or in a Secret.
fn diff(name: &str, old: &[u8], new: &[u8], has_variables: bool) -> String {
    let text = |bytes: &[u8]| {
        String::from_utf8(bytes.to_vec())
            .ok()
            .filter(|it| !it.contains('\0'))
            .or_else(|| decode(bytes.to_vec()).ok())
            .unwrap_or_default()
    };
    let (old, new) = (text(old), text(new));
    let diff = TextDiff::from_lines(&old, &new);
    let is_secret = |line: usize| {
        old.get(edit::document_at(&old, line))
            .is_some_and(|it| it.lines().any(|it| it.trim_end() == "kind: Secret"))
    };
    let shown = diff
        .grouped_ops(CONTEXT_LINES)
        .into_iter()
        .flatten()
        .flat_map(|op| [op.old_range().start + 1, op.old_range().end]);
    let is_private =
        has_variables || (old.contains("kind: Secret") && shown.into_iter().any(is_secret));
    let name = escape::line(name.trim_start_matches('/'));
    diff.unified_diff()
        .context_radius(if is_private { 0 } else { CONTEXT_LINES })
        .header(&format!("a/{name}"), &format!("b/{name}"))
        .to_string()
}
