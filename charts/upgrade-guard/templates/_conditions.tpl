{{/*
Takes (list onlyAudited watches). The matchConditions of one ClusterAdmissionPolicy.

They spare the PolicyServer requests that no policy would deny, and so keep those requests working
while it is down, even under failurePolicy: Fail. The audit scanner does not read them.
*/}}
{{- define "upgrade-guard.conditions" -}}
{{- $resources := dict -}}
{{- range last . }}{{ $_ := set $resources (printf "%s/%s" .group .resource) true }}{{ end -}}
{{- if first . -}}
- name: audit-only
  expression: "false"
{{- else -}}
- name: not-from-a-kubelet
  expression: "!('system:nodes' in request.userInfo.?groups.orValue([]))"
- name: not-being-deleted
  expression: object == null || !has(object.metadata.deletionTimestamp)
{{- if get $resources "/configmaps" }}
{{- /* Each search of a full ConfigMap costs 100,000 for every ten letters sought, and CEL allows 1,000,000. */}}
- name: only-component-configuration
  expression: >-
    request.resource.resource != 'configmaps' ||
    object.?data.orValue({}).exists(key,
    ['KubeProxyConfig', 'KubeletConfiguration', 'kube-proxy', 'kubeadm.k8s.io'].exists(word, object.data[key].contains(word)))
{{- end }}
{{- if get $resources "cluster.x-k8s.io/machines" }}
- name: only-machines-that-people-write
  expression: >-
    request.resource.resource != 'machines' ||
    object.metadata.?ownerReferences.orValue([]).all(owner, owner.kind == 'Cluster')
{{- end }}
{{- if get $resources "apps/daemonsets" }}
- name: only-kube-proxy
  expression: >-
    request.resource.resource != 'daemonsets' ||
    object.spec.template.spec.containers.exists(container,
    ([container.name, container.?image.orValue('')] + container.?command.orValue([]) + container.?args.orValue([])).exists(word, word.contains('kube-proxy')))
{{- end }}
{{- if get $resources "apiregistration.k8s.io/apiservices" }}
- name: only-resource-metrics
  expression: "(object != null ? object : oldObject).spec.?group.orValue('') == 'metrics.k8s.io'"
{{- end }}
{{- if get $resources "autoscaling/horizontalpodautoscalers" }}
- name: only-scale-to-zero
  expression: object.spec.?minReplicas.orValue(1) == 0
{{- end }}
{{- if get $resources "apiextensions.k8s.io/customresourcedefinitions/status" }}
- name: status-only-for-stored-versions
  expression: >-
    request.?subResource.orValue('') != 'status' ||
    object.?status.?storedVersions.orValue([]) != oldObject.?status.?storedVersions.orValue([])
{{- end }}
{{- end -}}
{{- end -}}
