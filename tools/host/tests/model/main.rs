//! Applies seeded commits to seeded fleets through the built modules, as Flux, Argo CD, Helm and
//! kubectl do, and holds the verdicts to two promises: a commit that leaves the fleet no worse off
//! goes through, and one that makes it worse does not.
//!
//! `MODEL_SEEDS=500..20500` runs other commits. A failure names its seed.
#![allow(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic)]

mod appliers;
mod commits;
mod fleet;
mod health;
mod objects;

use std::collections::BTreeMap;
use std::{env, thread};

use upgrade_guard_host::workloads::Random;

use appliers::{APPLIERS, Applier, Attempt, Denial, Guard};
use commits::Commit;
use fleet::{Config, Item, Live, Trait};
use health::{CGROUP, IPVS, PIN, harm};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Applied,
    Refused,
    /// A template prepares a bump, or was deleted and so has no past.
    Warned,
    /// The applier's order passes through a harmful state, and the denial says what has to go first.
    WrongOrder,
    /// Argo CD or a person deleted a template before its copy took over, and the denial says to put it back.
    PrunedFirst,
}

/// For a harmless commit that is stuck: why that is not the guard's fault.
fn excuse(commit: &Commit, applier: Applier, live: &Live, denial: &Denial) -> Option<Outcome> {
    let mut next = live.stored.clone();
    next.0.insert(denial.name.clone(), commit.new.0[&denial.name].clone());
    // A config that has not arrived cannot be counted on for the cgroup override.
    let mut after = next.machines();
    after.values_mut().for_each(|machines| _ = machines.config.get_or_insert_default());
    let is_harmful = !harm(&live.running, &after).is_empty();
    let says = |words: &str| denial.message.contains(words);
    let is_pruned = applier == Applier::ArgoCd
        && commit.old.0.keys().any(|name| !commit.new.0.contains_key(name));
    if (is_pruned || commit.live.stored != commit.old) && says("put that back first") {
        Some(Outcome::PrunedFirst)
    } else {
        (is_harmful && says(" first") && !denial.was_dry_run).then_some(Outcome::WrongOrder)
    }
}

/// Whether the applier can take away all that would show a fault of this rule to be new.
fn loses_past(commit: &Commit, applier: Applier, rule: &str) -> bool {
    let has_override = |config: &Config| config.contains(&Trait::CgroupOverride);
    commit.old.0.iter().any(|(name, old)| match (old, commit.new.0.get(name)) {
        // A deleted config may have been in ipvs mode. Most lack the override, so that is assumed.
        (Item::Config(config), None) if applier == Applier::ArgoCd => {
            rule == IPVS || (rule == CGROUP && has_override(config))
        }
        // The override goes while the new image has not arrived. Flux and Helm write images first.
        (Item::ControlPlane { config, .. }, Some(Item::ControlPlane { image, .. })) => {
            matches!(applier, Applier::ArgoCd | Applier::Kubectl)
                && rule == CGROUP
                && has_override(config)
                && !commit.old.0.contains_key(image)
        }
        _ => false,
    })
}

fn run(seed: u64) -> Result<Vec<Outcome>, String> {
    let random = &mut Random(seed);
    let commit = Commit::generate(random);
    let guard = &mut Guard::new(&commit);
    let faults = harm(&commit.old.machines(), &commit.new.machines());
    let fail = |what: String| {
        format!(
            "seed {seed}, {:?}: {what}\nharm: {faults:?}\nold: {:?}\nnew: {:?}",
            commit.edits, commit.old, commit.new
        )
    };
    let names_a_fault =
        |message: &str| faults.iter().any(|(rule, _)| message.contains(&format!("[{rule}]")));

    // The edit of a template that prepares a change of version.
    let is_prepared = faults.iter().all(|(rule, _)| *rule == PIN)
        && commit.old.0.iter().any(|(name, old)| {
            matches!(old, Item::Config(_) | Item::Class { .. })
                && commit.new.0.get(name).is_some_and(|new| new != old)
        });
    let mut outcomes = Vec::new();
    for applier in APPLIERS {
        let Attempt { live, denials, warnings } = applier.apply(&commit, guard, random);
        let outcome = match (faults.is_empty(), denials.first()) {
            (true, None) => (live.stored == commit.new).then_some(Outcome::Applied),
            (true, Some(_)) => {
                denials.iter().map(|it| excuse(&commit, applier, &live, it)).min().flatten()
            }
            (false, None) => ((is_prepared
                || commit.live.stored != commit.old
                || faults.iter().all(|(rule, _)| loses_past(&commit, applier, rule)))
                && names_a_fault(&warnings))
            .then_some(Outcome::Warned),
            (false, Some(_)) => Some(Outcome::Refused),
        };
        outcomes.push(outcome.ok_or_else(|| {
            fail(format!("{applier:?} ended with {denials:#?}, and warned: {warnings}"))
        })?);
    }
    match guard.baseline(&commit) {
        None if faults.is_empty() || is_prepared => {}
        Some(message) if names_a_fault(&message) => {}
        Some(message)
            if message.contains("neither can go first")
                && !outcomes.contains(&Outcome::Applied) => {}
        answer => return Err(fail(format!("the baseline gave {answer:?}"))),
    }
    Ok(outcomes)
}

#[test]
fn harmless_commits_go_through_and_harmful_ones_do_not() {
    let seeds = env::var("MODEL_SEEDS").unwrap_or("0..500".into());
    let (from, to) = seeds.split_once("..").unwrap();
    let seeds = from.parse::<u64>().unwrap()..to.parse().unwrap();
    let lanes = thread::available_parallelism().unwrap().get();
    let results: Vec<_> = thread::scope(|scope| {
        let lane = |lane| seeds.clone().skip(lane).step_by(lanes);
        let threads: Vec<_> = (0..lanes)
            .map(lane)
            .map(|seeds| scope.spawn(|| seeds.map(run).collect::<Vec<_>>()))
            .collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let failures: Vec<&str> =
        results.iter().filter_map(|it| it.as_ref().err().map(String::as_str)).collect();
    assert!(
        failures.is_empty(),
        "{} commits failed:\n\n{}",
        failures.len(),
        failures[..failures.len().min(20)].join("\n\n")
    );

    let mut counts = BTreeMap::new();
    results
        .iter()
        .flatten()
        .flatten()
        .for_each(|outcome| *counts.entry(*outcome).or_insert(0) += 1);
    println!("{counts:?}");
    assert!(results.len() < 500 || counts.len() == 5, "some outcome never came up: {counts:?}");
}
