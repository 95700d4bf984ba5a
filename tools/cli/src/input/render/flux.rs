//! Flux's Kustomization and HelmRelease.

use std::path::Path;

use serde_json::json;

use super::helm::CHART;
use super::job::{Chart, Folder, Gap, Job, Parameter, Release, Remote, Source};
use super::kustomize::has_kustomization;
use super::neighbours::Neighbours;
use super::signs;
use super::site::Site;

pub fn kustomization(object: &Site, near: &Neighbours<'_>) -> Option<Job> {
    let spec = object.key("spec");
    // A variable with no value stays a placeholder, and is reported where a rule needs it.
    let references = spec.at("postBuild.substituteFrom").items();
    let read: Vec<_> = references.iter().map(|it| near.data(it)).collect();
    let lacks_variables = read.iter().any(Result::is_err);
    let mut variables: Vec<_> = read.into_iter().flatten().flatten().collect();
    variables.extend(spec.at("postBuild.substitute").entries());
    let path = spec.key("path");
    // Every repository has a top, so that path alone does not show that this one is meant.
    let is_top = path.text().trim_matches(['.', '/']).is_empty();
    let is_ours = |found: &Path| {
        !is_top || has_kustomization(found) || spec.at("sourceRef.name").text() == "flux-system"
    };
    let Some(found) = near.path(path.text()).filter(|found| found.is_dir() && is_ours(found))
    else {
        let is_cluster = signs::names_cluster(path.text())
            || signs::describes_cluster(
                &variables.iter().map(|(name, _)| (name.clone(), json!(""))).collect(),
            )
            || spec
                .key("patches")
                .scalars()
                .iter()
                .any(|it| signs::holds_cluster(&format!("kind: {}", it.text())));
        return is_cluster
            .then(|| Job::new(object, Source::Absent(Gap::no_path(path.text())), Vec::new()));
    };
    let folder = Folder {
        path: found,
        is_recursive: true,
        variables: variables.into_iter().collect(),
        lacks_variables,
        ..Folder::default()
    };
    let mut folder =
        folder.adding(&spec, &["patches", "components", "images", "namePrefix", "nameSuffix"]);
    folder.additions.extend(
        spec.key("targetNamespace").name().map(|name| ("namespace".to_owned(), name.into())),
    );
    Some(Job::new(object, Source::Folder(folder), Vec::new()))
}

pub fn helm_release(object: &Site, near: &Neighbours<'_>) -> Job {
    let spec = object.key("spec");
    let (mut values, mut parameters, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
    let referred =
        spec.key("chartRef").is_set().then(|| near.object(&spec.key("chartRef"))).flatten();
    let template = referred.map_or_else(|| spec.at("chart.spec"), |chart| chart.key("spec"));
    let chart = chart(&template, spec.at("chartRef.name").text(), near);
    for file in template.key("valuesFiles").items() {
        let found = near.path(file.text()).or_else(|| {
            if let Chart::Local(folder) = &chart {
                near.tree.follow(folder, file.text())
            } else {
                None
            }
        });
        let read =
            found.and_then(|path| Some(near.values(path.parent()?, path.file_name()?.to_str()?)));
        let unread = || {
            Err(Gap::new(
                format!("its values file {} is not at hand", file.text()),
                "correct the path",
            ))
        };
        values
            .extend(read.unwrap_or_else(unread).map_err(|gap| gaps.push(gap)).unwrap_or_default());
    }
    for reference in spec.key("valuesFrom").items() {
        let key = reference.key("valuesKey");
        let entries = near.data(&reference).map_err(|gap| gaps.push(gap)).unwrap_or_default();
        let Some((_, value)) =
            entries.into_iter().rfind(|(name, _)| name == key.name().unwrap_or("values.yaml"))
        else {
            continue;
        };
        match reference.key("targetPath").name() {
            Some(name) => {
                parameters.push(Parameter { name: name.to_owned(), value, is_string: false })
            }
            None => values.extend(value.documents()),
        }
    }
    values.extend(Some(spec.key("values")).filter(Site::is_set));
    if spec.key("postRenderers").scalars().iter().any(|it| {
        signs::holds_cluster(&format!("kind: {}", it.text())) || it.text().ends_with("Template")
    }) {
        gaps.push(Gap::new("its postRenderers were not applied", "check what they patch by hand"));
    }
    let (own, target) = (object.object(), spec.key("targetNamespace"));
    let name = target
        .name()
        .map_or_else(|| own.name().to_owned(), |namespace| format!("{namespace}-{}", own.name()));
    let name = spec.key("releaseName").name().map_or(name, str::to_owned);
    let namespace = target.name().unwrap_or(own.namespace()).to_owned();
    Job::new(object, Source::Chart(Release { chart, name, namespace, values, parameters }), gaps)
}

/// `spec` is that of a HelmChart or of an OCIRepository.
fn chart(spec: &Site, otherwise: &str, near: &Neighbours<'_>) -> Chart {
    if let Some((repository, name)) = spec.key("url").text().rsplit_once('/') {
        let version = [spec.at("ref.tag"), spec.at("ref.semver")]
            .iter()
            .find_map(|it| it.name().map(str::to_owned));
        return Chart::Remote(Remote {
            name: name.to_owned(),
            repository: repository.to_owned(),
            version: version.unwrap_or_default(),
        });
    }
    let name = spec.key("chart").name().unwrap_or(otherwise).to_owned();
    let is_path = spec.at("sourceRef.kind").text() != "HelmRepository";
    if let Some(folder) =
        is_path.then(|| near.path(&name)).flatten().filter(|it| it.join(CHART).is_file())
    {
        return Chart::Local(folder);
    }
    let source = near.object(&spec.key("sourceRef")).filter(|_| !is_path);
    let repository = source.map(|it| it.at("spec.url").text().to_owned()).unwrap_or_default();
    Chart::Remote(Remote { name, repository, version: spec.key("version").text().to_owned() })
}
