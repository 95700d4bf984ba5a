//! The files that a chart needs, and what `helm template` makes of it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;
use upgrade_guard_rules::Minor;

use super::job::{Chart, Gap, Release, Remote};
use super::programs::{Program, Programs, Stage};
use super::signs;
use super::site::{Site, scalar_text};
use crate::input::tree::{File, Tree, real};

pub const CHART: &str = "Chart.yaml";

/// Charts within charts.
const MOST_LEVELS: usize = 8;

pub struct Helm<'a> {
    pub tree: &'a Tree,
    pub programs: &'a Programs,
    /// From `--chart`.
    pub supplied: &'a BTreeMap<String, PathBuf>,
}

/// A chart with its dependencies.
#[derive(Default)]
pub struct Package {
    /// By their paths in the package.
    pub files: BTreeMap<PathBuf, Arc<File>>,
    /// Each `Chart.yaml` that lists a dependency which is not at hand, without that one.
    trimmed: Stage,
    /// Each `values.yaml`, the chart's own first.
    pub defaults: Vec<Site>,
    /// A chart that is not at hand and looks like a cluster's.
    pub missing: Option<Gap>,
    /// One that is not at hand or is packed, and might be.
    has_unseen_part: bool,
}

impl Package {
    pub fn mentions(&self, test: fn(&str) -> bool) -> bool {
        let is_template = |path: &Path| path.iter().any(|part| part == "templates");
        self.files.iter().any(|(path, file)| is_template(path) && test(file.text()))
    }

    pub fn holds_cluster(&self, release: &Release) -> bool {
        let is_described = || {
            release
                .values
                .iter()
                .chain(&self.defaults)
                .any(|values| signs::describes_cluster(values.value()))
        };
        let archives =
            || self.files.keys().filter(|path| is_archive(path)).filter_map(|path| path.to_str());
        self.missing.is_some()
            || self.mentions(signs::holds_cluster)
            || (self.has_unseen_part && (is_described() || archives().any(signs::names_cluster)))
    }

    pub fn holds_judged_kind(&self) -> bool {
        self.mentions(signs::holds_judged_kind)
    }
}

fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "tgz")
}

impl Helm<'_> {
    /// Downloads only what looks like a cluster's chart, or is a part of one.
    pub fn package(&self, release: &Release) -> Package {
        let mut package = Package::default();
        let names = release.parameters.iter().flat_map(|parameter| parameter.name.split('.'));
        let parameters: Value = names.map(|name| (name.to_owned(), Value::Null)).collect();
        let is_described = release
            .values
            .iter()
            .map(Site::value)
            .chain([&parameters])
            .any(signs::describes_cluster);
        match &release.chart {
            Chart::Local(folder) => {
                self.add(&mut package, folder, Path::new("chart"), is_described)
            }
            Chart::Remote(chart) => {
                match self.find(chart, is_described || signs::names_cluster(&chart.name)) {
                    Ok(path) => self.add(&mut package, &path, Path::new("chart"), is_described),
                    Err(gap) => {
                        package.missing =
                            Some(gap).filter(|_| is_described || signs::names_cluster(&chart.name))
                    }
                }
            }
        }
        package
    }

    fn find(&self, chart: &Remote, is_wanted: bool) -> Result<PathBuf, Gap> {
        let name = chart.name.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        if let Some(path) = self.supplied.get(&chart.name).or(self.supplied.get(name)) {
            return Ok(real(path));
        }
        if self.programs.may_fetch && is_wanted && !chart.repository.is_empty() {
            return self.programs.pull(chart);
        }
        let fetch = if chart.repository.is_empty() { "" } else { ", or --fetch to download it" };
        Err(Gap::new(
            format!("its chart {} is not at hand", chart.name),
            format!("give --chart {name}=PATH{fetch}"),
        ))
    }

    fn add(&self, package: &mut Package, folder: &Path, at: &Path, is_described: bool) {
        if folder.is_file() {
            package.has_unseen_part = true;
            return package
                .files
                .extend(self.tree.file(folder).map(|file| (at.with_extension("tgz"), file)));
        }
        for path in self.tree.walk(folder, |_| true) {
            package.has_unseen_part |= is_archive(&path);
            package.files.extend(
                path.strip_prefix(folder)
                    .ok()
                    .map(|inside| at.join(inside))
                    .zip(self.tree.file(&path)),
            );
        }
        let document = |name: &str| {
            Site::of_file(&self.tree.file(&folder.join(name))?).documents().into_iter().next()
        };
        package.defaults.extend(document("values.yaml"));
        let Some(chart) = document(CHART).filter(|_| at.iter().count() < 2 * MOST_LEVELS) else {
            return;
        };
        let is_own_cluster = package.mentions(signs::holds_cluster);
        let is_described = is_described
            || package.defaults.iter().any(|values| signs::describes_cluster(values.value()));
        let mut kept = Vec::new();
        for dependency in chart.key("dependencies").items() {
            let [name, repository, version] =
                ["name", "repository", "version"].map(|key| dependency.key(key).text().to_owned());
            let place = at.join("charts").join(Path::new(&name).file_name().unwrap_or_default());
            let is_vendored = package.files.keys().any(|path| {
                let archived = path.to_string_lossy().starts_with(&format!("{}-", place.display()))
                    && is_archive(path);
                archived || path.starts_with(&place)
            });
            let is_cluster = !is_own_cluster && (is_described || signs::names_cluster(&name));
            let local =
                repository.strip_prefix("file://").and_then(|path| self.tree.follow(folder, path));
            let remote = Remote { name, repository, version };
            match (!is_vendored)
                .then(|| local.map_or_else(|| self.find(&remote, is_cluster || is_own_cluster), Ok))
            {
                None => {}
                Some(Ok(path)) => self.add(package, &path, &place, is_described),
                Some(Err(gap)) => {
                    package.missing = package.missing.take().or(is_cluster.then_some(gap));
                    continue;
                }
            }
            kept.push(dependency.value().clone());
        }
        if kept.len() < chart.key("dependencies").items().len() {
            let mut trimmed = chart.value().clone();
            trimmed
                .get_mut("dependencies")
                .into_iter()
                .for_each(|list| *list = kept.clone().into());
            package.trimmed.insert(at.join(CHART), trimmed.to_string().into_bytes());
        }
    }

    /// The objects, as YAML.
    pub fn template(
        &self,
        release: &Release,
        package: &Package,
        version: Minor,
    ) -> Result<String, Gap> {
        if let Some(gap) =
            package.missing.as_ref().filter(|_| !package.mentions(signs::holds_cluster))
        {
            return Err(gap.clone());
        }
        let mut stage: Stage = package
            .files
            .iter()
            .map(|(path, file)| (path.clone(), file.bytes().to_vec()))
            .collect();
        stage.extend(package.trimmed.clone());
        // A schema can refer to others, which helm would download.
        let mut arguments =
            ["template", "--skip-tests", "--skip-schema-validation"].map(str::to_owned).to_vec();
        arguments.extend([
            format!("--kube-version={version}.0"),
            format!("--namespace={}", release.namespace),
        ]);
        for (number, values) in release.values.iter().enumerate() {
            stage.insert(
                format!("values-{number}.json").into(),
                values.value().to_string().into_bytes(),
            );
            arguments.push(format!("--values=values-{number}.json"));
        }
        arguments.extend(release.parameters.iter().map(|parameter| {
            let value = scalar_text(parameter.value.value());
            let value = if value.starts_with('{') {
                value
            } else {
                value.replace('\\', r"\\").replace(',', r"\,")
            };
            format!(
                "--set{}={}={value}",
                if parameter.is_string { "-string" } else { "" },
                parameter.name
            )
        }));
        let chart =
            if stage.contains_key(Path::new("chart.tgz")) { "./chart.tgz" } else { "./chart" };
        arguments.extend(["--", &release.name, chart].map(str::to_owned));
        self.programs.run(Program::Helm, &arguments, &stage)
    }
}
