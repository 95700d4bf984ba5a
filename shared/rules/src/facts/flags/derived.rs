//! Written by `xtask derive binaries`.

use super::{Block, Class, Evidence};
use crate::facts::{Component, Minor};

#[rustfmt::skip]
pub(super) static BLOCKS: &[Block] = &[
    // v1.20.3
    Block { release: Minor(20), evidence: Evidence::ByThen, changes: &[
        (Class::LockedTo(true), "\
            AttachVolumeLimit BlockVolume CSIBlockVolume \
            CSIDriverRegistry CSINodeInfo EvenPodsSpread \
            ExternalPolicyForExternalIP NodeLease RotateKubeletClientCertificate \
            RuntimeClass SCTPSupport SelectorIndex \
            ServiceAppProtocol StartupProbe SupportNodePidsLimit \
            SupportPodPidsLimit TokenRequest TokenRequestProjection \
            VolumePVCDataSource VolumeSnapshotDataSource WatchBookmark \
            WindowsGMSA WindowsRunAsUserName"),
    ] },
    // v1.21.2
    Block { release: Minor(21), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Component::Kubelet), "\
            enable-cadvisor-json-endpoints"),
        (Class::Gate, "\
            AttachVolumeLimit BlockVolume CSIBlockVolume \
            CSIDriverRegistry CSIMigrationAWSComplete CSIMigrationAzureDiskComplete \
            CSIMigrationAzureFileComplete CSIMigrationGCEComplete CSIMigrationOpenStackComplete \
            CSINodeInfo EvenPodsSpread HyperVContainer \
            RotateKubeletClientCertificate TokenRequest TokenRequestProjection \
            VolumePVCDataSource WindowsGMSA WindowsRunAsUserName"),
        (Class::LockedTo(true), "\
            AllowInsecureBackendProxy CRIContainerLogRotation EndpointSlice \
            EndpointSliceNodeName ImmutableEphemeralVolumes NodeDisruptionExclusion \
            PodDisruptionBudget RootCAConfigMap RunAsGroup \
            ServiceAccountIssuerDiscovery ServiceNodeExclusion Sysctls"),
        (Class::LockedTo(false), "\
            LegacyNodeRoleBehavior"),
        (Class::NewGate, "\
            CSIVolumeHealth ControllerManagerLeaderMigration DaemonSetUpdateSurge \
            InTreePluginAWSUnregister InTreePluginAzureDiskUnregister InTreePluginAzureFileUnregister \
            InTreePluginGCEUnregister InTreePluginOpenStackUnregister InTreePluginvSphereUnregister \
            IndexedJob IngressClassNamespacedParams KubeletPodResourcesGetAllocatable \
            LogarithmicScaleDown MemoryManager NamespaceDefaultLabelName \
            NetworkPolicyEndPort PodAffinityNamespaceSelector PodDeletionCost \
            PreferNominatedNode ProbeTerminationGracePeriod ServiceInternalTrafficPolicy \
            ServiceLoadBalancerClass SuspendJob TopologyAwareHints \
            VolumeCapacityPriority"),
    ] },
    // v1.22.4
    Block { release: Minor(22), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Component::Kubelet), "\
            chaos-chance redirect-container-streaming"),
        (Class::Flag(Component::Scheduler), "\
            algorithm-provider hard-pod-affinity-symmetric-weight scheduler-name"),
        (Class::Gate, "\
            BalanceAttachedNodeVolumes CRIContainerLogRotation CSIMigrationvSphereComplete \
            ExternalPolicyForExternalIP LegacyNodeRoleBehavior NodeDisruptionExclusion \
            RootCAConfigMap RunAsGroup SCTPSupport \
            ServiceAppProtocol ServiceNodeExclusion ServiceTopology \
            VolumeSnapshotDataSource"),
        (Class::LockedTo(true), "\
            BoundServiceAccountTokenVolume CSIServiceAccountToken CronJobControllerV2 \
            EndpointSliceProxying HugePageStorageMediumSize NamespaceDefaultLabelName \
            SetHostnameAsFQDN WarningHeaders WindowsEndpointSliceProxying"),
        (Class::NewGate, "\
            APIServerTracing CPUManagerPolicyOptions CSRDuration \
            DelegateFSGroupToCSIDriver DisableCloudProviders ExpandedDNSConfig \
            JobTrackingWithFinalizers KubeletInUserNamespace MemoryQoS \
            NodeSwap PodSecurity ProxyTerminatingEndpoints \
            ReadWriteOncePod SeccompDefault StatefulSetMinReadySeconds \
            WindowsHostProcessContainers"),
    ] },
    // v1.23.6
    Block { release: Minor(23), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Component::Kubelet), "\
            experimental-bootstrap-kubeconfig seccomp-profile-root"),
        (Class::Flag(Component::Scheduler), "\
            policy-config-file policy-configmap policy-configmap-namespace \
            use-legacy-policy-config"),
        (Class::Gate, "\
            AllowInsecureBackendProxy BoundServiceAccountTokenVolume CronJobControllerV2 \
            NodeLease ServiceAccountIssuerDiscovery StartupProbe \
            SupportNodePidsLimit SupportPodPidsLimit Sysctls"),
        (Class::LockedTo(true), "\
            CSIVolumeFSGroupPolicy ConfigurableFSGroupPolicy GenericEphemeralVolume \
            IPv6DualStack IngressClassNamespacedParams StorageObjectInUseProtection \
            TTLAfterFinished VolumeSubpath"),
        (Class::NewGate, "\
            CPUManagerPolicyAlphaOptions CPUManagerPolicyBetaOptions CSIMigrationPortworx \
            CustomResourceValidationExpressions DisableKubeletCloudCredentialProviders GRPCContainerProbe \
            GracefulNodeShutdownBasedOnPodPriority HonorPVReclaimPolicy IdentifyPodOS \
            InTreePluginPortworxUnregister InTreePluginRBDUnregister JobMutableNodeSchedulingDirectives \
            JobReadyPods OpenAPIEnums OpenAPIV3 \
            PodAndContainerStatsFromCRI RecoverVolumeExpansionFailure ServerSideFieldValidation \
            StatefulSetAutoDeletePVC csiMigrationRBD"),
    ] },
    // v1.24.3
    Block { release: Minor(24), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Component::Kubelet), "\
            cni-bin-dir cni-cache-dir cni-conf-dir \
            docker docker-endpoint docker-env-metadata-whitelist \
            docker-only docker-root docker-tls \
            docker-tls-ca docker-tls-cert docker-tls-key \
            dynamic-config-dir experimental-check-node-capabilities-before-mount experimental-logging-sanitization \
            image-pull-progress-deadline network-plugin network-plugin-mtu \
            non-masquerade-cidr really-crash-for-testing"),
        (Class::Flag(Component::ApiServer), "\
            experimental-logging-sanitization"),
        (Class::Flag(Component::ControllerManager), "\
            address deployment-controller-sync-period experimental-logging-sanitization \
            port"),
        (Class::Flag(Component::Scheduler), "\
            address experimental-logging-sanitization port"),
        (Class::Gate, "\
            HugePageStorageMediumSize ImmutableEphemeralVolumes NamespaceDefaultLabelName \
            RuntimeClass SetHostnameAsFQDN StreamingProxyRedirects \
            ValidateProxyRedirects WarningHeaders csiMigrationRBD"),
        (Class::LockedTo(true), "\
            CSIMigrationOpenStack CSIStorageCapacity CSRDuration \
            ControllerManagerLeaderMigration DefaultPodTopologySpread EfficientWatchResumption \
            IndexedJob NonPreemptingPriority PodAffinityNamespaceSelector \
            PodOverhead PreferNominatedNode RemoveSelfLink \
            ServiceLBNodePortControl ServiceLoadBalancerClass SuspendJob"),
        (Class::NewGate, "\
            CSIMigrationRBD ContextualLogging CronJobTimeZone \
            LegacyServiceAccountTokenNoAutoGeneration MaxUnavailableStatefulSet MinDomainsInPodTopologySpread \
            NetworkPolicyStatus NodeOutOfServiceVolumeDetach ServiceIPStaticSubrange"),
    ] },
    // v1.25.3
    Block { release: Minor(25), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Component::Kubelet), "\
            experimental-kernel-memcg-notification"),
        (Class::Gate, "\
            CSIServiceAccountToken CSIVolumeFSGroupPolicy ConfigurableFSGroupPolicy \
            EndpointSlice EndpointSliceNodeName EndpointSliceProxying \
            GenericEphemeralVolume IPv6DualStack IngressClassNamespacedParams \
            PodDisruptionBudget SelectorIndex StorageObjectInUseProtection \
            TTLAfterFinished VolumeSubpath WindowsEndpointSliceProxying"),
        (Class::LockedTo(true), "\
            CSIInlineVolume CSIMigration CSIMigrationAWS \
            CSIMigrationAzureDisk CSIMigrationGCE DaemonSetUpdateSurge \
            DisableAcceleratorUsageMetrics EphemeralContainers IdentifyPodOS \
            LocalStorageCapacityIsolation NetworkPolicyEndPort PodSecurity \
            StatefulSetMinReadySeconds"),
        (Class::NewGate, "\
            CSINodeExpandSecret ContainerCheckpoint IPTablesOwnershipCleanup \
            JobPodFailurePolicy KMSv2 KubeletTracing \
            LoggingAlphaOptions LoggingBetaOptions MatchLabelKeysInPodTopologySpread \
            MultiCIDRRangeAllocator NodeInclusionPolicyInPodTopologySpread PodDisruptionConditions \
            PodHasNetworkCondition RetroactiveDefaultStorageClass SELinuxMountReadWriteOncePod \
            UserNamespacesStatelessPodsSupport"),
    ] },
    // v1.29.4
    Block { release: Minor(29), evidence: Evidence::ByThen, changes: &[
        (Class::Flag(Component::Kubelet), "\
            add-dir-header alsologtostderr container-runtime \
            log-backtrace-at log-dir log-file \
            log-file-max-size logtostderr master-service-namespace \
            one-output skip-headers skip-log-headers \
            stderrthreshold"),
        (Class::Flag(Component::KubeProxy), "\
            add-dir-header alsologtostderr log-backtrace-at \
            log-dir log-file log-file-max-size \
            logtostderr one-output skip-headers \
            skip-log-headers stderrthreshold udp-timeout"),
        (Class::Flag(Component::ApiServer), "\
            add-dir-header alsologtostderr identity-lease-duration-seconds \
            identity-lease-renew-interval-seconds log-backtrace-at log-dir \
            log-file log-file-max-size logtostderr \
            master-service-namespace one-output skip-headers \
            skip-log-headers stderrthreshold"),
        (Class::Flag(Component::ControllerManager), "\
            add-dir-header alsologtostderr enable-taint-manager \
            log-backtrace-at log-dir log-file \
            log-file-max-size logtostderr one-output \
            pod-eviction-timeout skip-headers skip-log-headers \
            stderrthreshold"),
        (Class::Flag(Component::Scheduler), "\
            add-dir-header alsologtostderr lock-object-name \
            lock-object-namespace log-backtrace-at log-dir \
            log-file log-file-max-size logtostderr \
            one-output skip-headers skip-log-headers \
            stderrthreshold"),
        (Class::Gate, "\
            AdvancedAuditing CSIInlineVolume CSIMigration \
            CSIMigrationAWS CSIMigrationAzureDisk CSIMigrationGCE \
            CSIMigrationOpenStack CSIMigrationvSphere CSIStorageCapacity \
            CSRDuration ControllerManagerLeaderMigration CronJobTimeZone \
            DaemonSetUpdateSurge DefaultPodTopologySpread DelegateFSGroupToCSIDriver \
            DevicePlugins DisableAcceleratorUsageMetrics DownwardAPIHugePages \
            DryRun DynamicKubeletConfig EndpointSliceTerminatingCondition \
            EphemeralContainers ExpandCSIVolumes ExpandInUsePersistentVolumes \
            ExpandPersistentVolumes GRPCContainerProbe IdentifyPodOS \
            IndexedJob JobMutableNodeSchedulingDirectives JobTrackingWithFinalizers \
            KubeletCredentialProviders LegacyServiceAccountTokenNoAutoGeneration LocalStorageCapacityIsolation \
            MixedProtocolLBService MultiCIDRRangeAllocator NetworkPolicyEndPort \
            NetworkPolicyStatus NonPreemptingPriority OpenAPIV3 \
            PodAffinityNamespaceSelector PodHasNetworkCondition PodOverhead \
            PodSecurity PreferNominatedNode ProbeTerminationGracePeriod \
            RetroactiveDefaultStorageClass SeccompDefault ServiceIPStaticSubrange \
            ServiceInternalTrafficPolicy ServiceLBNodePortControl ServiceLoadBalancerClass \
            StatefulSetMinReadySeconds SuspendJob TopologyManager \
            UserNamespacesStatelessPodsSupport WindowsHostProcessContainers"),
        (Class::LockedTo(true), "\
            APIListChunking APIPriorityAndFairness APISelfSubjectReview \
            CPUManager CSIMigrationAzureFile CSINodeExpandSecret \
            CustomResourceValidationExpressions ExpandedDNSConfig IPTablesOwnershipCleanup \
            JobReadyPods KMSv2 KMSv2KDF \
            KubeletPodResources KubeletPodResourcesGetAllocatable LegacyServiceAccountTokenTracking \
            MinimizeIPTablesRestore NodeOutOfServiceVolumeDetach ProxyTerminatingEndpoints \
            ReadWriteOncePod RemainingItemCount ServerSideApply \
            ServerSideFieldValidation ServiceNodePortStaticSubrange"),
        (Class::LockedTo(false), "\
            ExperimentalHostUserNamespaceDefaulting"),
    ] },
    // v1.30.3
    Block { release: Minor(30), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Component::Kubelet), "\
            azure-container-registry-config"),
        (Class::Gate, "\
            APISelfSubjectReview CSIMigrationAzureFile ExpandedDNSConfig \
            ExperimentalHostUserNamespaceDefaulting IPTablesOwnershipCleanup KubeletPodResources \
            KubeletPodResourcesGetAllocatable LegacyServiceAccountTokenTracking MinimizeIPTablesRestore \
            ProxyTerminatingEndpoints RemoveSelfLink SecurityContextDeny"),
        (Class::LockedTo(true), "\
            AdmissionWebhookMatchConditions AggregatedDiscoveryEndpoint CloudDualStackNodeIPs \
            ConsistentHTTPGetHandlers HPAContainerMetrics LegacyServiceAccountTokenCleanUp \
            MinDomainsInPodTopologySpread NewVolumeManagerReconstruction PodHostIPs \
            PodSchedulingReadiness StableLoadBalancerNodeSet ValidatingAdmissionPolicy \
            ZeroLimitedNominalConcurrencyShares"),
        (Class::NewGate, "\
            APIServingWithRoutine AppArmorFields CustomResourceFieldSelectors \
            InformerResourceVersion JobManagedBy JobSuccessPolicy \
            MutatingAdmissionPolicy PortForwardWebsockets RecursiveReadOnlyMounts \
            RelaxedEnvironmentVariableValidation RetryGenerateName SELinuxMount \
            ServiceTrafficDistribution StorageNamespaceIndex StorageVersionMigrator \
            StrictCostEnforcementForVAP StrictCostEnforcementForWebhooks WatchListClient"),
    ] },
    // v1.31.4
    Block { release: Minor(31), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Component::Kubelet), "\
            iptables-drop-bit iptables-masquerade-bit keep-terminated-pod-volumes"),
        (Class::Flag(Component::KubeProxy), "\
            proxy-port-range"),
        (Class::Flag(Component::ApiServer), "\
            cloud-provider-gce-l7lb-src-cidrs"),
        (Class::Flag(Component::ControllerManager), "\
            volume-host-allow-local-loopback volume-host-cidr-denylist"),
        (Class::Gate, "\
            APIPriorityAndFairness CSIMigrationRBD CSINodeExpandSecret \
            ConsistentHTTPGetHandlers CustomResourceValidationExpressions DefaultHostNetworkHostPortsInPodTemplates \
            InTreePluginAWSUnregister InTreePluginAzureDiskUnregister InTreePluginAzureFileUnregister \
            InTreePluginGCEUnregister InTreePluginOpenStackUnregister InTreePluginRBDUnregister \
            InTreePluginvSphereUnregister JobReadyPods ReadWriteOncePod \
            ServiceNodePortStaticSubrange SkipReadOnlyValidationGCE"),
        (Class::LockedTo(true), "\
            AppArmor AppArmorFields DevicePluginCDIDevices \
            DisableCloudProviders DisableKubeletCloudCredentialProviders ElasticIndexedJob \
            JobPodFailurePolicy KubeProxyDrainingTerminatingNodes LogarithmicScaleDown \
            PDBUnhealthyPodEvictionPolicy PersistentVolumeLastPhaseTransitionTime PodDisruptionConditions \
            StatefulSetStartOrdinal"),
        (Class::NewGate, "\
            AllowDNSOnlyNodeCSR AllowInsecureKubeletCertificateSigningRequests AnonymousAuthConfigurableEndpoints \
            AuthorizeNodeWithSelectors AuthorizeWithSelectors ConcurrentWatchObjectDecode \
            CoordinatedLeaderElection DRAControlPlaneController DisableAllocatorDualWrite \
            ImageVolume ReloadKubeletServerCertificateFile ResilientWatchCacheInitialization \
            ResourceHealthStatus SupplementalGroupsPolicy WatchCacheInitializationPostStartHook"),
    ] },
    // v1.32.3
    Block { release: Minor(32), evidence: Evidence::Confirmed, changes: &[
        (Class::Gate, "\
            CloudDualStackNodeIPs DRAControlPlaneController HPAContainerMetrics \
            KMSv2 KMSv2KDF LegacyServiceAccountTokenCleanUp \
            MinDomainsInPodTopologySpread NewVolumeManagerReconstruction NodeOutOfServiceVolumeDetach \
            PodHostIPs ServerSideApply ServerSideFieldValidation \
            StableLoadBalancerNodeSet ValidatingAdmissionPolicy ZeroLimitedNominalConcurrencyShares"),
        (Class::LockedTo(true), "\
            ComponentSLIs CronJobsScheduledAnnotation CustomResourceFieldSelectors \
            LoadBalancerIPMode MemoryManager PodIndexLabel \
            RetryGenerateName ServiceAccountTokenJTI ServiceAccountTokenNodeBindingValidation \
            ServiceAccountTokenPodNodeInfo SizeMemoryBackedVolumes StatefulSetAutoDeletePVC \
            StrictCostEnforcementForVAP StrictCostEnforcementForWebhooks StructuredAuthorizationConfiguration"),
        (Class::LockedTo(false), "\
            AllowServiceLBStatusOnNonLB"),
        (Class::NewGate, "\
            AllowOverwriteTerminationGracePeriodSeconds AllowUnsafeMalformedObjectDeletion BtreeWatchCache \
            CBORServingAndStorage ClientsAllowCBOR ClientsPreferCBOR \
            ComponentFlagz ComponentStatusz DRAAdminAccess \
            DRAResourceClaimDeviceStatus ExternalServiceAccountTokenSigner InPlacePodVerticalScalingAllocatedStatus \
            InPlacePodVerticalScalingExclusiveCPUs KubeletCrashLoopBackOffMax KubeletFineGrainedAuthz \
            KubeletRegistrationGetOnExistsOnly PodLevelResources PodLifecycleSleepActionAllowZero \
            PodLogsQuerySplitStreams RelaxedDNSSearchValidation RemoteRequestHeaderUID \
            SELinuxChangePolicy SchedulerAsyncPreemption ServiceAccountNodeAudienceRestriction \
            SystemdWatchdog WindowsCPUAndMemoryAffinity WindowsGracefulNodeShutdown"),
    ] },
    // v1.33.4
    Block { release: Minor(33), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Component::ApiServer), "\
            cloud-config cloud-provider"),
        (Class::Gate, "\
            APIListChunking AdmissionWebhookMatchConditions AggregatedDiscoveryEndpoint \
            AppArmor AppArmorFields CPUManager \
            DisableCloudProviders DisableKubeletCloudCredentialProviders EfficientWatchResumption \
            JobPodFailurePolicy KubeProxyDrainingTerminatingNodes PDBUnhealthyPodEvictionPolicy \
            PersistentVolumeLastPhaseTransitionTime RemainingItemCount VolumeCapacityPriority \
            WatchBookmark"),
        (Class::LockedTo(true), "\
            AnyVolumeDataSource BtreeWatchCache CPUManagerPolicyOptions \
            CRDValidationRatcheting CSIMigrationPortworx HonorPVReclaimPolicy \
            JobBackoffLimitPerIndex JobSuccessPolicy MatchLabelKeysInPodAffinity \
            NFTablesProxyMode NodeInclusionPolicyInPodTopologySpread RecursiveReadOnlyMounts \
            ServiceAccountTokenNodeBinding ServiceTrafficDistribution SidecarContainers \
            TopologyAwareHints"),
        (Class::LockedTo(false), "\
            WatchFromStorageWithoutResourceVersion"),
        (Class::NewGate, "\
            AggregatedDiscoveryRemoveBetaType AllowParsingUserUIDFromCertAuth ContainerStopSignals \
            DRADeviceTaints DRAPartitionableDevices DRAPrioritizedList \
            DeclarativeValidation DeclarativeValidationTakeover DeploymentReplicaSetTerminatingReplicas \
            DisableCPUQuotaWithExclusiveCPUs GitRepoVolumeDriver HPAConfigurableTolerance \
            InOrderInformers KubeletEnsureSecretPulledImages KubeletPSI \
            KubeletServiceAccountTokenForCredentialProviders LegacySidecarContainers ListFromCacheSnapshot \
            MutableCSINodeAllocatableCount PodObservedGenerationTracking PodTopologyLabelsAdmission \
            PreferSameTrafficDistribution ReduceDefaultCrashLoopBackOffDecay SchedulerPopFromBackoffQ \
            StorageCapacityScoring StreamingCollectionEncodingToJSON StreamingCollectionEncodingToProtobuf \
            StrictIPCIDRValidation"),
    ] },
    // v1.34.3
    Block { release: Minor(34), evidence: Evidence::Confirmed, changes: &[
        (Class::Flag(Component::Kubelet), "\
            cloud-config register-schedulable"),
        (Class::Gate, "\
            DevicePluginCDIDevices ElasticIndexedJob LegacySidecarContainers \
            PodDisruptionConditions StatefulSetStartOrdinal"),
        (Class::LockedTo(true), "\
            APIServerTracing AnonymousAuthConfigurableEndpoints AuthorizeNodeWithSelectors \
            AuthorizeWithSelectors ConsistentListFromCache JobPodReplacementPolicy \
            KubeletCgroupDriverFromCRI KubeletTracing MultiCIDRServiceAllocator \
            NodeSwap OrderedNamespaceDeletion PodLifecycleSleepAction \
            PodLifecycleSleepActionAllowZero ProbeHostPodSecurityStandards RecoverVolumeExpansionFailure \
            RelaxedDNSSearchValidation RelaxedEnvironmentVariableValidation ResilientWatchCacheInitialization \
            SchedulerQueueingHints SeparateTaintEvictionController StreamingCollectionEncodingToJSON \
            StreamingCollectionEncodingToProtobuf StructuredAuthenticationConfiguration WinDSR \
            WinOverlay"),
        (Class::NewGate, "\
            ClearingNominatedNodeNameAfterBinding ContainerRestartRules DRAConsumableCapacity \
            DRADeviceBindingConditions DRAExtendedResource DRASchedulerFilterTimeout \
            DetectCacheInconsistency EnvFiles HostnameOverride \
            InPlacePodVerticalScalingExclusiveMemory KubeletPodResourcesListUseActivePods MatchLabelKeysInPodTopologySpreadSelectorMerge \
            NominatedNodeNameForExpectation PodCertificateRequest PreventStaticPodAPIReferences \
            ProbeHostPodSecurityStandards RelaxedServiceNameValidation SchedulerAsyncAPICalls \
            SizeBasedListCostEstimate StatefulSetSemanticRevisionComparison StructuredAuthenticationConfigurationEgressSelector \
            TokenRequestServiceAccountUIDValidation"),
    ] },
];
