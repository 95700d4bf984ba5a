//! How a command ends: its exit status, and what it says on standard error.

use std::io::{self, Write};

use upgrade_guard_manifests::{Problem, Report};

use crate::args::Output;
use crate::output::style::Style;
use crate::output::{self, escape};

/// What stops a command before it has anything to report.
pub type Failure = Box<dyn std::error::Error>;

/// The exit status.
#[derive(Clone, Copy)]
pub enum Status {
    Clean = 0,
    Findings = 1,
    /// Bad usage, or input that could not be read. It outranks findings: the report is incomplete.
    Trouble = 2,
}

pub fn complain(message: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "upgrade-guard: {}", escape::line(message));
}

/// Prints a report, and gives the status that it earns.
pub fn finish(
    report: &Report,
    args: &Output,
    out: &mut dyn Write,
    style: Style,
) -> Result<Status, Failure> {
    output::write(out, report, args, style)?;
    out.flush()?;
    Ok(status(&report.problems, report.findings.iter().any(|finding| args.fail_on.fails(finding))))
}

/// Names each problem on standard error, where it is seen even if the report goes to a file.
pub fn status(problems: &[Problem], failed: bool) -> Status {
    problems
        .iter()
        .for_each(|problem| complain(&format!("not checked: {}", output::problem(problem))));
    match (problems, failed) {
        ([], false) => Status::Clean,
        ([], true) => Status::Findings,
        _ => Status::Trouble,
    }
}
