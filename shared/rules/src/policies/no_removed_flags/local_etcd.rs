//! The etcd that kubeadm would run on a control plane's machines.

use semver::Version;

use crate::facts::{Minor, etcd, program};
use crate::finding::{Context, Field};
use crate::object::Place;

pub(super) struct LocalEtcd {
    /// What `imageTag` sets. Without it, the etcd follows the Kubernetes version.
    pub pin: Option<(Version, Place)>,
}

impl LocalEtcd {
    /// `None` where etcd is external, or its tag is no release.
    pub fn read(cx: &Context<'_>, cluster_configuration: &Field<'_>) -> Option<Self> {
        let etcd = cluster_configuration.key("etcd");
        if etcd.at("external.endpoints").is_set() {
            return None;
        }
        let tag = etcd.at("local.imageTag");
        let Some(text) = tag.scalar().filter(|text| !text.is_empty()) else {
            return Some(Self { pin: None });
        };
        let release = program::release(&text).filter(|release| release.major == 3);
        if release.is_none() {
            cx.unreadable(tag.place(), "it is not a release of etcd 3");
        }
        Some(Self { pin: Some((release?, tag.place())) })
    }

    /// Its minor under a Kubernetes release.
    pub fn at(&self, kubernetes: Minor) -> u64 {
        self.pin
            .as_ref()
            .map_or_else(|| etcd::installed_by(kubernetes), |(release, _)| release.minor)
    }
}
