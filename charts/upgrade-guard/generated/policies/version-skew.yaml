# Written by `make generate`. Do not edit.
annotations:
  io.kubewarden.policy.category: Upgrade readiness
  io.kubewarden.policy.severity: high
settingsThatNameKinds: []
version: "0.2.0"
watches:
  - {"auditOnly":false,"group":"cluster.x-k8s.io","kind":"MachineDeployment","operations":["CREATE","UPDATE"],"resource":"machinedeployments","versions":["v1beta2","v1beta1"]}
  - {"auditOnly":false,"group":"cluster.x-k8s.io","kind":"MachinePool","operations":["CREATE","UPDATE"],"resource":"machinepools","versions":["v1beta2","v1beta1"]}
  - {"auditOnly":false,"group":"controlplane.cluster.x-k8s.io","kind":"KubeadmControlPlane","operations":["CREATE","UPDATE"],"resource":"kubeadmcontrolplanes","versions":["v1beta2","v1beta1"]}
  - {"auditOnly":false,"group":"controlplane.cluster.x-k8s.io","kind":"RKE2ControlPlane","operations":["CREATE","UPDATE"],"resource":"rke2controlplanes","versions":["v1beta2","v1beta1"]}
  - {"auditOnly":false,"group":"controlplane.cluster.x-k8s.io","kind":"KThreesControlPlane","operations":["CREATE","UPDATE"],"resource":"kthreescontrolplanes","versions":["v1beta2","v1beta1"]}
  - {"auditOnly":false,"group":"controlplane.cluster.x-k8s.io","kind":"TalosControlPlane","operations":["CREATE","UPDATE"],"resource":"taloscontrolplanes","versions":["v1alpha3"]}
  - {"auditOnly":false,"group":"controlplane.cluster.x-k8s.io","kind":"K0sControlPlane","operations":["CREATE","UPDATE"],"resource":"k0scontrolplanes","versions":["v1beta2","v1beta1"]}
  - {"auditOnly":false,"group":"controlplane.cluster.x-k8s.io","kind":"K0smotronControlPlane","operations":["CREATE","UPDATE"],"resource":"k0smotroncontrolplanes","versions":["v1beta2","v1beta1"]}
  - {"auditOnly":false,"group":"controlplane.cluster.x-k8s.io","kind":"KamajiControlPlane","operations":["CREATE","UPDATE"],"resource":"kamajicontrolplanes","versions":["v1alpha2","v1alpha1"]}
  - {"auditOnly":false,"group":"controlplane.cluster.x-k8s.io","kind":"AWSManagedControlPlane","operations":["CREATE","UPDATE"],"resource":"awsmanagedcontrolplanes","versions":["v1beta2"]}
  - {"auditOnly":false,"group":"infrastructure.cluster.x-k8s.io","kind":"AzureManagedControlPlane","operations":["CREATE","UPDATE"],"resource":"azuremanagedcontrolplanes","versions":["v1beta1"]}
  - {"auditOnly":false,"group":"infrastructure.cluster.x-k8s.io","kind":"GCPManagedControlPlane","operations":["CREATE","UPDATE"],"resource":"gcpmanagedcontrolplanes","versions":["v1beta1"]}
  - {"auditOnly":false,"group":"cluster.x-k8s.io","kind":"Cluster","operations":["CREATE","UPDATE"],"resource":"clusters","versions":["v1beta2","v1beta1"]}
  - {"auditOnly":false,"group":"cluster.x-k8s.io","kind":"Machine","operations":["CREATE","UPDATE"],"resource":"machines","versions":["v1beta2","v1beta1"]}
  - {"auditOnly":false,"group":"apps","kind":"DaemonSet","operations":["CREATE","UPDATE"],"resource":"daemonsets","versions":["v1"]}
  - {"auditOnly":true,"group":"","kind":"Node","operations":["CREATE"],"resource":"nodes","versions":["v1"]}
  - {"auditOnly":true,"group":"","kind":"Pod","operations":["CREATE"],"resource":"pods","versions":["v1"]}
reads:
  - {"group":"cluster.x-k8s.io","kind":"MachineDeployment","listed":true,"resource":"machinedeployments","versions":["v1beta2","v1beta1"]}
  - {"group":"cluster.x-k8s.io","kind":"MachinePool","listed":true,"resource":"machinepools","versions":["v1beta2","v1beta1"]}
  - {"group":"controlplane.cluster.x-k8s.io","kind":"KubeadmControlPlane","listed":false,"resource":"kubeadmcontrolplanes","versions":["v1beta2","v1beta1"]}
  - {"group":"controlplane.cluster.x-k8s.io","kind":"RKE2ControlPlane","listed":false,"resource":"rke2controlplanes","versions":["v1beta2","v1beta1"]}
  - {"group":"controlplane.cluster.x-k8s.io","kind":"KThreesControlPlane","listed":false,"resource":"kthreescontrolplanes","versions":["v1beta2","v1beta1"]}
  - {"group":"controlplane.cluster.x-k8s.io","kind":"TalosControlPlane","listed":false,"resource":"taloscontrolplanes","versions":["v1alpha3"]}
  - {"group":"controlplane.cluster.x-k8s.io","kind":"K0sControlPlane","listed":false,"resource":"k0scontrolplanes","versions":["v1beta2","v1beta1"]}
  - {"group":"controlplane.cluster.x-k8s.io","kind":"K0smotronControlPlane","listed":false,"resource":"k0smotroncontrolplanes","versions":["v1beta2","v1beta1"]}
  - {"group":"controlplane.cluster.x-k8s.io","kind":"KamajiControlPlane","listed":false,"resource":"kamajicontrolplanes","versions":["v1alpha2","v1alpha1"]}
  - {"group":"controlplane.cluster.x-k8s.io","kind":"AWSManagedControlPlane","listed":false,"resource":"awsmanagedcontrolplanes","versions":["v1beta2"]}
  - {"group":"infrastructure.cluster.x-k8s.io","kind":"AzureManagedControlPlane","listed":false,"resource":"azuremanagedcontrolplanes","versions":["v1beta1"]}
  - {"group":"infrastructure.cluster.x-k8s.io","kind":"GCPManagedControlPlane","listed":false,"resource":"gcpmanagedcontrolplanes","versions":["v1beta1"]}
  - {"group":"bootstrap.cluster.x-k8s.io","kind":"KubeadmConfigTemplate","listed":false,"resource":"kubeadmconfigtemplates","versions":["v1beta2","v1beta1"]}
  - {"group":"bootstrap.cluster.x-k8s.io","kind":"RKE2ConfigTemplate","listed":false,"resource":"rke2configtemplates","versions":["v1beta2","v1beta1"]}
  - {"group":"bootstrap.cluster.x-k8s.io","kind":"KThreesConfigTemplate","listed":false,"resource":"kthreesconfigtemplates","versions":["v1beta2","v1beta1"]}
  - {"group":"bootstrap.cluster.x-k8s.io","kind":"TalosConfigTemplate","listed":false,"resource":"talosconfigtemplates","versions":["v1beta1","v1alpha3"]}
  - {"group":"bootstrap.cluster.x-k8s.io","kind":"K0sWorkerConfigTemplate","listed":false,"resource":"k0sworkerconfigtemplates","versions":["v1beta2","v1beta1"]}
  - {"group":"bootstrap.cluster.x-k8s.io","kind":"EKSConfigTemplate","listed":false,"resource":"eksconfigtemplates","versions":["v1beta2"]}
  - {"group":"bootstrap.cluster.x-k8s.io","kind":"NodeadmConfigTemplate","listed":false,"resource":"nodeadmconfigtemplates","versions":["v1beta2"]}
  - {"group":"cluster.x-k8s.io","kind":"Cluster","listed":true,"resource":"clusters","versions":["v1beta2","v1beta1"]}
  - {"group":"cluster.x-k8s.io","kind":"ClusterClass","listed":false,"resource":"clusterclasses","versions":["v1beta2","v1beta1"]}
  - {"group":"","kind":"Pod","listed":true,"resource":"pods","versions":["v1"]}
  - {"group":"","kind":"Node","listed":true,"resource":"nodes","versions":["v1"]}
  - {"group":"clusterctl.cluster.x-k8s.io","kind":"Provider","listed":true,"resource":"providers","versions":["v1alpha3"]}
  - {"group":"operator.cluster.x-k8s.io","kind":"ControlPlaneProvider","listed":true,"resource":"controlplaneproviders","versions":["v1alpha2"]}
