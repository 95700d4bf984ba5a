//! Writing the generated files, and finding the stale ones.

use std::{fs, path::PathBuf};

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::{
    artifacthub, chart, metadata,
    project::{self, Project},
    questions, readme, reference,
};

const HEADER: &str = "# Written by `make generate`. Do not edit.\n";

/// A file as it should be.
pub struct Generated {
    /// Relative to the root.
    pub path: PathBuf,
    pub content: String,
}

impl Generated {
    pub fn yaml(path: impl Into<PathBuf>, value: &impl Serialize) -> Result<Self> {
        Ok(Self { path: path.into(), content: format!("{HEADER}{}", to_yaml(value)?) })
    }

    fn is_current(&self, project: &Project) -> bool {
        fs::read_to_string(project.root.join(&self.path))
            .is_ok_and(|content| content == self.content)
    }
}

pub fn to_yaml(value: &impl Serialize) -> Result<String> {
    Ok(serde_saphyr::to_string(value)?)
}

fn stale(project: &Project) -> Result<Vec<Generated>> {
    let mut files = Vec::new();
    files.extend(metadata::files(project)?);
    files.extend(questions::files(project)?);
    files.extend(readme::files(project)?);
    files.extend(artifacthub::files(project)?);
    files.extend(reference::files()?);
    files.extend(chart::files(project)?);
    files.retain(|file| !file.is_current(project));
    Ok(files)
}

pub fn write(project: &Project) -> Result<()> {
    for file in stale(project)? {
        project::write(&project.root.join(&file.path), file.content.as_bytes())?;
        println!("wrote {}", file.path.display());
    }
    Ok(())
}

pub fn check(project: &Project) -> Result<()> {
    let names: Vec<String> =
        stale(project)?.iter().map(|file| file.path.display().to_string()).collect();
    ensure!(names.is_empty(), "stale, so run `make generate`:\n  {}", names.join("\n  "));
    Ok(())
}
