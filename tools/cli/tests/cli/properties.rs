//! `fix` and `bump` over `examples/`, with each file saved in a way that a seed chooses.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use similar::{ChangeTag, TextDiff};

use crate::support::*;

/// Bytes for a text, and the way back.
#[derive(Clone, Copy, Debug)]
enum Variant {
    Plain,
    Crlf,
    Marked,
    Wide,
    NoLastLineEnd,
    Commented,
}

impl Variant {
    const ALL: [Self; 6] =
        [Self::Plain, Self::Crlf, Self::Marked, Self::Wide, Self::NoLastLineEnd, Self::Commented];

    fn save(self, text: &str) -> Vec<u8> {
        match self {
            Self::Plain => text.into(),
            Self::Crlf => text.replace('\n', "\r\n").into(),
            Self::Marked => format!("\u{FEFF}{text}").into(),
            Self::Wide => format!("\u{FEFF}{text}")
                .replace('\n', "\r\n")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            Self::NoLastLineEnd => text.trim_end().into(),
            Self::Commented => text.replace("\nkind:", "  # café, 1.36.2\n\nkind:").into(),
        }
    }
}

fn examples(set: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(set);
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    files
        .iter()
        .map(|path| {
            (
                path.file_name().unwrap().to_str().unwrap().to_owned(),
                fs::read_to_string(path).unwrap(),
            )
        })
        .collect()
}

fn faults(folder: &Folder) -> BTreeSet<String> {
    let run = folder.check("--target 1.37");
    assert!(run.status < 2, "{}", run.stderr);
    run.findings(&["/rule", "/file", "/object/name", "/replacement/safe"])
        .into_iter()
        .filter(|it| !it.starts_with("version-pin"))
        .collect()
}

/// Runs a command on clean files and on variants of them, and returns the clean result.
fn edit(set: &str, command: &str) -> Folder {
    let files = examples(set);
    let fill = |variant: &dyn Fn(usize) -> Variant| {
        files.iter().enumerate().fold(Folder::new(), |folder, (at, (name, text))| {
            folder.with(name, variant(at).save(text))
        })
    };
    let clean = fill(&|_| Variant::Plain);
    assert!(!clean.run(command).stdout.is_empty(), "{command}");
    for seed in 0..6_usize {
        let variant = |at: usize| Variant::ALL[(at * 7 + seed + at * at / 3) % 6];
        let folder = fill(&variant);
        folder.run(command);
        for (at, (name, _)) in files.iter().enumerate() {
            let (got, wanted) =
                (fs::read(folder.path(name)).unwrap(), variant(at).save(&clean.read(name)));
            assert!(
                got.trim_ascii_end() == wanted.trim_ascii_end(),
                "seed {seed}, {name} as {:?}:\n{}",
                variant(at),
                String::from_utf8_lossy(&got)
            );
        }
        assert_eq!(folder.run(command).stdout, "", "seed {seed}: a second run");
    }
    clean
}

fn unedited(set: &str) -> Folder {
    examples(set).iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text))
}

#[test]
fn fix_takes_away_what_it_repairs_adds_nothing_and_keeps_every_other_byte() {
    let before = faults(&unedited("fleet"));
    let folder = edit("fleet", "fix --target 1.37 --unsafe --write");
    let after = faults(&folder);
    assert!(after.is_subset(&before), "{:?}", after.difference(&before));
    assert!(
        before.iter().any(|it| it.ends_with("true"))
            && !after.iter().any(|it| it.ends_with("true")),
        "{after:#?}"
    );
    for (name, old) in examples("fleet") {
        let (new, had_repair) = (
            folder.read(&name),
            before.iter().any(|it| it.contains(&name) && !it.ends_with("null")),
        );
        let diff = TextDiff::from_lines(&old, &new);
        let added =
            diff.iter_all_changes().filter(|change| change.tag() == ChangeTag::Insert).count();
        assert!(old == new || (had_repair && added <= 1), "{name}:\n{}", diff.unified_diff());
    }
}

#[test]
fn bump_changes_only_versions_and_adds_no_fault() {
    let folder = edit("fixed", "bump --cluster shop --to v1.37.9 --write");
    assert_eq!(faults(&folder), faults(&unedited("fixed")));
    for (name, old) in examples("fixed") {
        let new = folder.read(&name);
        assert!(
            old.lines().zip(new.lines()).all(|(old, new)| old == new || new.contains("1.37.9"))
                && old.lines().count() == new.lines().count(),
            "{name}"
        );
    }
}

#[test]
fn plan_and_check_agree_on_whether_there_is_an_error() {
    for set in ["fleet", "fixed"] {
        let files = examples(set);
        let shared = files.iter().filter(|(name, _)| name.starts_with("cluster-"));
        for (name, text) in files.iter().filter(|(name, _)| name.starts_with("skew-")) {
            let folder = shared
                .clone()
                .fold(Folder::new(), |folder, (name, text)| folder.with(name, text))
                .with(name, text);
            for target in ["1.37", "1.39"] {
                let [check, plan] = ["check", "plan"]
                    .map(|command| folder.run(&format!("{command} --target {target}")).status);
                assert_eq!(check, plan, "{set}/{name} at {target}");
            }
        }
    }
}
