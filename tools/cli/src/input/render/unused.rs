//! A chart that no object of Flux or Argo CD refers to.

use std::collections::BTreeMap;
use std::path::Path;

use super::job::{Chart, Gap, Job, Release, Source};
use super::neighbours::Neighbours;
use super::site::Site;
use crate::input::tree::Tree;

/// The files of tools that install charts and are not followed.
const INSTALLERS: [&str; 3] = ["helmfile.yaml", "helmfile.yml", "fleet.yaml"];

/// A job with the chart's own values, and one for each file such as `values-prod.yaml` beside them,
/// with that file's name. `path` is that of its `Chart.yaml`, and `files` are all that were read.
pub fn jobs<'a>(
    tree: &Tree,
    path: &Path,
    files: &BTreeMap<&'a Path, &'a str>,
) -> Vec<(Option<&'a str>, Job)> {
    let asker =
        tree.file(path).and_then(|file| Site::of_file(&file).documents().into_iter().next());
    let Some((asker, folder)) =
        asker.filter(|it| it.key("type").text() != "library").zip(path.parent())
    else {
        return Vec::new();
    };
    let name = asker.key("name").text().to_ascii_lowercase();
    let job = |what: String, values: Vec<Site>, gaps: Vec<Gap>| {
        let chart = Chart::Local(folder.to_owned());
        let release = Release {
            chart,
            name: name.clone(),
            namespace: String::new(),
            values,
            parameters: Vec::new(),
        };
        Job { what, ..Job::new(&asker, Source::Chart(release), gaps) }
    };
    let installs = |(path, shown): (&&Path, &&str)| {
        let file = INSTALLERS.iter().any(|it| path.ends_with(it)).then(|| tree.file(path))??;
        let is_meant =
            file.folder() == folder || file.text().contains(folder.file_name()?.to_str()?);
        let gap = Gap::new(
            format!("{shown} may give it other values"),
            "pipe what that tool renders to `upgrade-guard check -`",
        );
        (is_meant && !file.text().contains("apiVersion"))
            .then(|| Gap { unread: file.text().to_owned(), ..gap })
    };
    let mut jobs = vec![(
        None,
        job(format!("Chart {name}"), Vec::new(), files.iter().filter_map(installs).collect()),
    )];
    let near = Neighbours { tree, file: path, named: &|_, _| Vec::new() };
    for (path, shown) in files.iter().filter(|(path, _)| path.parent() == Some(folder)) {
        let own = path.file_name().and_then(|it| it.to_str()).unwrap_or_default();
        let stem = own.strip_suffix(".yaml").or(own.strip_suffix(".yml")).unwrap_or_default();
        if stem != "values" && stem.split(['-', '_', '.']).any(|word| word == "values") {
            let mut gaps = Vec::new();
            let values = near.values(folder, own).map_err(|gap| gaps.push(gap)).unwrap_or_default();
            jobs.push((Some(*shown), job(format!("Chart {name} with {own}"), values, gaps)));
        }
    }
    jobs
}
