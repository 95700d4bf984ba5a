//! The upstream version skew policy, as one table. Only minors count.
//!
//! Source: kubernetes/website `releases/version-skew-policy.md`.

use std::fmt;

use crate::facts::{Minor, releases};

/// A program that talks to the API server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Component {
    /// One API server, against its peers.
    ApiServer,
    /// kube-controller-manager.
    ControllerManager,
    /// kube-scheduler.
    Scheduler,
    /// cloud-controller-manager.
    CloudControllerManager,
    /// The kubelet.
    Kubelet,
    /// kube-proxy.
    KubeProxy,
    /// kubectl.
    Kubectl,
}

/// The oldest and the newest API server of a cluster. They differ during an upgrade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Servers {
    /// The oldest.
    pub oldest: Minor,
    /// The newest.
    pub newest: Minor,
}

/// Where a version lies against those that the API servers support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// Among them.
    Supported,
    /// Too far behind the newest server.
    TooOld,
    /// Too far ahead of the oldest server.
    TooNew,
}

impl Component {
    /// The program's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::ApiServer => "kube-apiserver",
            Self::ControllerManager => "kube-controller-manager",
            Self::Scheduler => "kube-scheduler",
            Self::CloudControllerManager => "cloud-controller-manager",
            Self::Kubelet => "kubelet",
            Self::KubeProxy => "kube-proxy",
            Self::Kubectl => "kubectl",
        }
    }

    /// How many minors it may be behind and ahead of an API server, when it is at `version`.
    fn allowance(self, version: Minor) -> (u16, u16) {
        match self {
            Self::ApiServer | Self::Kubectl => (1, 1),
            Self::ControllerManager | Self::Scheduler | Self::CloudControllerManager => (1, 0),
            Self::Kubelet | Self::KubeProxy if version < releases::SKEW_OF_THREE => (2, 0),
            Self::Kubelet | Self::KubeProxy => (3, 0),
        }
    }

    /// Whether it may run at `version`. It has to suit every server, so a mix narrows its range.
    pub fn fit(self, version: Minor, servers: Servers) -> Fit {
        let (_, ahead) = self.allowance(version);
        if servers.newest >= self.unsupported_from(version) {
            Fit::TooOld
        } else if version > servers.oldest.plus(ahead) {
            Fit::TooNew
        } else {
            Fit::Supported
        }
    }

    /// The first API server for which `version` is too old.
    pub fn unsupported_from(self, version: Minor) -> Minor {
        let (behind, _) = self.allowance(version);
        version.plus(behind + 1)
    }

    /// The oldest version that an API server supports.
    pub fn oldest_for(self, server: Minor) -> Minor {
        let earlier = (0..server.0).rev().map(Minor);
        earlier
            .take_while(|version| self.unsupported_from(*version) > server)
            .last()
            .unwrap_or(server)
    }
}

/// Whether kube-proxy may run beside a kubelet. It may be older or newer.
pub fn proxy_suits_kubelet(proxy: Minor, kubelet: Minor) -> bool {
    let (apart, _) = Component::KubeProxy.allowance(proxy);
    proxy.0.abs_diff(kubelet.0) <= apart
}

impl Servers {
    /// Servers that all run one release.
    pub fn at(version: Minor) -> Self {
        Self { oldest: version, newest: version }
    }

    /// The range of some versions; `None` for none.
    pub fn of(versions: impl IntoIterator<Item = Minor>) -> Option<Self> {
        let mut versions = versions.into_iter();
        let first = Self::at(versions.next()?);
        Some(versions.fold(first, Self::with))
    }

    /// These servers and one more.
    #[must_use]
    pub fn with(self, version: Minor) -> Self {
        Self { oldest: self.oldest.min(version), newest: self.newest.max(version) }
    }
}

/// Shows `1.36`, or `1.35 to 1.36`.
impl fmt::Display for Servers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.oldest != self.newest {
            write!(f, "{} to ", self.oldest)?;
        }
        write!(f, "{}", self.newest)
    }
}
