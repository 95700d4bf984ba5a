//! What each release stops accepting. A new release is a new block, and touches no rule.
//!
//! "Gate definitions" are the `kube_features.go` files of kubernetes/kubernetes and its staging
//! modules. The lists are a lower bound, which is why an unknown name is never a finding.

use super::Component::{self, ApiServer, ControllerManager, Kubelet, Scheduler};
use crate::facts::Minor;

/// How well a block is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// It changed in this release.
    Confirmed,
    /// It changed in this release or an earlier one.
    ByThen,
    /// Only announced, or known at second hand. Never more than a warning.
    Unconfirmed,
}

/// A kind of name that a release can stop accepting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// A flag of one component, removed.
    Flag(Component),
    /// A feature gate, removed. All components share one set.
    Gate,
    /// A feature gate, locked to this value.
    LockedTo(bool),
    /// An admission plugin, removed.
    Plugin,
    /// One of kubeadm's own gates, removed.
    KubeadmGate,
    /// A version of kubeadm's configuration API, removed.
    KubeadmApi,
    /// A field of the KubeletConfiguration that may no longer be set.
    KubeletField,
    /// A major version of containerd that the kubelet no longer works with.
    Containerd,
}

/// Changes that share a release and a source.
#[derive(Debug)]
pub(crate) struct Block {
    pub release: Minor,
    pub evidence: Evidence,
    /// Names are divided by spaces.
    pub changes: &'static [(Class, &'static str)],
}

/// The first block that lists `name`.
pub(crate) fn find(class: Class, name: &str) -> Option<&'static Block> {
    let lists =
        |&(listed, names): &(Class, &str)| listed == class && names.split(' ').any(|n| n == name);
    BLOCKS.iter().find(|block| block.changes.iter().any(lists))
}

#[rustfmt::skip]
pub(crate) static BLOCKS: &[Block] = &[
    // The 1.29.4 binaries, which refuse all of these.
    Block { release: Minor(29), evidence: Evidence::ByThen, changes: &[
        (Class::Flag(Kubelet), "\
            allow-privileged alsologtostderr cni-bin-dir cni-cache-dir cni-conf-dir \
            container-runtime docker-endpoint dynamic-config-dir image-pull-progress-deadline \
            log-dir log-file log-file-max-size logtostderr master-service-namespace \
            network-plugin network-plugin-mtu non-masquerade-cidr stderrthreshold"),
        (Class::Flag(ApiServer), "\
            address alsologtostderr enable-swagger-ui experimental-encryption-provider-config \
            insecure-bind-address insecure-port kubelet-https log-dir log-file log-file-max-size \
            logtostderr master-service-namespace port service-account-api-audiences \
            stderrthreshold target-ram-mb"),
        (Class::Flag(ControllerManager), "\
            address alsologtostderr deleting-pods-qps enable-taint-manager \
            experimental-cluster-signing-duration log-dir log-file log-file-max-size logtostderr \
            pod-eviction-timeout port stderrthreshold"),
        (Class::Flag(Scheduler), "\
            address alsologtostderr lock-object-name lock-object-namespace log-dir log-file \
            log-file-max-size logtostderr policy-config-file port stderrthreshold"),
        (Class::Gate, "\
            CSIInlineVolume CSIMigration CSIMigrationAWS CSIMigrationAzureDisk CSIMigrationGCE \
            CSIMigrationOpenStack CSIMigrationvSphere DynamicKubeletConfig EphemeralContainers \
            ExpandCSIVolumes IPv6DualStack KubeletCredentialProviders MixedProtocolLBService \
            PodSecurity SeccompDefault TTLAfterFinished"),
        (Class::LockedTo(true), "\
            APIListChunking APIPriorityAndFairness CPUManager CSINodeExpandSecret \
            CustomResourceValidationExpressions EfficientWatchResumption JobReadyPods KMSv2 \
            KMSv2KDF NodeOutOfServiceVolumeDetach ReadWriteOncePod RemainingItemCount \
            RemoveSelfLink ServerSideApply ServerSideFieldValidation \
            ServiceNodePortStaticSubrange WatchBookmark"),
        (Class::Plugin, "PodSecurityPolicy"),
    ] },
    // The 1.30.3 binaries, against 1.29.4.
    Block { release: Minor(30), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Kubelet), "azure-container-registry-config"),
        (Class::Gate, "RemoveSelfLink SecurityContextDeny"),
        (Class::LockedTo(true), "\
            AdmissionWebhookMatchConditions AggregatedDiscoveryEndpoint CloudDualStackNodeIPs \
            ConsistentHTTPGetHandlers HPAContainerMetrics LegacyServiceAccountTokenCleanUp \
            MinDomainsInPodTopologySpread NewVolumeManagerReconstruction PodHostIPs \
            PodSchedulingReadiness StableLoadBalancerNodeSet ValidatingAdmissionPolicy \
            ZeroLimitedNominalConcurrencyShares"),
        (Class::Plugin, "SecurityContextDeny"),
    ] },
    // The 1.31.4 binaries, against 1.30.3.
    Block { release: Minor(31), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Kubelet), "\
            iptables-drop-bit iptables-masquerade-bit keep-terminated-pod-volumes"),
        (Class::Flag(ApiServer), "\
            cloud-provider-gce-l7lb-src-cidrs cloud-provider-gce-lb-src-cidrs"),
        (Class::Flag(ControllerManager), "\
            horizontal-pod-autoscaler-downscale-delay horizontal-pod-autoscaler-upscale-delay \
            volume-host-allow-local-loopback volume-host-cidr-denylist"),
        (Class::Gate, "\
            APIPriorityAndFairness CSIMigrationRBD CSINodeExpandSecret ConsistentHTTPGetHandlers \
            CustomResourceValidationExpressions DefaultHostNetworkHostPortsInPodTemplates \
            InTreePluginAWSUnregister InTreePluginAzureDiskUnregister \
            InTreePluginAzureFileUnregister InTreePluginGCEUnregister \
            InTreePluginOpenStackUnregister InTreePluginRBDUnregister \
            InTreePluginvSphereUnregister JobReadyPods ReadWriteOncePod \
            ServiceNodePortStaticSubrange SkipReadOnlyValidationGCE"),
        (Class::LockedTo(true), "\
            AppArmor AppArmorFields DevicePluginCDIDevices DisableCloudProviders \
            DisableKubeletCloudCredentialProviders ElasticIndexedJob JobPodFailurePolicy \
            KubeProxyDrainingTerminatingNodes LogarithmicScaleDown PDBUnhealthyPodEvictionPolicy \
            PersistentVolumeLastPhaseTransitionTime PodDisruptionConditions \
            StatefulSetStartOrdinal"),
        (Class::Plugin, "PersistentVolumeLabel"),
        (Class::KubeadmGate, "UpgradeAddonsBeforeControlPlane"),
    ] },
    // The 1.32.3 binaries, against 1.31.4.
    Block { release: Minor(32), evidence: Evidence::Confirmed, changes: &[
        (Class::Gate, "\
            CloudDualStackNodeIPs DRAControlPlaneController HPAContainerMetrics KMSv2 KMSv2KDF \
            LegacyServiceAccountTokenCleanUp MinDomainsInPodTopologySpread \
            NewVolumeManagerReconstruction NodeOutOfServiceVolumeDetach PodHostIPs \
            ServerSideApply ServerSideFieldValidation StableLoadBalancerNodeSet \
            ValidatingAdmissionPolicy ZeroLimitedNominalConcurrencyShares"),
        (Class::LockedTo(true), "\
            ComponentSLIs CronJobsScheduledAnnotation CustomResourceFieldSelectors \
            LoadBalancerIPMode MemoryManager PodIndexLabel RetryGenerateName \
            ServiceAccountTokenJTI ServiceAccountTokenNodeBindingValidation \
            ServiceAccountTokenPodNodeInfo SizeMemoryBackedVolumes StatefulSetAutoDeletePVC \
            StrictCostEnforcementForVAP StrictCostEnforcementForWebhooks \
            StructuredAuthorizationConfiguration"),
        (Class::LockedTo(false), "AllowServiceLBStatusOnNonLB"),
    ] },
    // The 1.33.4 binaries, against 1.32.3.
    Block { release: Minor(33), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(ApiServer), "cloud-config cloud-provider"),
        (Class::Gate, "\
            APIListChunking AdmissionWebhookMatchConditions AggregatedDiscoveryEndpoint AppArmor \
            AppArmorFields CPUManager DisableCloudProviders \
            DisableKubeletCloudCredentialProviders EfficientWatchResumption JobPodFailurePolicy \
            KubeProxyDrainingTerminatingNodes PDBUnhealthyPodEvictionPolicy \
            PersistentVolumeLastPhaseTransitionTime RemainingItemCount VolumeCapacityPriority \
            WatchBookmark"),
        (Class::LockedTo(true), "\
            AnyVolumeDataSource BtreeWatchCache CPUManagerPolicyOptions CRDValidationRatcheting \
            CSIMigrationPortworx HonorPVReclaimPolicy JobBackoffLimitPerIndex JobSuccessPolicy \
            MatchLabelKeysInPodAffinity NFTablesProxyMode NodeInclusionPolicyInPodTopologySpread \
            RecursiveReadOnlyMounts ServiceAccountTokenNodeBinding ServiceTrafficDistribution \
            SidecarContainers TopologyAwareHints"),
        (Class::LockedTo(false), "WatchFromStorageWithoutResourceVersion"),
        (Class::KubeadmGate, "EtcdLearnerMode"),
    ] },
    // The 1.34.3 binaries, against 1.33.4.
    Block { release: Minor(34), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Kubelet), "cloud-config register-schedulable"),
        (Class::Gate, "\
            DevicePluginCDIDevices ElasticIndexedJob LegacySidecarContainers \
            PodDisruptionConditions StatefulSetStartOrdinal"),
        (Class::LockedTo(true), "\
            APIServerTracing AnonymousAuthConfigurableEndpoints AuthorizeNodeWithSelectors \
            AuthorizeWithSelectors ConsistentListFromCache JobPodReplacementPolicy \
            KubeletCgroupDriverFromCRI KubeletTracing MultiCIDRServiceAllocator NodeSwap \
            OrderedNamespaceDeletion PodLifecycleSleepAction PodLifecycleSleepActionAllowZero \
            ProbeHostPodSecurityStandards RecoverVolumeExpansionFailure \
            RelaxedDNSSearchValidation RelaxedEnvironmentVariableValidation \
            ResilientWatchCacheInitialization SchedulerQueueingHints \
            SeparateTaintEvictionController StreamingCollectionEncodingToJSON \
            StreamingCollectionEncodingToProtobuf StructuredAuthenticationConfiguration WinDSR \
            WinOverlay"),
    ] },
    // CHANGELOG-1.35.md, and the gate definitions of v1.35.4 against v1.34.3.
    Block { release: Minor(35), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Kubelet), "pod-infra-container-image"),
        (Class::Gate, "\
            AllowServiceLBStatusOnNonLB ComponentSLIs CronJobsScheduledAnnotation \
            LoadBalancerIPMode PodIndexLabel ProbeHostPodSecurityStandards \
            SizeMemoryBackedVolumes StatefulSetAutoDeletePVC StrictCostEnforcementForVAP \
            StrictCostEnforcementForWebhooks UserNamespacesPodSecurityStandards"),
        (Class::LockedTo(true), "\
            AggregatedDiscoveryRemoveBetaType DisableAllocatorDualWrite DynamicResourceAllocation \
            ExecProbeTimeout ImageMaximumGCAge InPlacePodVerticalScaling JobManagedBy \
            PodObservedGenerationTracking PreferSameTrafficDistribution SupplementalGroupsPolicy \
            SystemdWatchdog"),
        (Class::LockedTo(false), "AllowOverwriteTerminationGracePeriodSeconds"),
        (Class::KubeadmGate, "WaitForAllControlPlaneComponents"),
    ] },
    // CHANGELOG-1.36.md, and the gate definitions of v1.36.1 against v1.35.4.
    Block { release: Minor(36), evidence: Evidence::Confirmed, changes: &[
        (Class::Gate, "\
            CSIMigrationPortworx HonorPVReclaimPolicy InPlacePodVerticalScalingAllocatedStatus \
            InTreePluginPortworxUnregister MemoryManager ServiceTrafficDistribution \
            StructuredAuthorizationConfiguration TopologyAwareHints \
            WatchFromStorageWithoutResourceVersion"),
        (Class::LockedTo(true), "\
            CSIServiceAccountTokenSecrets DRAAdminAccess DeclarativeValidation \
            DisableNodeKubeProxyVersion ExternalServiceAccountTokenSigner ImageVolume \
            KubeletFineGrainedAuthz KubeletPSI KubeletPodResourcesDynamicResources \
            KubeletPodResourcesGet MutableCSINodeAllocatableCount NodeLogQuery ProcMountType \
            SELinuxChangePolicy SELinuxMountReadWriteOncePod TopologyManagerPolicyOptions \
            UserNamespacesSupport VolumeAttributesClass"),
        (Class::LockedTo(false), "GitRepoVolumeDriver SeparateCacheWatchRPC"),
        (Class::KubeadmGate, "ControlPlaneKubeletLocalMode"),
    ] },
    // CHANGELOG-1.37.md. Gates are those on which the definitions of the 1.37 cycle
    // (v1.37.0-alpha.2 for removals) and third-party tables of the release agree.
    Block { release: Minor(37), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Kubelet), "\
            application-metrics-count-limit boot-id-file container-hints containerd \
            containerd-namespace enable-load-reader event-storage-age-limit \
            event-storage-event-limit global-housekeeping-interval log-cadvisor-usage \
            machine-id-file storage-driver-buffer-duration storage-driver-db storage-driver-host \
            storage-driver-password storage-driver-secure storage-driver-table \
            storage-driver-user"),
        (Class::Flag(ControllerManager), "concurrent-service-syncs"),
        (Class::Gate, "\
            APIServerTracing AnonymousAuthConfigurableEndpoints AnyVolumeDataSource \
            AuthorizeNodeWithSelectors AuthorizeWithSelectors BtreeWatchCache \
            ConsistentListFromCache GangScheduling JobBackoffLimitPerIndex \
            JobPodReplacementPolicy JobSuccessPolicy LogarithmicScaleDown \
            OrderedNamespaceDeletion PodLifecycleSleepAction PodLifecycleSleepActionAllowZero \
            PreventStaticPodAPIReferences RelaxedDNSSearchValidation \
            ResilientWatchCacheInitialization RetryGenerateName \
            SchedulerQueueingHints SidecarContainers StreamingCollectionEncodingToJSON \
            StreamingCollectionEncodingToProtobuf StructuredAuthenticationConfiguration \
            WorkloadAwarePreemption"),
        (Class::LockedTo(true), "\
            DRAExtendedResource DRAPrioritizedList DRAResourceClaimDeviceStatus \
            HPAConfigurableTolerance HostnameOverride NodeDeclaredFeatures \
            PodReadyToStartContainersCondition RelaxedServiceNameValidation"),
        (Class::KubeadmGate, "NodeLocalCRISocket PublicKeysECDSA"),
        (Class::KubeadmApi, "kubeadm.k8s.io/v1beta3"),
    ] },
    // Seen only in pre-release gate definitions, or only in a third party's table.
    Block { release: Minor(37), evidence: Evidence::Unconfirmed, changes: &[
        (Class::LockedTo(true), "\
            DisableCPUQuotaWithExclusiveCPUs InPlacePodVerticalScalingInitContainers \
            PLEGOnDemandRelist WatchCacheInitializationPostStartHook"),
        (Class::LockedTo(false), "DeclarativeValidationTakeover"),
        (Class::Plugin, "PodGroupWorkloadExists"),
    ] },
    // The pre-release notes in CHANGELOG-1.38.md, and the 1.38 sneak peek.
    Block { release: Minor(38), evidence: Evidence::Unconfirmed, changes: &[
        (Class::Gate, "\
            AggregatedDiscoveryRemoveBetaType AllowOverwriteTerminationGracePeriodSeconds \
            CRDValidationRatcheting CustomResourceFieldSelectors DynamicResourceAllocation \
            ExecProbeTimeout KubeletCgroupDriverFromCRI KubeletTracing \
            MatchLabelKeysInPodAffinity PodSchedulingReadiness SeparateTaintEvictionController \
            ServiceAccountTokenPodNodeInfo SystemdWatchdog WindowsHostNetwork"),
        (Class::LockedTo(true), "\
            AuthorizePodWebsocketUpgradeCreatePermission DRADeviceTaintRules DRADeviceTaints \
            DRAPartitionableDevices EnvFiles ExtendWebSocketsToKubelet HPAGeneration \
            PortForwardWebsockets SELinuxMount TranslateStreamCloseWebsocketRequests"),
        (Class::KubeletField, "cgroupDriver"),
        (Class::Containerd, "1"),
    ] },
];

#[cfg(test)]
mod tests;
