//! Reads from the OpenAPI definitions of each release which kinds it has at which API versions.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result};
use serde_json::Value;
use upgrade_guard_rules::Minor;

const TABLE: &str = "shared/rules/src/facts/apis/derived.rs";

/// Each file's path holds its release, as in `v1.36.0-local/_definitions.json`. They go from the oldest to the newest.
pub fn write(files: &[&str]) -> Result<()> {
    // By group, kind and version: the first and the last release that has it.
    let mut served: BTreeMap<[String; 3], (Minor, Minor)> = BTreeMap::new();
    let mut releases = Vec::new();
    for file in files {
        let release = file
            .split('/')
            .rev()
            .find_map(Minor::parse)
            .with_context(|| format!("{file} names no release"))?;
        let schema: Value =
            serde_json::from_slice(&fs::read(file).with_context(|| file.to_string())?)
                .with_context(|| file.to_string())?;
        let definitions = ["definitions", "$defs"]
            .into_iter()
            .filter_map(|key| schema.get(key)?.as_object())
            .flatten();
        let types = definitions.filter_map(|(_, definition)| {
            definition.get("x-kubernetes-group-version-kind")?.as_array()
        });
        // Options and events of the API itself belong to every group.
        for own in types.filter_map(|types| types.first().filter(|_| types.len() == 1)) {
            let key = ["group", "kind", "version"]
                .map(|key| own.get(key).and_then(Value::as_str).unwrap_or_default().to_owned());
            served.entry(key).or_insert((release, release)).1 = release;
        }
        releases.push(release);
    }
    let is_provisional = |group: &str, kind: &str| {
        served.keys().any(|[g, k, version]| g == group && k == kind && version.contains(['a', 'b']))
    };
    let mut rows: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for ([group, kind, version], (first, last)) in &served {
        if is_provisional(group, kind) && !kind.ends_with("List") {
            let gone = (Some(last) != releases.last()).then(|| last.plus(1));
            rows.entry((group, version, (Some(first) != releases.first()).then_some(first), gone))
                .or_default()
                .push(kind);
        }
    }
    let mut table = "//! Written by `xtask derive schemas`.\n\nuse super::Api;\nuse crate::facts::Minor;\n\n#[rustfmt::skip]\npub(super) static APIS: &[Api] = &[\n".to_owned();
    for ((group, version, added, gone), kinds) in rows {
        writeln!(
            table,
            "    Api {{ group: {group:?}, version: {version:?}, kinds: &{kinds:?}, added: {added:?}, gone: {gone:?} }},"
        )?;
    }
    fs::write(TABLE, table + "];\n").context(TABLE)
}
