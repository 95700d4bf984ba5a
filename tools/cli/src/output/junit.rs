//! JUnit XML: a suite for each policy, and a case for each finding.

use std::io::{self, Write};

use upgrade_guard_manifests::{INPUT, Located, Report};

use super::escape::{markup, markup_lines};
use super::{message_and_fix, place, problem};
use crate::args::FailOn;

#[derive(PartialEq, Eq)]
enum Outcome {
    Passed,
    Failure,
    /// A finding that does not fail the run, and is not a pass either.
    Skipped,
    Error,
}

struct Case {
    suite: &'static str,
    outcome: Outcome,
    xml: String,
}

pub fn write(out: &mut dyn Write, report: &Report, fail_on: FailOn) -> io::Result<()> {
    let cases = cases(report, fail_on);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<testsuites name="upgrade-guard" {}>"#,
        counts(&cases.iter().collect::<Vec<_>>())
    )?;
    for suite in report.policies.iter().chain([&INPUT]) {
        let own: Vec<_> = cases.iter().filter(|case| case.suite == *suite).collect();
        if !own.is_empty() {
            writeln!(out, r#"  <testsuite name="{suite}" {}>"#, counts(&own))?;
            own.iter().try_for_each(|case| writeln!(out, "    {}", case.xml))?;
            writeln!(out, "  </testsuite>")?;
        }
    }
    writeln!(out, "</testsuites>")
}

fn cases(report: &Report, fail_on: FailOn) -> Vec<Case> {
    let mut cases: Vec<_> =
        report.findings.iter().map(|finding| finding_case(finding, fail_on)).collect();
    for &suite in &report.policies {
        if report.summary.objects > 0 && !cases.iter().any(|case| case.suite == suite) {
            let xml = format!(r#"<testcase classname="{suite}" name="no findings"/>"#);
            cases.push(Case { suite, outcome: Outcome::Passed, xml });
        }
    }
    cases.extend(report.problems.iter().map(|unread| {
        let text = markup(&problem(unread));
        let xml = format!(
            r#"<testcase classname="{INPUT}" name="{text}"><error message="{text}"/></testcase>"#
        );
        Case { suite: INPUT, outcome: Outcome::Error, xml }
    }));
    cases
}

fn finding_case(finding: &Located, fail_on: FailOn) -> Case {
    let (outcome, element) = if fail_on.fails(finding) {
        (Outcome::Failure, "failure")
    } else {
        (Outcome::Skipped, "skipped")
    };
    // Viewers merge cases of one name, so the name holds the place.
    let name = markup(&format!("{}: {} ({})", finding.rule, finding.field(), place(finding)));
    let file = finding
        .file
        .as_ref()
        .map(|file| format!(r#" file="{}""#, markup(file)))
        .unwrap_or_default();
    let number = finding.line.map(|number| format!(r#" line="{number}""#)).unwrap_or_default();
    let message = markup(&format!("{}: {}", finding.level, finding.message));
    let xml = format!(
        r#"<testcase classname="{}" name="{name}"{file}{number}><{element} message="{message}">{}</{element}></testcase>"#,
        finding.policy,
        markup_lines(&message_and_fix(finding)),
    );
    Case { suite: finding.policy, outcome, xml }
}

fn counts(cases: &[&Case]) -> String {
    let with = |outcome: Outcome| cases.iter().filter(|case| case.outcome == outcome).count();
    let (failures, errors, skipped) =
        (with(Outcome::Failure), with(Outcome::Error), with(Outcome::Skipped));
    format!(
        r#"tests="{}" failures="{failures}" errors="{errors}" skipped="{skipped}""#,
        cases.len()
    )
}
