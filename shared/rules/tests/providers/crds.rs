//! Every path in the tables of providers, against that provider's real CRD.
//!
//! `UPGRADE_GUARD_CRDS` names a folder of CRDs. The kinds that it lacks are listed.

use std::io::Write;

use serde_json::Value;
use upgrade_guard_rules::Kind;
use upgrade_guard_rules::fleet::providers::{
    BOOTSTRAPS, BootstrapSource, MACHINES, VersionSource, WORKLOADS,
};
use upgrade_guard_rules::node::dialect::Dialect;

use crate::support::{files, objects};

fn has(schema: &Value, path: &str) -> bool {
    let keys = path.split('.').filter(|key| !key.is_empty());
    let last = keys.map(|key| key.trim_end_matches("[]")).try_fold(schema, |schema, key| {
        let schema = schema.get("items").unwrap_or(schema);
        schema["properties"]
            .get(key)
            .or((schema["x-kubernetes-preserve-unknown-fields"] == true).then_some(schema))
    });
    last.is_some()
}

/// One dialect serves a provider's control plane and its workers, so each path has to be in either.
fn of_dialect(dialect: &Dialect) -> Vec<&'static str> {
    let arguments = dialect
        .arguments
        .iter()
        .map(|(.., path)| *path)
        .chain(dialect.fields.iter().map(|(.., path)| *path));
    [dialect.files, dialect.commands]
        .concat()
        .into_iter()
        .chain(arguments)
        .chain(dialect.extras.iter().map(|(_, path)| *path))
        .collect()
}

#[test]
fn every_path_exists_in_its_crd() {
    let Some(folder) = std::env::var_os("UPGRADE_GUARD_CRDS") else {
        return writeln!(
            std::io::stderr(),
            "SKIPPED: the providers' paths need their CRDs in UPGRADE_GUARD_CRDS"
        )
        .unwrap();
    };
    let crds: Vec<_> =
        files(folder.as_ref()).iter().flat_map(|(name, text)| objects(name, text)).collect();
    let crd = |kind: &Kind| {
        crds.iter().find(|crd| {
            crd.text("spec.group") == kind.group && crd.text("spec.names.kind") == kind.kind
        })
    };
    let holds = |kind: &Kind, path: &str| {
        let versions = crd(kind)?.get("spec.versions").as_array()?;
        let mut known = versions
            .iter()
            .filter(|version| kind.versions.iter().any(|name| version["name"] == *name));
        Some(known.any(|version| has(&version["schema"]["openAPIV3Schema"], path)))
    };

    // Of each list of kinds and paths, one has to exist.
    let mut claims: Vec<Vec<(Kind, String)>> = Vec::new();
    let mut roots: Vec<(&Dialect, Kind, String)> =
        BOOTSTRAPS.iter().map(|row| (row.dialect, row.kind, row.root.to_owned())).collect();
    for row in MACHINES {
        let paths =
            row.images.concat().into_iter().chain(row.os).chain(row.install_script).chain([""]);
        claims.extend(paths.map(|path| vec![(row.kind, format!("{}.{path}", row.root))]));
        claims.extend(
            row.cluster_image
                .iter()
                .flat_map(|(kind, paths)| paths.iter().map(|path| vec![(*kind, path.to_string())])),
        );
    }
    for row in WORKLOADS {
        let any = |paths: &[&str]| {
            paths.iter().map(|path| (row.kind, format!("{}.{path}", row.root))).collect::<Vec<_>>()
        };
        claims.extend([
            any(row.machine),
            row.template.map(|kind| (kind, "spec.template.spec".to_owned())).into_iter().collect(),
        ]);
        if let VersionSource::Fields(fields) = row.version {
            claims.push(any(fields));
        }
        match row.bootstrap {
            BootstrapSource::Reference(path) => claims.push(any(&[path])),
            BootstrapSource::Inline(dialect, fields) => {
                roots.extend(any(fields).into_iter().map(|(kind, root)| (dialect, kind, root)))
            }
            BootstrapSource::Managed => {}
        }
    }
    for (dialect, ..) in &roots {
        let users = || roots.iter().filter(|(own, ..)| std::ptr::eq(*own, *dialect));
        claims.extend(of_dialect(dialect).iter().map(|path| {
            users().map(|(_, kind, root)| (*kind, format!("{root}.{path}"))).collect()
        }));
    }

    let (mut wrong, mut unchecked) =
        (std::collections::BTreeSet::new(), std::collections::BTreeSet::new());
    for claim in &claims {
        match claim.iter().map(|(kind, path)| holds(kind, path)).max() {
            Some(Some(false)) => _ = wrong.insert(format!("{} {}", claim[0].0.kind, claim[0].1)),
            Some(None) => _ = unchecked.insert(claim[0].0.kind),
            _ => {}
        }
        let misnamed = claim.iter().filter(|(kind, _)| {
            crd(kind).is_some_and(|crd| crd.text("spec.names.plural") != kind.plural())
        });
        wrong.extend(misnamed.map(|(kind, _)| format!("the plural of {}", kind.kind)));
    }
    writeln!(std::io::stderr(), "No CRD was given for: {unchecked:?}").unwrap();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
