use std::io::Write;
use std::process::Command;

use super::*;
use crate::facts::Component::{ApiServer, ControllerManager, Kubelet, Scheduler};

fn entries() -> impl Iterator<Item = (&'static Block, Class, &'static str)> {
    blocks().flat_map(|block| {
        block
            .changes
            .iter()
            .flat_map(move |&(class, names)| names.split(' ').map(move |name| (block, class, name)))
    })
}

#[test]
fn blocks_are_in_order_and_list_each_name_once() {
    assert!(written::BLOCKS.is_sorted_by_key(|block| block.release));
    for (block, class, name) in entries() {
        assert!(
            !name.is_empty() && !name.contains(char::is_whitespace),
            "{name:?} in {}",
            block.release
        );
        assert!(std::ptr::eq(find(class, name).unwrap(), block), "{name} is listed twice");
        if let (Class::LockedTo(_), Some(removal)) = (class, find(Class::Gate, name)) {
            assert!(block.release < removal.release, "{name} is locked after its removal");
        }
    }
}

#[test]
fn nothing_newer_than_the_rules_is_confirmed() {
    let mut future = blocks().filter(|block| block.release > crate::facts::releases::NEWEST);
    assert!(future.all(|block| block.evidence == Evidence::Unconfirmed));
}

/// With `--version`, a component checks its arguments and exits without serving anything.
fn ask(program: &str, argument: &str) -> Option<String> {
    let output = Command::new(program).args([argument, "--version"]).output().ok()?;
    Some(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

/// The release of `program` on PATH. Where there is none, says so past the test harness.
fn installed(program: &str) -> Option<Minor> {
    let release =
        ask(program, "--v=0").and_then(|text| Minor::parse(text.split_whitespace().last()?));
    if release.is_none() {
        writeln!(
            std::io::stderr(),
            "SKIPPED: {program} is not on PATH, so the table is not checked against it"
        )
        .unwrap();
    }
    release.filter(|release| *release >= Minor(29))
}

#[test]
fn the_real_components_refuse_a_flag_exactly_from_its_release() {
    for component in [Kubelet, ApiServer, ControllerManager, Scheduler] {
        let Some(release) = installed(component.name()) else { continue };
        for (block, _, flag) in entries().filter(|(_, class, _)| *class == Class::Flag(component)) {
            let refused =
                ask(component.name(), &format!("--{flag}=1")).unwrap().contains("unknown flag");
            assert_eq!(
                refused,
                block.release <= release,
                "{} {release} --{flag}",
                component.name()
            );
        }
    }
}

#[test]
fn a_real_component_refuses_a_gate_exactly_from_its_release() {
    let Some(release) = installed(Scheduler.name()) else { return };
    for (block, class, gate) in
        entries().filter(|(block, ..)| block.evidence != Evidence::Unconfirmed)
    {
        let removed = find(Class::Gate, gate).is_some_and(|removal| removal.release <= release);
        // A gate that is removed later than the next release may not have been added yet.
        let (value, complaint) = match class {
            Class::Gate if block.release <= release.plus(1) => (true, "unrecognized feature gate"),
            Class::LockedTo(lock) if !removed => (!lock, "feature is locked"),
            Class::NewGate if block.release > release => {
                let answer =
                    ask(Scheduler.name(), &format!("--feature-gates={gate}=true")).unwrap();
                assert!(answer.contains("unrecognized feature gate"), "{release} has {gate}");
                continue;
            }
            _ => continue,
        };
        let answer = ask(Scheduler.name(), &format!("--feature-gates={gate}={value}")).unwrap();
        assert_eq!(
            answer.contains(complaint),
            block.release <= release,
            "{release} {gate}={value}: {answer}"
        );
    }
}
