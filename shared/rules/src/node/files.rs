//! The files of a machine, and the list entries that write them.

use std::collections::BTreeMap;
use std::ops::Bound;

use upgrade_guard_syntax::{Work, decode, glob};

use super::Text;
use crate::finding::{Context, Field};
use crate::object::Surroundings;
use crate::object::kinds::{CONFIG_MAP, SECRET};
use crate::object::limits::EMBEDDED_BYTES;

/// One file.
#[derive(Clone, Debug, Default)]
pub struct NodeFile {
    /// Its content.
    pub text: Text,
    /// A command copied it elsewhere, and it is the copy that counts.
    pub staged: bool,
}

/// The files that a bootstrap config writes or edits, by absolute path.
#[derive(Default)]
pub struct Disk(BTreeMap<String, Versions>);

/// What one path may hold.
#[derive(Default)]
struct Versions {
    /// What it holds if a branch that replaces it does not run. These are in doubt.
    earlier: Vec<NodeFile>,
    last: NodeFile,
}

/// How many earlier versions of a file are kept.
const MOST_EARLIER: usize = 6;

impl Versions {
    fn iter(&self) -> impl Iterator<Item = &NodeFile> {
        self.earlier.iter().chain([&self.last])
    }
}

impl Disk {
    /// One file.
    pub fn get(&self, path: &str) -> Option<&NodeFile> {
        Some(&self.0.get(path)?.last)
    }

    /// Every file, sorted by path. One that a condition may replace comes once for each content.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &NodeFile)> {
        self.0.iter().flat_map(|(path, versions)| versions.iter().map(|file| (path.as_str(), file)))
    }

    /// The files at any depth under a directory: path, the rest of it after the directory, file.
    pub fn under(
        &self,
        directory: &str,
    ) -> impl Iterator<Item = (&str, &str, &NodeFile)> + use<'_> {
        let prefix = format!("{}/", directory.trim_end_matches('/'));
        let from = self.0.range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded));
        let within = from.map_while(move |(path, versions)| {
            Some((path.as_str(), path.strip_prefix(&prefix)?, versions))
        });
        within
            .flat_map(|(path, rest, versions)| versions.iter().map(move |file| (path, rest, file)))
    }

    /// The files that a path or a pattern names, each with the part of its path that a copy would
    /// keep. With `contents`, a directory stands for what is in it, as in `cp directory/. there`.
    pub(super) fn matching(
        &self,
        cx: &Context<'_>,
        path: &str,
        contents: bool,
    ) -> Vec<(String, String)> {
        let (directory, name) = path.rsplit_once('/').unwrap_or_default();
        let mut found: Vec<(&str, String)> = if name.contains(['*', '?']) {
            let paid = |rest: &str| cx.pay(Work::Search(8 * rest.len().saturating_mul(name.len())));
            let is_match = |rest: &str| {
                let first = rest.split('/').next().unwrap_or_default();
                !first.starts_with('.') && glob::matches(name, first)
            };
            let within = self.under(directory).take_while(|(_, rest, _)| paid(rest));
            within
                .filter(|(_, rest, _)| is_match(rest))
                .map(|(path, rest, _)| (path, rest.to_owned()))
                .collect()
        } else if self.get(path).is_some() {
            vec![(path, name.to_owned())]
        } else {
            let kept =
                |rest: &str| if contents { rest.to_owned() } else { format!("{name}/{rest}") };
            self.under(path).map(|(path, rest, _)| (path, kept(rest))).collect()
        };
        found.dedup();
        let paid = found.into_iter().take_while(|(path, _)| cx.pay(Work::FilePath(path.len())));
        paid.map(|(path, kept)| (path.to_owned(), kept)).collect()
    }

    pub(super) fn get_mut(&mut self, path: &str) -> Option<&mut NodeFile> {
        Some(&mut self.0.get_mut(path)?.last)
    }

    pub(super) fn has_earlier(&self, path: &str) -> bool {
        self.0.get(path).is_some_and(|versions| !versions.earlier.is_empty())
    }

    pub(super) fn take_earlier(&mut self, path: &str) -> Vec<Text> {
        let earlier = self.0.get_mut(path).map(|versions| std::mem::take(&mut versions.earlier));
        earlier.into_iter().flatten().map(|file| file.text).collect()
    }

    pub(super) fn add_earlier(&mut self, cx: &Context<'_>, path: &str, mut text: Text) {
        const DOUBT: &str = "a condition decides whether the file is changed";
        let Some(Versions { earlier, .. }) = self.0.get_mut(path) else { return };
        text.doubt(cx, DOUBT);
        if earlier.len() >= MOST_EARLIER
            && let Some(place) = text.place(0)
        {
            earlier.pop();
            text = Text::unknown(place, DOUBT);
        }
        earlier.push(NodeFile { text, staged: false });
    }

    pub(super) fn remove(&mut self, path: &str) {
        self.0.remove(path);
    }

    pub(super) fn write(&mut self, cx: &Context<'_>, path: String, text: Text, append: bool) {
        let work =
            [Work::FilePath(path.len()), Work::Records(4), Work::Search(2 * text.as_str().len())];
        if !work.into_iter().all(|work| cx.pay(work)) || path.starts_with("/dev/") {
            return;
        }
        let known = self.0.contains_key(&path);
        let Versions { earlier, last: file } = self.0.entry(path).or_default();
        if append {
            earlier.iter_mut().filter(|_| text.pay(cx)).for_each(|file| file.text.append(&text));
            file.text.partial |= !known;
            file.text.append(&text);
        } else {
            *file = NodeFile { text, staged: false };
        }
        if file.text.as_str().len() > EMBEDDED_BYTES
            && let Some(place) = file.text.place(0)
        {
            cx.unreadable(place, decode::TOO_LARGE);
            file.text = Text::default();
        }
    }

    /// Writes an entry of `files`, of cloud-init's `write_files`, or of kops's `fileAssets`.
    pub(super) fn read_entry(&mut self, cx: &Context<'_>, entry: &Field<'_>) {
        let Some(path) = entry.key("path").name() else { return };
        let base64 = entry.key("isBase64").bool().filter(|set| *set).map(|_| "base64");
        let content = entry.key("content");
        let text = match (entry.first(&["contentFrom"]), entry.key("encoding").name().or(base64)) {
            (Some(from), encoding) => from_carrier(cx, &from, encoding),
            (None, None | Some("text/plain")) => Text::of_field(&content)
                .unwrap_or_else(|| Text::new(String::new(), entry.place(), false)),
            (None, Some(encoding)) => {
                Text::decoded(cx, content.place(), content.str().unwrap_or_default(), encoding)
            }
        };
        self.write(cx, absolute("/", path), text, entry.key("append").bool() == Some(true));
    }
}

/// The content that `contentFrom` names. It is read only where its Secret is among the manifests.
fn from_carrier(cx: &Context<'_>, from: &Field<'_>, encoding: Option<&str>) -> Text {
    let config_map = from.first(&["configMap", "configMapRef"]);
    let kind = if config_map.is_some() { CONFIG_MAP } else { SECRET };
    let read = || {
        let reference = config_map.clone().or_else(|| from.first(&["secret", "secretRef"]))?;
        let carrier =
            cx.get(&kind, from.object().namespace(), reference.key("name").name()?).ok()?;
        let text = Text::of_carrier(cx, &carrier, Some(reference.key("key").name()?))
            .into_iter()
            .next()?;
        let encoded =
            encoding.filter(|it| *it != "text/plain" && text.gap.is_none()).zip(text.place(0));
        Some(
            encoded
                .map(|(encoding, place)| Text::decoded(cx, place, text.as_str(), encoding))
                .unwrap_or(text),
        )
    };
    let text = (cx.surroundings() == Surroundings::Manifests).then(read).flatten();
    text.unwrap_or_else(|| Text::unknown(from.place(), &format!("it is held in a {}", kind.kind)))
}

/// A path from the root, with no `.`, `..` or doubled slash.
pub(super) fn absolute(directory: &str, path: &str) -> String {
    let start = if path.starts_with('/') { "" } else { directory };
    let mut resolved = String::with_capacity(start.len() + path.len() + 2);
    for part in start.split(['/']).chain(path.split(['/'])) {
        match part {
            "" | "." => {}
            ".." => resolved.truncate(resolved.rfind('/').unwrap_or(0)),
            name => resolved.extend(["/", name]),
        }
    }
    if resolved.is_empty() { "/".to_owned() } else { resolved }
}

/// [`absolute`], for a directory that a script can make long and work in often.
pub(super) fn resolve(cx: &Context<'_>, directory: &str, path: &str) -> String {
    cx.pay(Work::FilePath(directory.len() + path.len()));
    absolute(directory, path)
}

/// The last part of a path.
pub(super) fn file_name(path: &str) -> &str {
    let start = path.bytes().rposition(|byte| byte == b'/').map_or(0, |at| at + 1);
    path.get(start..).unwrap_or(path)
}
