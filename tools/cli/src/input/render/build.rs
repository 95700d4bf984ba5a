//! Carries out one job.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};
use upgrade_guard_manifests::{Provenance, Variables, parse_rendered};
use upgrade_guard_rules::{Minor, Object};

use super::helm::{Helm, Package};
use super::job::{Folder, Gap, Job, Release, Source};
use super::kustomize::Closure;
use super::neighbours::Neighbours;
use super::programs::digest;
use super::site::{Site, scalar_text};
use super::trace::Trace;
use super::{inflation, signs};

pub struct Builder<'a> {
    pub helm: Helm<'a>,
    /// What charts are told.
    pub version: Minor,
    /// From `--var` and its like.
    pub variables: &'a Variables,
}

/// A job, with the files that it would read.
pub struct Prepared {
    pub asker: Site,
    pub what: String,
    gaps: Vec<Gap>,
    inputs: Inputs,
}

enum Inputs {
    Folder(Folder, Closure),
    Chart(Release, Package),
    Absent(Gap),
}

pub struct Outcome {
    pub asker: Site,
    pub what: String,
    pub built: Option<(Vec<Object>, Arc<dyn Provenance>)>,
    /// Empty for what cannot hold a cluster.
    pub gaps: Vec<Gap>,
    pub files: Vec<PathBuf>,
    pub digest: u64,
}

impl Prepared {
    pub fn files(&self) -> Vec<PathBuf> {
        match &self.inputs {
            Inputs::Folder(_, closure) => closure.files.keys().cloned().collect(),
            Inputs::Chart(_, package) => {
                package.files.values().map(|file| file.path.clone()).collect()
            }
            Inputs::Absent(_) => Vec::new(),
        }
    }

    /// Whether its objects are those of its files, as they stand.
    pub fn is_plain(&self) -> bool {
        matches!(&self.inputs, Inputs::Folder(folder, closure) if !closure.needs_program(folder) && folder.variables.is_empty() && !folder.lacks_variables)
    }

    /// The charts that its kustomizations ask for.
    pub fn inflated(&self, near: &Neighbours<'_>) -> Vec<Job> {
        match &self.inputs {
            Inputs::Folder(folder, closure) => inflation::jobs(folder, closure, near),
            _ => Vec::new(),
        }
    }

    /// Whether it is a chart of Flux's or Argo CD's objects.
    pub fn deploys(&self) -> bool {
        matches!(&self.inputs, Inputs::Chart(_, package) if package.mentions(signs::deploys))
    }

    pub fn holds_cluster(&self) -> bool {
        match &self.inputs {
            Inputs::Folder(_, closure) => {
                let any =
                    |test: fn(&str) -> bool| closure.files.values().any(|file| test(file.text()));
                any(signs::holds_cluster)
                    || (any(signs::holds_judged_kind) && any(signs::hints_at_cluster))
            }
            Inputs::Chart(release, package) => package.holds_cluster(release),
            Inputs::Absent(_) => true,
        }
    }

    /// Of all that it is made from, but for the object that asks for it.
    pub fn digest(&self) -> u64 {
        let texts = |sites: &mut dyn Iterator<Item = &Site>| {
            sites.map(|site| site.value().to_string()).collect::<Vec<_>>()
        };
        let unread: Vec<&str> = self.gaps.iter().map(|gap| gap.unread.as_str()).collect();
        let spec = (self.asker.key("spec").value().to_string(), unread);
        match &self.inputs {
            Inputs::Folder(folder, closure) => {
                let files: Vec<_> =
                    closure.files.values().map(|file| (&file.name, file.bytes())).collect();
                digest((spec, files, texts(&mut folder.variables.values())))
            }
            Inputs::Chart(release, package) => {
                let files: Vec<_> =
                    package.files.iter().map(|(path, file)| (path, file.bytes())).collect();
                let mut values =
                    release.values.iter().chain(release.parameters.iter().map(|it| &it.value));
                digest((spec, files, texts(&mut values), release.chart.version()))
            }
            Inputs::Absent(_) => digest(spec),
        }
    }
}

impl Builder<'_> {
    pub fn prepare(&self, Job { asker, what, source, gaps }: Job) -> Prepared {
        let inputs = match source {
            Source::Folder(folder) => {
                let closure = Closure::of(self.helm.tree, &folder);
                Inputs::Folder(folder, closure)
            }
            Source::Chart(release) => {
                let package = self.helm.package(&release);
                Inputs::Chart(release, package)
            }
            Source::Absent(gap) => Inputs::Absent(gap),
        };
        Prepared { asker, what, gaps, inputs }
    }

    pub fn build(&self, job: Prepared) -> Outcome {
        let (files, digest, holds_cluster) = (job.files(), job.digest(), job.holds_cluster());
        let Prepared { asker, what, mut gaps, inputs } = job;
        // Nothing tells what a download holds.
        let mut downloads = Vec::new();
        let built = match inputs {
            Inputs::Folder(folder, closure) => {
                downloads = closure.gaps(self.helm.programs);
                let is_wanted = holds_cluster
                    || closure.has_download()
                    || closure.files.values().any(|file| signs::holds_judged_kind(file.text()));
                is_wanted.then(|| self.folder(&asker, folder, closure))
            }
            Inputs::Chart(release, package) => {
                gaps.extend(package.missing.clone());
                (holds_cluster || package.holds_judged_kind())
                    .then(|| self.chart(&asker, release, package))
            }
            Inputs::Absent(gap) => Some(Err(gap)),
        };
        let built = match built {
            Some(Ok((objects, faults, trace))) => {
                gaps.extend(
                    faults
                        .into_iter()
                        .map(|fault| Gap::new(fault, "correct it, or give the variable a value")),
                );
                Some((objects, Arc::new(trace) as Arc<dyn Provenance>))
            }
            Some(Err(gap)) => {
                gaps.insert(0, gap);
                None
            }
            None => None,
        };
        gaps.retain(|_| holds_cluster);
        Outcome { asker, what, built, gaps: [downloads, gaps].concat(), files, digest }
    }

    fn folder(
        &self,
        asker: &Site,
        folder: Folder,
        closure: Closure,
    ) -> Result<(Vec<Object>, Vec<String>, Trace), Gap> {
        let mut values = self.variables.clone();
        values.extend(
            folder.variables.iter().map(|(name, site)| (name.clone(), scalar_text(site.value()))),
        );
        let text = closure.build(&folder, self.helm.programs)?;
        for rest in text.split("${").skip(1).filter(|_| folder.lacks_variables) {
            let name = rest
                .split(|it: char| !it.is_ascii_alphanumeric() && it != '_')
                .next()
                .unwrap_or_default();
            if rest
                .get(name.len()..)
                .is_some_and(|it| [":=", ":-", "="].iter().any(|sign| it.starts_with(sign)))
            {
                values.entry(name.to_owned()).or_insert_with(|| format!("${{{name}}}"));
            }
        }
        let (objects, faults) = parse_rendered(text, Some(&values));
        Ok((objects, faults, Trace::of_folder(asker, folder, closure, values)))
    }

    fn chart(
        &self,
        asker: &Site,
        release: Release,
        package: Package,
    ) -> Result<(Vec<Object>, Vec<String>, Trace), Gap> {
        let text = self.helm.template(&release, &package, self.version)?;
        let (objects, faults) =
            parse_rendered(text, Some(self.variables).filter(|all| !all.is_empty()));
        let has_no_values = release.values.is_empty() && !asker.key("spec").is_set();
        if has_no_values && objects.is_empty() && faults.is_empty() {
            return Err(Gap::new(
                "its own values make nothing, and nothing in the input gives it others",
                "pipe what `helm template` prints with your values to `upgrade-guard check -`",
            ));
        }
        let objects =
            objects.into_iter().map(|object| in_namespace(object, &release.namespace)).collect();
        let templates = package
            .files
            .into_iter()
            .filter(|(path, _)| path.iter().any(|part| part == "templates"));
        Ok((
            objects,
            faults,
            Trace::of_chart(
                asker,
                release,
                package.defaults,
                templates.map(|(_, file)| file).collect(),
            ),
        ))
    }
}

/// helm leaves the release's namespace to the API server.
fn in_namespace(object: Object, namespace: &str) -> Object {
    let is_namespaced =
        object.group().ends_with(".x-k8s.io") || ["ConfigMap", "Secret"].contains(&object.kind());
    if !is_namespaced || namespace.is_empty() || !object.namespace().is_empty() {
        return object;
    }
    let mut value = object.value().clone();
    if let Some(Value::Object(metadata)) = value.get_mut("metadata") {
        metadata.insert("namespace".to_owned(), json!(namespace));
    }
    Object::new(value)
}
