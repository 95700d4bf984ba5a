//! Argo CD's Application.

use super::helm::CHART;
use super::job::{Chart, Folder, Gap, Job, Parameter, Release, Remote, Source};
use super::kustomize::has_kustomization;
use super::neighbours::Neighbours;
use super::signs;
use super::site::Site;

/// A job for each of its sources. `application` has a `metadata` and a `spec`.
pub fn application(application: &Site, near: &Neighbours<'_>) -> Vec<Job> {
    let spec = application.key("spec");
    let sources = Some(spec.key("sources").items())
        .filter(|all| !all.is_empty())
        .unwrap_or_else(|| vec![spec.key("source")]);
    let job = |source: &Site| {
        let mut gaps = Vec::new();
        let source = read(application, source, near, &mut gaps)?;
        Some(Job::new(application, source, gaps))
    };
    sources.iter().filter_map(job).collect()
}

fn read(
    application: &Site,
    source: &Site,
    near: &Neighbours<'_>,
    gaps: &mut Vec<Gap>,
) -> Option<Source> {
    let [name, repository, version] =
        ["chart", "repoURL", "targetRevision"].map(|key| source.key(key).text().to_owned());
    let mut release = |chart| Some(Source::Chart(release(application, source, chart, near, gaps)));
    if !name.is_empty() {
        return release(Chart::Remote(Remote { name, repository, version }));
    }
    let path = source.key("path").name()?.to_owned();
    let is_top = path.trim_matches(['.', '/']).is_empty();
    match near.path(&path).filter(|found| found.is_dir()) {
        Some(_) if source.key("plugin").is_set() && near.may_hold_cluster(&path) => {
            Some(Source::Absent(Gap::new(
                "a plugin of Argo CD renders it, and none is ever run",
                "check what the plugin prints",
            )))
        }
        Some(found) if found.join(CHART).is_file() => release(Chart::Local(found)),
        Some(found) if !is_top || has_kustomization(&found) => {
            let folder = Folder {
                path: found,
                is_recursive: source.at("directory.recurse").value() == true,
                ..Folder::default()
            };
            let keys = [
                "patches",
                "components",
                "namePrefix",
                "nameSuffix",
                "namespace",
                "commonLabels",
                "commonAnnotations",
            ];
            Some(Source::Folder(folder.adding(&source.key("kustomize"), &keys)))
        }
        _ if source.key("helm").is_set() => {
            release(Chart::Remote(Remote { name: path, ..Remote::default() }))
        }
        _ => signs::names_cluster(&path).then(|| Source::Absent(Gap::no_path(&path))),
    }
}

fn release(
    application: &Site,
    source: &Site,
    chart: Chart,
    near: &Neighbours<'_>,
    gaps: &mut Vec<Gap>,
) -> Release {
    let helm = source.key("helm");
    let mut values = Vec::new();
    for file in helm.key("valueFiles").items() {
        // helm-secrets decrypts such a file, if it is encrypted.
        let path = file.text().trim_start_matches("secrets://");
        let from_top = path
            .strip_prefix('$')
            .and_then(|rest| Some(rest.split_once('/')?.1))
            .or(path.strip_prefix('/'));
        let found = match (from_top, &chart) {
            (Some(path), _) => near.path(path),
            (None, Chart::Local(folder)) => near.tree.follow(folder, path),
            (None, Chart::Remote(_)) => None,
        };
        match found.and_then(|path| Some(near.values(path.parent()?, path.file_name()?.to_str()?)))
        {
            Some(read) => values.extend(read.map_err(|gap| gaps.push(gap)).unwrap_or_default()),
            None if helm.key("ignoreMissingValueFiles").value() == true => {}
            None => gaps.push(Gap::new(
                format!("its values file {path} is not at hand"),
                "correct the path, or check those values by hand",
            )),
        }
    }
    let inline = helm.key("valuesObject");
    values.extend(if inline.is_set() { vec![inline] } else { helm.key("values").documents() });
    let parameter = |entry: Site| Parameter {
        name: entry.key("name").text().to_owned(),
        value: entry.key("value"),
        is_string: entry.key("forceString").value() == true,
    };
    // Argo CD's image updater, among others, writes these beside the chart.
    let own = format!(".argocd-source-{}.yaml", application.at("metadata.name").text());
    let mut parameters = helm.key("parameters").items();
    if let Chart::Local(folder) = &chart {
        let overrides =
            [".argocd-source.yaml", &own].map(|name| near.values(folder, name).unwrap_or_default());
        parameters
            .extend(overrides.iter().flatten().flat_map(|it| it.at("helm.parameters").items()));
    }
    Release {
        chart,
        name: helm
            .key("releaseName")
            .name()
            .unwrap_or(application.at("metadata.name").text())
            .to_owned(),
        namespace: application.at("spec.destination.namespace").text().to_owned(),
        values,
        parameters: parameters.into_iter().map(parameter).collect(),
    }
}
