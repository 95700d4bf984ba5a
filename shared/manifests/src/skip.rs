//! Tells the other YAML of a repository from a manifest, whole or broken.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::file::File;

pub(crate) const NOT_A_MANIFEST: &str = "no Kubernetes objects";
pub(crate) const TEMPLATE: &str = "template; check what it renders";
pub(crate) const KUSTOMIZE: &str = "kustomize input; check what it builds";
pub(crate) const ASSERTION: &str = "test assertion";
pub(crate) const BROKEN_SAMPLE: &str = "test data or a vendored file that does not parse";
pub(crate) const UNRENDERED: &str =
    "a chart or folder that it names could not be rendered, and shows no sign of a cluster";

/// Whether a file is named as kuttl and Chainsaw name the parts of objects that a test expects.
pub(crate) fn is_assertion(file: &File) -> bool {
    let name = file.name.rsplit('/').next().unwrap_or_default();
    let has = |words: &[&str]| name.split(['-', '_', '.']).any(|word| words.contains(&word));
    let is_step = name.starts_with(|first: char| first.is_ascii_digit());
    file.discovered
        && (has(&["assert", "asserts", "assertion", "assertions"]) || (is_step && has(&["errors"])))
}

/// What only a Helm template says. ClusterClass patches and cloud-init use `{{ }}` too.
const HELM_WORDS: [&str; 6] =
    [".Values", ".Release.", ".Chart.", ".Capabilities.", ".Files.", "include \""];

/// A chart's template, which may parse as YAML and still not be what is applied.
pub(crate) fn is_chart_template(file: &File) -> bool {
    file.in_chart && file.written.contains("{{")
}

/// Why a file that does not parse, from `line` on, is no cause for complaint.
pub(crate) fn excuse(file: &File, line: usize) -> Option<&'static str> {
    let text = &file.written;
    let steers = |line: &str| line.starts_with("{{") || line.starts_with("{%");
    let at_error = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim_start();
    let is_template = steers(at_error) || text.lines().any(steers) || says_helm(text);
    if is_template && (file.discovered || mentions_objects(text.as_bytes())) {
        return Some(TEMPLATE);
    }
    (file.discovered && !mentions_objects(text.as_bytes())).then_some(NOT_A_MANIFEST)
}

fn says_helm(text: &str) -> bool {
    let mut actions = text.split("{{").skip(1).filter_map(|after| Some(after.split_once("}}")?.0));
    actions.any(|action| HELM_WORDS.iter().any(|word| action.contains(word)))
}

/// Whether bytes that could not be read may have been meant as a manifest.
pub(crate) fn mentions_objects(bytes: &[u8]) -> bool {
    let is_wide = bytes.iter().take(4).any(|&byte| byte == 0);
    let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
    is_wide || text.contains("apiVersion") || text.starts_with("kind:") || text.contains("\nkind:")
}

/// Whether a document tells kustomize what to build. One in a file of that name needs no `kind`.
pub(crate) fn is_kustomization(file: &str, document: &Value) -> bool {
    let name = file.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    match document.get("apiVersion").and_then(Value::as_str) {
        Some(api_version) => api_version.starts_with("kustomize.config.k8s.io/"),
        None => name == "kustomization.yaml" || name == "kustomization.yml",
    }
}

/// The files that a kustomization uses as patches. Each looks like an object, and is only part of one.
pub(crate) fn patch_files(file: &str, kustomization: &Value) -> BTreeSet<String> {
    let entries = patch_entries(kustomization);
    let paths = entries.filter_map(|entry| entry.get("path").unwrap_or(entry).as_str());
    paths.map(|path| beside(file, path)).collect()
}

/// The entries of a kustomization's lists of patches, in the order in which they are applied.
pub(crate) fn patch_entries(kustomization: &Value) -> impl Iterator<Item = &Value> {
    let keys = ["patchesStrategicMerge", "patches", "patchesJson6902"];
    keys.into_iter().filter_map(|key| kustomization.get(key)?.as_array()).flatten()
}

/// A path that is written in a file, and starts at its folder.
pub(crate) fn beside(file: &str, path: &str) -> String {
    normalized(&format!("{file}/../{path}"))
}

/// Without `.`, and without each `..` that a name before it cancels.
pub(crate) fn normalized(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/').filter(|part| !part.is_empty() && *part != ".") {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// Why a file holds something else than what was committed as a manifest, and what to do.
pub(crate) fn stand_in(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let start = bytes.get(..64).unwrap_or(bytes);
    let start = String::from_utf8_lossy(start).replace(['\u{FEFF}', ' ', '\t', '\r', '\n'], "");
    [
        ("\0GITCRYPT", ("git-crypt has encrypted it", "run `git-crypt unlock` first")),
        (
            "versionhttps://git-lfs",
            ("it is only a pointer to a file in Git LFS", "run `git lfs pull` first"),
        ),
        ("{\"data\":\"ENC[", ("SOPS has encrypted it", "check what `sops decrypt` prints")),
    ]
    .into_iter()
    .find_map(|(mark, why)| start.starts_with(mark).then_some(why))
}
