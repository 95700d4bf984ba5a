{{- if eq .Values.profile "management" }}
{{- if not (or (.Capabilities.APIVersions.Has "cluster.x-k8s.io/v1beta2/Cluster") (.Capabilities.APIVersions.Has "cluster.x-k8s.io/v1beta1/Cluster")) }}
{{- $_ := required "profile is management, but Cluster API is not served. Install it first, or set profile=workload. With `helm template`, add --dry-run=server (Helm 3: --validate), or name each kind with --api-versions GROUP/VERSION/KIND" "" }}
{{- end }}
{{- end }}

{{- /* Kubewarden 1.36 drops matchLabels from the webhook, so they are written as expressions. */}}
{{- $selector := .Values.namespaceSelector.matchExpressions | default list }}
{{- range $key, $value := .Values.namespaceSelector.matchLabels }}
{{- $selector = append $selector (dict "key" $key "operator" "In" "values" (list $value)) }}
{{- end }}

{{- range $name, $policy := include "upgrade-guard.policies" . | fromJson }}
{{- range $key, $watches := include "upgrade-guard.parts" (list $ $policy.watches) | fromJson }}
{{- $group := splitList " " $key | first }}
{{- $part := splitList " " $key | last }}
{{- $protects := and (eq $policy.mode "protect") (not $part) }}
{{- $short := regexReplaceAll "(\\.cluster)?\\.(x-)?k8s\\.io$" $group "" | replace "." "-" | default "core" }}
{{- $namespaces := $selector }}
{{- if eq $part "system" }}
{{- with dig "systemNamespaces" (list "kube-system") $.Values.auditScanner }}
{{- $namespaces = append $selector (dict "key" "kubernetes.io/metadata.name" "operator" "In" "values" .) }}
{{- end }}
{{- end }}
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  {{- /* Kubewarden refuses to turn protect back into monitor. Under another name, an upgrade can. */}}
  name: {{ $.Release.Name }}-{{ $name }}-{{ $short }}{{ with $part }}-{{ . }}{{ else }}{{ if not $protects }}-monitor{{ end }}{{ end }}
  labels:
    {{- include "upgrade-guard.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $name }}
  annotations:
    {{- toYaml $policy.annotations | nindent 4 }}
spec:
  policyServer: {{ $.Values.policyServer.name | quote }}
  module: {{ $policy.module | quote }}
  mode: {{ ternary "protect" "monitor" $protects }}
  mutating: false
  backgroundAudit: {{ $.Values.auditScanner.enabled }}
  {{- /*
  The PolicyServer takes no request over 2 MiB, so Fail would make a large CRD impossible to update.
  And where Kubewarden has dropped the matchConditions, it would hold up the ConfigMaps that nodes and Pods need.
  */}}
  failurePolicy: {{ ternary $.Values.failurePolicy "Ignore" (and $protects (not (has $group (list "apiextensions.k8s.io" "")))) }}
  timeoutSeconds: {{ $.Values.timeoutSeconds }}
  {{- /* An evaluation that runs out of time is a denial, whatever failurePolicy says: give it all there is. */}}
  timeoutEvalSeconds: {{ $.Values.timeoutSeconds }}
  settings:
    {{- toYaml $policy.settings | nindent 4 }}
  {{- with $namespaces }}
  namespaceSelector:
    matchExpressions:
      {{- toYaml . | nindent 6 }}
  {{- end }}
  rules:
    {{- range $watches }}
    {{- $isAuditedApart := and (eq .resource "configmaps") (not $part) }}
    {{- if not $isAuditedApart }}
    - {apiGroups: [{{ quote .group }}], apiVersions: [{{ .version }}], resources: [{{ .resource }}], operations: [{{ join ", " .operations }}]}
    {{- end }}
    {{- /*
    The audit scanner skips a rule with a wildcard, so it visits each object once. Admission takes this
    one, and sees the version that the author wrote, without depending on a conversion webhook.
    */}}
    {{- if or $isAuditedApart (hasSuffix "cluster.x-k8s.io" .group) }}
    - {apiGroups: [{{ quote .group }}], apiVersions: ["*"], resources: [{{ .resource }}], operations: [{{ join ", " .operations }}]}
    {{- end }}
    {{- end }}
  matchConditions:
    {{- include "upgrade-guard.conditions" (list (or (eq $policy.mode "audit") (has $part (list "audit" "system"))) $watches) | nindent 4 }}
  {{- /* Unserved kinds stay: a policy can tell "not installed" from "not allowed" only if it may ask. */}}
  {{- /* All policies of a PolicyServer share one ConfigMap of 1 MiB, and no Node or Pod leads to Cluster API's kinds. */}}
  {{- $reads := list }}
  {{- $needsFleet := false }}
  {{- range $watches }}{{ $needsFleet = or $needsFleet (not (has .resource (list "nodes" "pods"))) }}{{ end }}
  {{- range $policy.reads }}
  {{- if or $needsFleet (not (hasSuffix ".x-k8s.io" .group)) }}{{ $reads = append $reads . }}{{ end }}
  {{- end }}
  {{- with $reads }}
  contextAwareResources:
    {{- range $read := . }}
    {{- range .versions }}
    - {apiVersion: {{ printf "%s/%s" $read.group . | trimPrefix "/" }}, kind: {{ $read.kind }}}
    {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
