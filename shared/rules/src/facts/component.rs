//! The programs of a Kubernetes node and control plane.

/// A program that takes arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Component {
    /// kubelet.
    Kubelet,
    /// kube-proxy.
    KubeProxy,
    /// kube-apiserver.
    ApiServer,
    /// kube-controller-manager.
    ControllerManager,
    /// kube-scheduler.
    Scheduler,
    /// etcd.
    Etcd,
}

impl Component {
    /// Those that kubeadm runs as static Pods.
    pub const CONTROL_PLANE: [Self; 4] =
        [Self::ApiServer, Self::ControllerManager, Self::Scheduler, Self::Etcd];

    /// The program's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Kubelet => "kubelet",
            Self::KubeProxy => "kube-proxy",
            Self::ApiServer => "kube-apiserver",
            Self::ControllerManager => "kube-controller-manager",
            Self::Scheduler => "kube-scheduler",
            Self::Etcd => "etcd",
        }
    }
}
