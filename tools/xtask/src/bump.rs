//! Raises the version of a policy, the chart or the command line, in the one place where it is written.

use anyhow::{Context, Result, ensure};
use semver::Version;
use toml_edit::{DocumentMut, Value};

use crate::project::{self, Project};

const CHART: &str = "charts/upgrade-guard/Chart.yaml";

const COMMAND_LINE: &str = "tools/cli/Cargo.toml";

/// `name` is a policy's, `chart` or `cli`.
pub fn run(project: &Project, name: &str, wish: &str) -> Result<()> {
    let rewrite = |file: &str, edit: &dyn Fn(&str) -> Result<String>| {
        let path = project.root.join(file);
        project::write(&path, edit(&project::read(&path)?).context(file.to_owned())?.as_bytes())
    };
    match name {
        "chart" => rewrite(CHART, &|chart| chart_with_next(chart, wish)),
        "cli" => rewrite(COMMAND_LINE, &|manifest| {
            let document: DocumentMut = manifest.parse()?;
            let current =
                document.get("package").and_then(|package| package.get("version")?.as_str());
            with_version(manifest, &next(&current.context("it has no version")?.parse()?, wish)?)
        }),
        _ => policy(project, name, wish),
    }
}

/// The chart rises too, because its default for this policy changes.
fn policy(project: &Project, name: &str, wish: &str) -> Result<()> {
    let package = project.package(name)?;
    let version = next(&package.version, wish)?;
    let path = project.root.join(package.folder()).join("Cargo.toml");
    let chart_path = project.root.join(CHART);
    let chart = chart_with_next(&project::read(&chart_path)?, "patch").context(CHART)?;
    project::write(&path, with_version(&project::read(&path)?, &version)?.as_bytes())?;
    project::write(&chart_path, chart.as_bytes())?;
    println!("{name}: {} -> {version}", package.version);
    Ok(())
}

fn next(current: &Version, wish: &str) -> Result<Version> {
    let Version { major, minor, patch, .. } = *current;
    let version = match wish {
        "patch" if !current.pre.is_empty() => Version::new(major, minor, patch),
        "patch" => Version::new(major, minor, patch + 1),
        "minor" => Version::new(major, minor + 1, 0),
        "major" => Version::new(major + 1, 0, 0),
        _ => wish
            .parse()
            .with_context(|| format!("\"{wish}\" is not patch, minor, major or X.Y.Z"))?,
    };
    ensure!(version.build.is_empty(), "{version} cannot be an OCI tag, which has no \"+\"");
    ensure!(version > *current, "{version} is not above the present version, {current}");
    Ok(version)
}

fn with_version(manifest: &str, version: &Version) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    let field =
        document.get_mut("package").and_then(|package| package.get_mut("version")?.as_value_mut());
    let field = field.context("the manifest has no version")?;
    let decor = field.decor().clone();
    *field = Value::from(version.to_string());
    *field.decor_mut() = decor;
    Ok(document.to_string())
}

fn chart_with_next(chart: &str, wish: &str) -> Result<String> {
    let (head, rest) = chart.split_once("\nversion: ").context("it has no version")?;
    let (version, tail) = rest.split_once('\n').unwrap_or((rest, ""));
    Ok(format!("{head}\nversion: {}\n{tail}", next(&version.parse()?, wish)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bump(current: &str, wish: &str) -> Option<String> {
        next(&current.parse().unwrap(), wish).ok().map(|version| version.to_string())
    }

    #[test]
    fn versions_only_rise() {
        for (wish, expected) in [
            ("patch", "1.2.4"),
            ("minor", "1.3.0"),
            ("major", "2.0.0"),
            ("1.3.0-rc.1", "1.3.0-rc.1"),
        ] {
            assert_eq!(bump("1.2.3", wish).as_deref(), Some(expected));
        }
        assert_eq!(bump("1.3.0-rc.1", "patch").as_deref(), Some("1.3.0"));
        for wish in ["1.2.3", "1.2.2", "v1.3.0", "1.3", "1.3.0+build", ""] {
            assert_eq!(bump("1.2.3", wish), None, "{wish}");
        }
    }

    #[test]
    fn only_the_charts_own_version_rises() {
        let chart = "apiVersion: v2\nversion: 0.1.9\nappVersion: 0.1.9\n";
        assert_eq!(chart_with_next(chart, "patch").unwrap(), chart.replacen("0.1.9", "0.1.10", 1));
    }

    #[test]
    fn the_rest_of_the_manifest_is_kept() {
        let manifest =
            "[package]\nversion = \"0.1.0\" # why\n\n[dependencies.a]\nversion = \"0.1.0\"\n";
        assert_eq!(
            with_version(manifest, &Version::new(0, 2, 0)).unwrap(),
            manifest.replacen("0.1.0", "0.2.0", 1)
        );
    }
}
