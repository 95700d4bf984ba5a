//! `upgrade-guard check`.

use std::io::Write;
use std::mem::ManuallyDrop;

use upgrade_guard_manifests::Report;

use crate::args::Check;
use crate::outcome::{self, Failure, Status};
use crate::output::style::Style;
use crate::{baseline, input, live};

pub fn run(args: &Check, out: &mut dyn Write, style: Style) -> Result<Status, Failure> {
    let config = input::settings::load(&args.settings)?;
    let mut report = Report::default();
    if let Some(old) = baseline::read(&args.baseline, &args.files, &args.old_variables)? {
        report.merge(baseline::check(&old, &input::read(&args.files)?, &config));
    } else if !args.files.paths.is_empty() || !args.clusters.any() {
        // Freeing every object would take a good part of the run, just before the process ends.
        report.merge(ManuallyDrop::new(input::read(&args.files)?).check(&config));
    }
    let checked =
        live::read(&args.clusters, &config, &[], |cluster| cluster.input.check(&cluster.config))?;
    checked.into_iter().for_each(|cluster| report.merge(cluster));
    outcome::finish(&report, &args.output, out, style)
}
