//! Renders what kustomize, helm, Flux and Argo CD would make of a repository.

mod argo;
mod argo_set;
mod build;
mod flux;
mod helm;
mod inflation;
mod job;
mod kustomize;
mod neighbours;
mod programs;
mod session;
mod signs;
mod site;
mod trace;
mod unused;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use upgrade_guard_manifests::{Input, Variables};
use upgrade_guard_rules::Minor;

use super::tree::Tree;
use crate::args::Rendering;
use crate::outcome::Failure;
use programs::Programs;

pub struct Renderer {
    programs: Programs,
    charts: BTreeMap<String, PathBuf>,
    version: Minor,
}

impl Renderer {
    /// Charts are told that the cluster runs `version`.
    pub fn new(args: &Rendering, version: Minor) -> Result<Self, Failure> {
        let chart = |text: &String| match text.split_once('=') {
            Some((name, path))
                if PathBuf::from(path).join(helm::CHART).is_file()
                    || PathBuf::from(path).is_file() =>
            {
                Ok((name.to_owned(), path.into()))
            }
            Some((_, path)) => {
                Err(format!("--chart: {path} is neither a chart's folder nor its archive"))
            }
            None => Err("--chart takes NAME=PATH".to_owned()),
        };
        let charts = args.charts.iter().map(chart).collect::<Result<_, _>>()?;
        Ok(Self {
            programs: Programs::new(args.fetch, Duration::from_secs(args.render_timeout)),
            charts,
            version,
        })
    }

    /// `paths` are those of the files that `written` was read from, by their names there.
    pub fn render(
        &self,
        written: Input,
        paths: &BTreeMap<String, PathBuf>,
        tree: &Tree,
        variables: &Variables,
    ) -> Input {
        let helm = helm::Helm { tree, programs: &self.programs, supplied: &self.charts };
        let builder = build::Builder { helm, version: self.version, variables };
        let (used, builds, unrendered) = session::run(&builder, &written, paths);
        written.with_rendered(&used, builds, unrendered)
    }
}
