//! The kubelet's list of what a static Pod may not refer to: no more and no less.
//!
//! Upstream is `HasAPIObjectReference` in kubernetes/kubernetes `pkg/api/pod/util.go`. That stops at
//! the first reference, and this does not. Keys match in exact case, and unknown ones are dropped
//! before the check, so a volume of no known type is an `emptyDir`.

use crate::finding::Field;
use crate::object::kinds::SECRET;
use crate::object::{Path, Place};

/// The volume types that a static Pod may have. Those with a `secretRef` have to leave it empty,
/// and `projected` may hold only `downwardAPI`.
pub const ALLOWED_VOLUMES: &[&str] = &[
    "awsElasticBlockStore",
    "azureDisk",
    "cephfs",
    "cinder",
    "downwardAPI",
    "emptyDir",
    "fc",
    "flexVolume",
    "flocker",
    "gcePersistentDisk",
    "gitRepo",
    "hostPath",
    "image",
    "iscsi",
    "nfs",
    "photonPersistentDisk",
    "portworxVolume",
    "projected",
    "quobyte",
    "rbd",
    "scaleIO",
    "storageos",
    "vsphereVolume",
];

/// The volume types that are refused whatever they hold.
pub const REFUSED_VOLUMES: &[&str] =
    &["azureFile", "configMap", "csi", "ephemeral", "glusterfs", "persistentVolumeClaim", "secret"];

const WITH_SECRET_REF: &[&str] =
    &["cephfs", "cinder", "flexVolume", "iscsi", "rbd", "scaleIO", "storageos"];
const REFUSED_PROJECTIONS: &[&str] =
    &["clusterTrustBundle", "configMap", "podCertificate", "secret", "serviceAccountToken"];

const FIX_FILE: &str = "write the data to the node with a `files` entry (`contentFrom.secret` keeps it in a Secret), and replace the volume with `hostPath: {path: <that file or its directory>}`";
const FIX_STORAGE: &str = "mount the storage on the node, and replace the volume with `hostPath: {path: <that directory>}`";
const FIX_ENV: &str = "set the value in the manifest, or write it to the node with a `files` entry and have the program read it from a hostPath volume";
const FIX_ACCOUNT: &str = "remove it, and mount a kubeconfig from the node with a hostPath volume";
const FIX_GENERATOR: &str = "drop --inCluster from `kube-vip manifest pod`, which then mounts the node's kubeconfig with a hostPath volume";
const FIX_PULL: &str =
    "remove it, and give the registry's credentials to the node's container runtime or kubelet";
const FIX_CLAIM: &str =
    "remove it, and pass the device in with a hostPath volume, or run the Pod from a DaemonSet";

/// One reference.
pub(super) struct ApiReference {
    /// Where to edit it.
    pub place: Place,
    /// Its path in the Pod.
    pub field: Path,
    /// `Secret "kms"`.
    pub what: String,
    pub fix: &'static str,
    /// The name of the volume that it is in.
    pub volume: Option<String>,
    /// Kubelets refused it before the gate existed, and do with the gate off.
    pub always_refused: bool,
}

impl ApiReference {
    pub fn new(place: Place, field: Path, key: &str, name: Option<&str>) -> Self {
        let (kind, fix) = match key {
            "serviceAccountName" | "serviceAccount" => ("ServiceAccount", FIX_ACCOUNT),
            "serviceAccountToken" => ("a service account token", FIX_ACCOUNT),
            "imagePullSecrets" => ("Secret", FIX_PULL),
            "secretKeyRef" | "secretRef" => ("Secret", FIX_ENV),
            "configMapKeyRef" | "configMapRef" => ("ConfigMap", FIX_ENV),
            "secret" | "secretName" => ("Secret", FIX_FILE),
            "configMap" => ("ConfigMap", FIX_FILE),
            "clusterTrustBundle" => ("ClusterTrustBundle", FIX_FILE),
            "podCertificate" => ("a pod certificate", FIX_FILE),
            "resourceClaims" => ("ResourceClaim", FIX_CLAIM),
            "csi" => ("CSIDriver", FIX_STORAGE),
            "glusterfs" => ("Endpoints", FIX_STORAGE),
            "persistentVolumeClaim" | "ephemeral" => ("PersistentVolumeClaim", FIX_STORAGE),
            "" => ("a projected source of no known kind", FIX_FILE),
            _ => ("Secret", FIX_STORAGE),
        };
        let what = match name {
            // Nothing that a Secret holds is quoted.
            Some(_) if place.object.is(&SECRET) => format!("a {kind}"),
            Some(name) => format!("{kind} \"{name}\""),
            None if kind.starts_with("a ") => kind.to_owned(),
            None => format!("an unnamed {kind}"),
        };
        Self {
            place,
            field,
            what,
            fix,
            volume: None,
            always_refused: ["resourceClaims", "clusterTrustBundle"].contains(&key),
        }
    }

    fn at(field: &Field<'_>, key: &str, name: Option<&str>) -> Self {
        Self::new(field.place(), field.path(), key, name)
    }

    /// A reference that counts only when the field holds a name.
    fn named(field: &Field<'_>, key: &str) -> Option<Self> {
        Some(Self::at(field, key, Some(field.name()?)))
    }
}

/// Every reference in a Pod, or in a fragment of one.
pub(super) fn in_pod(pod: &Field<'_>) -> Vec<ApiReference> {
    let spec = pod.key("spec");
    let mut found = Vec::new();
    found.extend(
        ["serviceAccountName", "serviceAccount"]
            .iter()
            .find_map(|key| ApiReference::named(&spec.key(key), key)),
    );
    if pod.object().annotation("generator") == Some("kube-vip") {
        found.iter_mut().for_each(|account| account.fix = FIX_GENERATOR);
    }
    found.extend(
        kept(&spec, "imagePullSecrets")
            .filter_map(|secret| ApiReference::named(&secret.key("name"), "imagePullSecrets")),
    );
    for container in ["initContainers", "containers", "ephemeralContainers"]
        .iter()
        .flat_map(|list| kept(&spec, list))
    {
        for source in kept(&container, "envFrom") {
            found.extend(
                ["secretRef", "configMapRef"]
                    .iter()
                    .filter_map(|key| ApiReference::named(&source.key(key).key("name"), key)),
            );
        }
        found.extend(in_env(&container.key("env")));
    }
    found.extend(
        kept(&spec, "resourceClaims")
            .map(|claim| ApiReference::at(&claim, "resourceClaims", claim.key("name").name())),
    );
    for volume in kept(&spec, "volumes") {
        let name = volume.key("name").str().map(str::to_owned);
        found.extend(
            in_volume(&volume)
                .into_iter()
                .map(|reference| ApiReference { volume: name.clone(), ..reference }),
        );
    }
    found
}

/// The references in a list of environment variables.
pub(super) fn in_env(list: &Field<'_>) -> Vec<ApiReference> {
    let sources =
        list.items().filter(|entry| !is_directive(entry)).map(|entry| entry.key("valueFrom"));
    sources
        .flat_map(|source| {
            ["secretKeyRef", "configMapKeyRef"]
                .map(|key| ApiReference::named(&source.key(key).key("name"), key))
        })
        .flatten()
        .collect()
}

fn in_volume(volume: &Field<'_>) -> Vec<ApiReference> {
    let present = |holder: &Field<'_>, key: &str| {
        let source =
            Some(holder.key(key)).filter(|source| source.is_set() && !is_directive(source))?;
        let name = source.first(&["secretName", "claimName", "driver", "endpoints", "name"]);
        Some(ApiReference::at(&source, key, name.and_then(|name| name.name())))
    };
    let mut found: Vec<ApiReference> =
        REFUSED_VOLUMES.iter().filter_map(|key| present(volume, key)).collect();
    found.extend(
        WITH_SECRET_REF
            .iter()
            .filter_map(|key| ApiReference::named(&volume.key(key).at("secretRef.name"), key)),
    );
    for source in kept(&volume.key("projected"), "sources") {
        let known = found.len();
        found.extend(REFUSED_PROJECTIONS.iter().filter_map(|key| present(&source, key)));
        if found.len() == known && !source.key("downwardAPI").is_set() {
            found.push(ApiReference::at(&source, "", None));
        }
    }
    found
}

/// The entries of a list, without those by which a strategic patch deletes one.
fn kept<'a>(holder: &Field<'a>, list: &str) -> impl Iterator<Item = Field<'a>> + use<'a> {
    holder.key(list).items().filter(|entry| !is_directive(entry))
}

pub(super) fn is_directive(entry: &Field<'_>) -> bool {
    entry.value().get("$patch").is_some_and(|directive| {
        directive == "delete" || entry.value().as_object().is_some_and(|map| map.len() == 1)
    })
}
