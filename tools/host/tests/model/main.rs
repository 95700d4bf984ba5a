//! Applies seeded commits to seeded fleets through the built modules, as Flux, Argo CD, Helm and
//! kubectl do, and holds the verdicts to two promises: a commit that leaves the fleet no worse off
//! goes through, and one that makes it worse does not. The gate has to agree with admission.
//!
//! `MODEL_SEEDS=500..20500` runs other commits. With `MODEL_NATIVE=1` the modules' code is called directly,
//! which is several times as fast. A failure names its seed.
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
use fleet::{Fleet, Item, Live};
use health::{Fault, NEW_FLAG, PIN, harm};

/// Seeds that every run includes, since their orders of writes come up once in thousands of commits.
const RARE: [u64; 8] = [1867, 2664, 3456, 6164, 9627, 15189, 18429, 18508];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Applied,
    Refused,
    /// A pool's own template got the kubelet of the next or the previous minor, or a flag of the next.
    Warned,
    /// The applier's order passes through a harmful state, and the denial says what has to go first.
    WrongOrder,
    /// Every order does, and the gate says so.
    NoOrder,
    /// An earlier write of the commit repaired a pool, and the rest would bring the fault back.
    Relapse,
}

/// Whether a denied write of a harmless commit would have done harm at that moment.
fn is_out_of_order(commit: &Commit, live: &Live, denial: &Denial) -> bool {
    let mut next = live.stored.clone();
    next.0.insert(denial.name.clone(), commit.new.0[&denial.name].clone());
    // A config that has not arrived cannot be counted on for the cgroup override.
    let mut after = next.machines();
    after.values_mut().for_each(|machines| _ = machines.config.get_or_insert_default());
    !denial.was_dry_run && !harm(&live.running, &after).is_empty()
}

/// The one fault that admission lets through and the gate does not: the first row of the table in `docs/verdicts.md`.
fn is_prepared(commit: &Commit, fault: &Fault) -> bool {
    // The pool may then move on to a copy of that template, which leaves it no worse off.
    let has_edited_template = |fleet: &Fleet| match fleet.0.get(&fault.workload) {
        Some(Item::Pool(pool)) => {
            let forms = commit.live.stored.0.get(&pool.config).zip(commit.new.0.get(&pool.config));
            forms.is_some_and(|(old, new)| old != new)
        }
        _ => false,
    };
    matches!((fault.rule, fault.size), (PIN | NEW_FLAG, 1))
        && [&commit.old, &commit.new].into_iter().any(has_edited_template)
}

fn run(seed: u64) -> Result<Vec<Outcome>, String> {
    let random = &mut Random(seed);
    let commit = Commit::generate(random);
    let guard = &mut Guard::new(&commit, seed.is_multiple_of(10));
    let faults = harm(&commit.old.machines(), &commit.new.machines());
    let fail = |what: String| {
        format!(
            "seed {seed}, {:?}: {what}\nharm: {faults:?}\nold: {:?}\nnew: {:?}",
            commit.edits, commit.old, commit.new
        )
    };
    let names_a_fault =
        |message: &str| faults.iter().any(|it| message.contains(&format!("[{}]", it.rule)));
    let gate = guard.baseline(&commit);
    let has_no_order = gate.as_ref().is_some_and(|it| it.contains("neither can go first"));

    let mut outcomes = Vec::new();
    for applier in APPLIERS {
        let Attempt { live, denials, warnings } = applier.apply(&commit, guard, random);
        let is_in_order = !denials.iter().any(|it| is_out_of_order(&commit, &live, it));
        // These two go on past a denial and try again, so they find an order if there is one.
        let tries_all = matches!(applier, Applier::ArgoCd | Applier::Kubectl);
        let is_better_than = |fleet: &Fleet| !harm(&live.running, &fleet.machines()).is_empty();
        let outcome = match (faults.is_empty(), denials.is_empty()) {
            (true, true) => (live.stored == commit.new).then_some(Outcome::Applied),
            (true, false) if is_in_order => None,
            (true, false) if has_no_order => Some(Outcome::NoOrder),
            (true, false) if is_better_than(&commit.old) && is_better_than(&commit.new) => {
                Some(Outcome::Relapse)
            }
            (true, false) => (!tries_all && denials.iter().any(|it| it.message.contains(" first")))
                .then_some(Outcome::WrongOrder),
            (false, true) => (faults.iter().all(|it| is_prepared(&commit, it))
                && names_a_fault(&warnings))
            .then_some(Outcome::Warned),
            (false, false) => Some(Outcome::Refused),
        };
        outcomes.push(outcome.ok_or_else(|| {
            fail(format!("{applier:?} ended with {denials:#?}, and warned: {warnings}"))
        })?);
    }
    // A template that someone has deleted is created anew, which the files do not show.
    let is_as_in_git = commit.live.stored == commit.old;
    // A bump also gets past a class that names a template which has not arrived. The gate does not count on that order.
    let is_added = |name: &String| !commit.old.0.contains_key(name);
    let may_dangle = commit
        .new
        .0
        .values()
        .any(|it| matches!(it, Item::Class { config, .. } if is_added(config)));
    let has_order = is_as_in_git && !may_dangle && outcomes.last() == Some(&Outcome::Applied);
    match gate {
        None if faults.is_empty() => {}
        Some(message) if names_a_fault(&message) => {}
        Some(_) if has_no_order && !has_order => {}
        answer => return Err(fail(format!("the baseline gave {answer:?}"))),
    }
    Ok(outcomes)
}

#[test]
fn harmless_commits_go_through_and_harmful_ones_do_not() {
    let seeds = env::var("MODEL_SEEDS").unwrap_or("0..1000".into());
    let (from, to) = seeds.split_once("..").unwrap();
    let seeds = (from.parse::<u64>().unwrap()..to.parse().unwrap()).chain(RARE);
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
    assert!(results.len() < 1000 || counts.len() == 6, "some outcome never came up: {counts:?}");
}
