//! One module for each format of a plan.

mod html;
mod markdown;
mod text;

use std::io::{self, Write};

use super::model::Plan;
use crate::args::PlanFormat;
use crate::output::style::Style;

pub fn write(out: &mut dyn Write, plan: &Plan, format: PlanFormat, style: Style) -> io::Result<()> {
    match format {
        PlanFormat::Text => text::write(out, plan, style),
        PlanFormat::Markdown => markdown::write(out, plan),
        PlanFormat::Html => html::write(out, plan),
    }
}
