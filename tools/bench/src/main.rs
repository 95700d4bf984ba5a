//! Measures the built modules and the command line. `tools/bench/run` starts the servers around it.

mod admission;
mod check;
mod engine;
mod http;
mod limits;
mod load;
mod repositories;
mod setup;

use std::{env, path::PathBuf, time::Duration};

use anyhow::{Context, Result, bail};

use engine::Engine;

fn main() -> Result<()> {
    let mut arguments = env::args().skip(1);
    let state =
        PathBuf::from(arguments.next().context("usage: upgrade-guard-bench FOLDER PART...")?);
    for part in arguments {
        match part.as_str() {
            "prepare" => setup::write(&state)?,
            "admission" => admission::run(&Engine::find(&state)?)?,
            "overhead" => admission::against_the_baseline(&Engine::find(&state)?)?,
            "limits" => limits::run(&Engine::find(&state)?)?,
            "load" => load::run(&Engine::find(&state)?)?,
            "check" => check::run(&state)?,
            _ => bail!("no part is called {part}: try admission, overhead, limits, check or load"),
        }
    }
    Ok(())
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// The value below which this share of the samples lie.
fn quantile(mut samples: Vec<f64>, share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    let position = (samples.len().saturating_sub(1) as f64 * share).round() as usize;
    samples.get(position).copied().unwrap_or(f64::NAN)
}

fn median(samples: Vec<f64>) -> f64 {
    quantile(samples, 0.5)
}

/// Starts a Markdown table. `columns` are separated by ` | `.
fn table(title: &str, columns: &str) {
    println!("\n### {title}\n\n| {columns} |\n{}|", "|---".repeat(columns.split(" | ").count()));
}
