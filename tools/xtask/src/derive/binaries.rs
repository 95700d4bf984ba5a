//! Asks the programs of each release which flags and feature gates they take.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use upgrade_guard_rules::Minor;
use upgrade_guard_rules::node::Component::{
    self, ApiServer, ControllerManager, KubeProxy, Kubelet, Scheduler,
};

const TABLE: &str = "shared/rules/src/facts/flags/derived.rs";
const COMPONENTS: [Component; 5] = [Kubelet, KubeProxy, ApiServer, ControllerManager, Scheduler];

/// `--help` leaves out a gate that is deprecated or stable, and these never were anything else in a
/// release whose programs are at hand.
const UNLISTED: &str = include_str!("unlisted-gates.txt");

/// Patch releases brought these to older minors, so the first minor that has them cannot be told.
const BACKPORTED: [&str; 1] = ["OrderedNamespaceDeletion"];

type Names = BTreeSet<String>;

/// What one release takes.
#[derive(Default)]
struct Release {
    version: String,
    flags: BTreeMap<Component, Names>,
    /// Each with the value that it is locked to.
    gates: BTreeMap<String, Option<bool>>,
}

/// `folders` go from the oldest release to the newest.
pub fn write(folders: &[&str]) -> Result<()> {
    let mut table = "//! Written by `xtask derive binaries`.\n\nuse super::{Block, Class, Evidence};\nuse crate::facts::{Component, Minor};\n\n#[rustfmt::skip]\npub(super) static BLOCKS: &[Block] = &[\n".to_owned();
    let mut before = Release::default();
    for folder in folders {
        let release = Release::ask(Path::new(folder), &before)?;
        table += &release.block(&before)?;
        before = release;
    }
    std::fs::write(TABLE, table + "];\n").context(TABLE)
}

fn run(program: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new(program)
        .args(arguments)
        .output()
        .with_context(|| format!("cannot run {}", program.display()))?;
    Ok(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

impl Release {
    fn ask(folder: &Path, before: &Self) -> Result<Self> {
        let version = run(&folder.join("kubelet"), &["--version"])?;
        let version = version.split_whitespace().last().unwrap_or_default().to_owned();
        let mut release = Self { version, ..Self::default() };
        for component in COMPONENTS {
            let program = folder.join(component.name());
            let help = run(&program, &["--help"])?;
            let firsts = || {
                help.lines()
                    .filter_map(|line| line.split_whitespace().find(|word| !word.ends_with(',')))
            };
            let mut flags: Names = firsts()
                .filter_map(|word| {
                    Some(word.strip_prefix("--")?.split(['[', '=']).next()?.replace('_', "-"))
                })
                .collect();
            let hidden: Vec<String> = before
                .flags
                .get(&component)
                .into_iter()
                .flat_map(|old| old.difference(&flags))
                .cloned()
                .collect();
            for flag in hidden {
                // With `--version`, a component checks its arguments and exits without serving anything.
                let answer = run(&program, &[&format!("--{flag}=1"), "--version"])?;
                flags.extend((!answer.contains("unknown flag")).then_some(flag));
            }
            release.flags.insert(component, flags);
            let gates = firsts()
                .filter_map(|word| word.trim_start_matches("kube:").strip_suffix("=true|false"));
            release.gates.extend(gates.map(|gate| (gate.to_owned(), None)));
        }
        let names = before.gates.keys().map(String::as_str).chain(UNLISTED.split_whitespace());
        let hidden = names.filter(|name| !release.gates.contains_key(*name)).collect();
        let mut found = probe(&folder.join(KubeProxy.name()), hidden)?;
        release.gates.append(&mut found);
        Ok(release)
    }

    /// What has changed since the release before, as Rust.
    fn block(&self, before: &Self) -> Result<String> {
        let minor = Minor::parse(&self.version)
            .with_context(|| format!("{} is no version", self.version))?;
        let is_next = Minor::parse(&before.version).is_some_and(|old| old.plus(1) == minor);
        let mut changes: Vec<(String, Vec<&String>)> = Vec::new();
        for (component, flags) in &self.flags {
            let gone =
                before.flags.get(component).into_iter().flat_map(|old| old.difference(flags));
            changes.push((format!("Flag(Component::{component:?})"), gone.collect()));
        }
        changes.push((
            "Gate".to_owned(),
            before.gates.keys().filter(|gate| !self.gates.contains_key(*gate)).collect(),
        ));
        for value in [true, false] {
            let locked = self.gates.iter().filter(|(gate, lock)| {
                **lock == Some(value) && before.gates.get(*gate) != Some(lock)
            });
            changes.push((format!("LockedTo({value})"), locked.map(|(gate, _)| gate).collect()));
        }
        let is_new = |gate: &&String| {
            is_next && !before.gates.contains_key(*gate) && !BACKPORTED.contains(&gate.as_str())
        };
        changes.push(("NewGate".to_owned(), self.gates.keys().filter(is_new).collect()));

        let evidence = if is_next { "Confirmed" } else { "ByThen" };
        let mut block = format!(
            "    // {}\n    Block {{ release: Minor({}), evidence: Evidence::{evidence}, changes: &[\n",
            self.version, minor.0
        );
        for (class, names) in changes.iter().filter(|(_, names)| !names.is_empty()) {
            let lines: Vec<String> = names
                .chunks(3)
                .map(|line| line.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(" "))
                .collect();
            writeln!(
                block,
                "        (Class::{class}, \"\\\n            {}\"),",
                lines.join(" \\\n            ")
            )?;
        }
        Ok(block + "    ] },\n")
    }
}

/// Which of some gates exist, and their locks. kube-proxy names one that it refuses, and otherwise
/// writes its configuration and exits.
fn probe(proxy: &Path, mut open: BTreeSet<&str>) -> Result<BTreeMap<String, Option<bool>>> {
    let mut found = BTreeMap::new();
    for value in [false, true] {
        while !open.is_empty() {
            let gates: Vec<String> = open.iter().map(|gate| format!("{gate}={value}")).collect();
            let answer = run(
                proxy,
                &[&format!("--feature-gates={}", gates.join(",")), "--write-config-to=/dev/null"],
            )?;
            let after = |words: &str| {
                answer.split_once(words)?.1.split(|char: char| !char.is_alphanumeric()).next()
            };
            let (unknown, locked) =
                (after("unrecognized feature gate: "), after("cannot set feature gate "));
            let Some(gate) = unknown.or(locked) else { break };
            if !open.remove(gate) {
                bail!("{} refused {gate}, which it was not given", proxy.display());
            }
            found.extend(unknown.is_none().then(|| (gate.to_owned(), Some(!value))));
        }
    }
    found.extend(open.into_iter().map(|gate| (gate.to_owned(), None)));
    Ok(found)
}
