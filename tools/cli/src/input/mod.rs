//! Everything that the command reads from disk.

pub mod files;
pub mod settings;
pub mod variables;

use upgrade_guard_manifests::{Input, Options, Problem, Source, Variables};

use crate::args::Files;
use crate::outcome::Failure;

/// Reads the paths that were named, or else the current folder. Finding no object is a problem.
pub fn read(args: &Files) -> Result<Input, Failure> {
    let paths = args.paths_or_here();
    let found = files::read(&paths, &args.exclude, args.static_pods)?;
    let mut input = parse(found.sources, args, variables::load(args, &args.variable_files, &[])?);
    input.add_problems(found.problems);
    if input.manifests().objects().is_empty() && input.problems().is_empty() {
        let names: Vec<_> = paths
            .iter()
            .map(|path| path.to_string_lossy())
            .map(|name| if name == "-" { "standard input".into() } else { name })
            .collect();
        input.add_problems([Problem::new(format!(
            "no Kubernetes objects were found in {}",
            names.join(", ")
        ))]);
    }
    Ok(input)
}

pub fn parse(sources: Vec<Source>, args: &Files, variables: Variables) -> Input {
    Input::read(
        sources,
        &Options { variables, static_pods: args.static_pods, ..Options::default() },
    )
}
