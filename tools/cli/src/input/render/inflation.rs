//! The `helmCharts` of a kustomization. helm renders them apart, since kustomize would download them.

use super::helm::CHART;
use super::job::{Chart, Folder, Gap, Job, Release, Remote, Source};
use super::kustomize::Closure;
use super::neighbours::Neighbours;

/// With these, kustomize may change what a chart has made.
const CHANGES: [&str; 5] =
    ["patches", "patchesJson6902", "patchesStrategicMerge", "replacements", "transformers"];

pub fn jobs(folder: &Folder, closure: &Closure, near: &Neighbours<'_>) -> Vec<Job> {
    let is_changed = !folder.patches.is_empty()
        || closure
            .kustomizations
            .iter()
            .any(|(_, it)| CHANGES.iter().any(|key| it.key(key).is_set()));
    let mut jobs = Vec::new();
    for (file, document) in &closure.kustomizations {
        let home = document.at("helmGlobals.chartHome");
        for entry in document.key("helmCharts").items() {
            let [name, repository, version, namespace] = ["name", "repo", "version", "namespace"]
                .map(|key| entry.key(key).text().to_owned());
            let (mut values, mut gaps) = (Vec::new(), Vec::new());
            let mut read = |path: &str| {
                near.values(file.folder(), path).map_err(|gap| gaps.push(gap)).unwrap_or_default()
            };
            values.extend(entry.key("valuesFile").name().into_iter().flat_map(&mut read));
            values.extend(Some(entry.key("valuesInline")).filter(|it| it.is_set()));
            values.extend(
                entry.key("additionalValuesFiles").items().iter().flat_map(|it| read(it.text())),
            );
            if is_changed {
                gaps.push(Gap::new(
                    "the kustomization's patches were not applied to it",
                    "pipe what `kustomize build --enable-helm` prints to `upgrade-guard check -`",
                ));
            }
            let path = format!("{}/{name}", home.name().unwrap_or("charts"));
            let local =
                near.tree.follow(file.folder(), &path).filter(|it| it.join(CHART).is_file());
            let what = format!("Chart {name} of {}", file.name);
            let release = Release {
                name: entry.key("releaseName").name().unwrap_or(&name).to_owned(),
                chart: local
                    .map_or(Chart::Remote(Remote { name, repository, version }), Chart::Local),
                namespace,
                values,
                parameters: Vec::new(),
            };
            jobs.push(Job { what, ..Job::new(document, Source::Chart(release), gaps) });
        }
    }
    jobs
}
