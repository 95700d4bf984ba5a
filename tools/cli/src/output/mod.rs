//! One module for each format of a report.

pub mod causes;
pub mod escape;
mod github;
mod inventory;
mod junit;
mod markdown;
mod sarif;
pub mod style;
mod text;

use std::io::{self, Write};

use upgrade_guard_manifests::{Located, Problem, Report};

use crate::args::{Format, Output};
use causes::Causes;
use style::Style;

pub use markdown::write_finding as markdown_finding;

pub fn write(out: &mut dyn Write, report: &Report, args: &Output, style: Style) -> io::Result<()> {
    let causes = || Causes::of(report, args);
    match args.format {
        Format::Text => text::write(out, report, &causes(), style),
        Format::Json => json(out, report),
        Format::Sarif => json(out, &sarif::log(report)),
        Format::Junit => junit::write(out, report, args.fail_on),
        Format::Github => github::write(out, report, &causes()),
        Format::Markdown => markdown::write(out, report, &causes()),
    }
}

/// The findings alone, as text.
pub fn write_findings(
    out: &mut dyn Write,
    report: &Report,
    args: &Output,
    style: Style,
) -> io::Result<()> {
    text::write_causes(out, &Causes::of(report, args), style)
}

pub fn json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

/// `fleet/prod.yaml:41`, or `context prod`.
pub fn place(finding: &Located) -> String {
    describe_place(finding.file.as_deref(), finding.line, finding.context.as_deref())
}

/// The place and the cause, as one sentence.
pub fn problem(problem: &Problem) -> String {
    let place = describe_place(problem.file.as_deref(), problem.line, problem.context.as_deref());
    if place.is_empty() { problem.cause.clone() } else { format!("{place}: {}", problem.cause) }
}

fn file_name(file: &str) -> &str {
    if file == "-" { "<stdin>" } else { file }
}

fn describe_place(file: Option<&str>, line: Option<usize>, context: Option<&str>) -> String {
    let file = file.map(file_name);
    match (file, line, context) {
        (Some(file), Some(line), _) => format!("{file}:{line}"),
        (Some(file), None, _) => file.to_owned(),
        (None, _, Some(context)) => format!("context {context}"),
        (None, _, None) => String::new(),
    }
}

fn message_and_fix(finding: &Located) -> String {
    format!("{}\nFix: {}", escape::line(&finding.message), escape::line(&finding.fix))
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// What was read, in one line.
fn coverage(report: &Report) -> String {
    let summary = &report.summary;
    let mut sources = Vec::new();
    if summary.files > 0 || summary.contexts == 0 {
        sources.push(count(summary.files, "file"));
    }
    if summary.contexts > 0 {
        sources.push(count(summary.contexts, "cluster"));
    }
    let mut line =
        format!("Read {} from {}", count(summary.objects, "object"), sources.join(" and "));
    if summary.skipped > 0 {
        line += &format!("; skipped {}", count(summary.skipped, "file"));
    }
    if !report.problems.is_empty() {
        line += &format!("; {} not checked", count(report.problems.len(), "input"));
    }
    line
}
