{{- /*
Kubewarden refuses to turn a protecting policy into a monitoring one, so on the way back it has to be
deleted first. Helm does that for a hook of the same name. The hook itself runs on no PolicyServer,
and is deleted at once. Helm 4 waits for either deletion only with --wait. The labels let the emergency
exit find a hook that a failed upgrade has left.
*/}}
{{- if and (.Capabilities.APIVersions.Has "policies.kubewarden.io/v1/PolicyServer") (lookup "policies.kubewarden.io/v1" "PolicyServer" "" "") }}
{{- range include "upgrade-guard.parts" . | fromJsonArray }}
{{- if and (eq .mode "monitor") (ne .part "audit") }}
{{- $stored := lookup "policies.kubewarden.io/v1" "ClusterAdmissionPolicy" "" .name }}
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: {{ .name }}
  labels:
    {{- include "upgrade-guard.labels" $ | nindent 4 }}
  annotations:
    helm.sh/hook: {{ if eq (dig "spec" "mode" "" $stored) "protect" }}pre-upgrade,{{ end }}pre-rollback
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  policyServer: ""
  module: {{ include "upgrade-guard.moduleUrl" (list $ .module) | quote }}
  mode: monitor
  mutating: false
  backgroundAudit: false
  rules:
    {{- include "upgrade-guard.rules" . | trim | nindent 4 }}
{{- end }}
{{- end }}
{{- end }}
