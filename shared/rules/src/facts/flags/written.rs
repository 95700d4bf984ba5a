//! What no released program was asked about, or what `xtask derive binaries` does not ask.
//!
//! "Gate definitions" are the `kube_features.go` files of kubernetes/kubernetes and its staging
//! modules. Group versions follow the tags of kubernetes/api, and cloud providers those of
//! kubernetes/cloud-provider.

use super::{Block, Class, Evidence};
use crate::facts::Component::{ApiServer, ControllerManager, Kubelet};
use crate::facts::Minor;

#[rustfmt::skip]
pub(super) static BLOCKS: &[Block] = &[
    Block { release: Minor(21), evidence: Evidence::Confirmed, changes: &[
        (Class::GroupVersion, "batch/v2alpha1 discovery.k8s.io/v1alpha1"),
    ] },
    Block { release: Minor(24), evidence: Evidence::Confirmed, changes: &[
        (Class::ConfigApi, "audit.k8s.io/v1alpha1 audit.k8s.io/v1beta1"),
    ] },
    Block { release: Minor(26), evidence: Evidence::Confirmed, changes: &[
        (Class::CloudProvider, "openstack"),
    ] },
    Block { release: Minor(27), evidence: Evidence::Confirmed, changes: &[
        (Class::CloudProvider, "aws"),
        (Class::GroupVersion, "resource.k8s.io/v1alpha1"),
    ] },
    // The 1.29.4 binaries refuse all of these.
    Block { release: Minor(29), evidence: Evidence::ByThen, changes: &[
        (Class::Flag(Kubelet), "allow-privileged"),
        (Class::Flag(ApiServer), "\
            address enable-swagger-ui experimental-encryption-provider-config insecure-bind-address \
            insecure-port kubelet-https port service-account-api-audiences target-ram-mb"),
        (Class::Flag(ControllerManager), "deleting-pods-qps experimental-cluster-signing-duration"),
        (Class::Plugin, "PodSecurityPolicy"),
        (Class::ConfigApi, "kubescheduler.config.k8s.io/v1beta1 kubescheduler.config.k8s.io/v1beta2"),
    ] },
    Block { release: Minor(29), evidence: Evidence::Confirmed, changes: &[
        (Class::ConfigApi, "kubescheduler.config.k8s.io/v1beta3"),
        (Class::GroupVersion, "flowcontrol.apiserver.k8s.io/v1alpha1"),
        (Class::GatedCloudProvider, "azure gce vsphere"),
    ] },
    Block { release: Minor(30), evidence: Evidence::Confirmed, changes: &[
        (Class::Plugin, "SecurityContextDeny"),
        (Class::KubeletValue, "memorySwap.swapBehavior=UnlimitedSwap"),
        (Class::CloudProvider, "azure vsphere"),
    ] },
    Block { release: Minor(31), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(ApiServer), "cloud-provider-gce-lb-src-cidrs"),
        (Class::Flag(ControllerManager), "\
            horizontal-pod-autoscaler-downscale-delay horizontal-pod-autoscaler-upscale-delay"),
        (Class::Plugin, "PersistentVolumeLabel"),
        (Class::KubeadmGate, "UpgradeAddonsBeforeControlPlane"),
        (Class::GroupVersion, "resource.k8s.io/v1alpha2"),
        (Class::CloudProvider, "gce"),
    ] },
    Block { release: Minor(32), evidence: Evidence::Confirmed, changes: &[
        (Class::GroupVersion, "coordination.k8s.io/v1alpha1"),
    ] },
    Block { release: Minor(33), evidence: Evidence::Confirmed, changes: &[
        (Class::KubeadmGate, "EtcdLearnerMode"),
    ] },
    Block { release: Minor(34), evidence: Evidence::Confirmed, changes: &[
        (Class::GroupVersion, "networking.k8s.io/v1alpha1"),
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
        (Class::NewGate, "\
            CRDObservedGenerationTracking CSIServiceAccountTokenSecrets \
            CloudControllerManagerWatchBasedRoutesReconciliation ConstrainedImpersonation \
            DRADeviceTaintRules GangScheduling GenericWorkload \
            InPlacePodLevelResourcesVerticalScaling MutablePVNodeAffinity \
            MutablePodResourcesForSuspendedJobs MutableSchedulingDirectivesForSuspendedJobs \
            NodeDeclaredFeatures OpportunisticBatching RestartAllContainersOnContainerExits \
            StructuredAuthenticationConfigurationJWKSMetrics TaintTolerationComparisonOperators \
            UserNamespacesHostNetworkSupport VolumeLimitScaling"),
        (Class::KubeadmGate, "WaitForAllControlPlaneComponents"),
        (Class::GroupVersion, "storagemigration.k8s.io/v1alpha1"),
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
            DisableNodeKubeProxyVersion ExternalServiceAccountTokenSigner ImageVolume InOrderInformers \
            KubeletFineGrainedAuthz KubeletPSI KubeletPodResourcesDynamicResources \
            KubeletPodResourcesGet MutableCSINodeAllocatableCount NodeLogQuery ProcMountType \
            SELinuxChangePolicy SELinuxMountReadWriteOncePod TopologyManagerPolicyOptions \
            UserNamespacesSupport VolumeAttributesClass"),
        (Class::LockedTo(false), "GitRepoVolumeDriver SeparateCacheWatchRPC"),
        (Class::KubeadmGate, "ControlPlaneKubeletLocalMode"),
        (Class::GroupVersion, "autoscaling/v2beta1 autoscaling/v2beta2 scheduling.k8s.io/v1alpha1"),
    ] },
    // Gardener's table of feature gates.
    Block { release: Minor(36), evidence: Evidence::Unconfirmed, changes: &[
        (Class::NewGate, "\
            AllowServiceExternalIPs CRIListStreaming \
            ControllerManagerReleaseLeaderElectionLockOnExit DRAListTypeAttributes \
            DRANodeAllocatableResources DRAResourceClaimGranularStatusAuthorization \
            DRAResourcePoolStatus DRAWorkloadResourceClaims DeclarativeValidationBeta \
            ExtendWebSocketsToKubelet ImageVolumeWithDigest \
            InPlacePodVerticalScalingInitContainers ManifestBasedAdmissionControlConfig \
            NativeHistograms PLEGOnDemandRelist PersistentVolumeClaimUnusedSinceTime \
            PodLevelResourceManagers PodsAPI ReloadKubeletClientCAFile \
            ResourceHealthStatusMessage ServiceCIDRStatusFieldWiping ShardedListAndWatch \
            StaleControllerConsistencyDaemonSet StaleControllerConsistencyJob \
            StaleControllerConsistencyReplicaSet StaleControllerConsistencyStatefulSet \
            TopologyAwareWorkloadScheduling WorkloadAwarePreemption WorkloadWithJob"),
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
        (Class::GroupVersion, "scheduling.k8s.io/v1alpha2"),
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

/// Flags that had lost their effect some releases before they were removed, with the release from
/// which that is so. Source: the deprecation notice in each flag's help.
pub(super) static IDLE_FLAGS: &[(&str, Minor)] = &[
    ("container-runtime", Minor(24)),
    ("insecure-port", Minor(20)),
    ("iptables-drop-bit", Minor(28)),
    ("iptables-masquerade-bit", Minor(28)),
    ("pod-infra-container-image", Minor(29)),
    ("cloud-provider", Minor(31)),
    ("concurrent-service-syncs", Minor(31)),
];
