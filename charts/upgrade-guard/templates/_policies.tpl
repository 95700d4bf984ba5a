{{/*
The policies to install, as JSON: name to the contents of generated/policies/<name>.yaml, plus
`module`, `mode` and `settings`. Its `watches` are cut to what this cluster serves.
*/}}
{{- define "upgrade-guard.policies" -}}
{{- $policies := dict -}}
{{- $user := printf "system:serviceaccount:%s:%s" .Values.kubewardenNamespace (include "upgrade-guard.serviceAccount" .) -}}
{{- range $path, $_ := .Files.Glob "generated/policies/*.yaml" -}}
  {{- $name := base $path | trimSuffix ".yaml" -}}
  {{- $policy := $.Files.Get $path | fromYaml -}}
  {{- $chosen := get $.Values.policies $name | default dict -}}
  {{- $watches := include "upgrade-guard.served" (list $ $policy.watches) | fromJsonArray -}}
  {{- if and $watches (dig "enabled" true $chosen) -}}
    {{- $settings := dict "lookupUser" $user -}}
    {{- with $.Values.targetVersion }}{{ $_ := set $settings "targetVersion" . }}{{ end -}}
    {{- range list $.Values.settings $chosen.settings -}}
      {{- range $key, $value := . }}{{ $_ := set $settings $key $value }}{{ end -}}
    {{- end -}}
    {{- range $policy.settingsThatNameKinds -}}
      {{- range $kind, $_ := get $settings . | default dict -}}
        {{- $_ := set $policy "reads" (append $policy.reads (include "upgrade-guard.namedKind" $kind | fromJson)) -}}
      {{- end -}}
    {{- end -}}
    {{- $tag := printf ":v%s" ($chosen.version | default $policy.version | trimPrefix "v") -}}
    {{- with $chosen.digest }}{{ $tag = printf "@%s" . }}{{ end -}}
    {{- $_ := set $policy "module" (printf "registry://%s/%s%s" (include "upgrade-guard.registry" $) $name $tag) -}}
    {{- $_ := set $policy "mode" ($chosen.mode | default $.Values.mode) -}}
    {{- $_ := set $policy "settings" $settings -}}
    {{- $_ := set $policy "watches" $watches -}}
    {{- $_ := set $policies $name $policy -}}
  {{- end -}}
{{- end -}}
{{- toJson $policies -}}
{{- end -}}

{{/*
Takes (list root watches). Gives those that the profile covers and the cluster serves, as JSON, each
with the newest served `version`. One unserved resource would take a whole policy out of the audit.
*/}}
{{- define "upgrade-guard.served" -}}
{{- $root := first . -}}
{{- $served := list -}}
{{- range $watch := last . -}}
  {{- $versions := list -}}
  {{- if has .group (list "" "apps" "autoscaling" "apiextensions.k8s.io" "apiregistration.k8s.io") -}}
    {{- /* Every cluster has these, though `helm template` does not know it. */ -}}
    {{- $versions = .versions -}}
  {{- else if include "upgrade-guard.inProfile" (list $root .group) -}}
    {{- range .versions -}}
      {{- if $root.Capabilities.APIVersions.Has (printf "%s/%s/%s" $watch.group . $watch.kind) -}}
        {{- $versions = append $versions . -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
  {{- with $versions }}{{ $served = append $served (set $watch "version" (first .)) }}{{ end -}}
{{- end -}}
{{- toJson $served -}}
{{- end -}}

{{/*
Takes (list root watches). Sorts them by "group part", as JSON. Each part is a ClusterAdmissionPolicy.
Only the first, which has no name, can deny, so no node and no Pod depends on matchConditions.

  (none)    what admission judges
  machines  Machines, which get warnings
  audit     what only the audit scanner judges
  system    the same for Pods and ConfigMaps, in fewer namespaces
*/}}
{{- define "upgrade-guard.parts" -}}
{{- $parts := dict -}}
{{- $audits := (first .).Values.auditScanner.enabled -}}
{{- range $watch := last . -}}
  {{- $names := ternary (list) (list (ternary "machines" "" (eq .resource "machines"))) .auditOnly -}}
  {{- if and $audits (has .resource (list "pods" "configmaps")) -}}
    {{- $names = append $names "system" -}}
  {{- else if and $audits .auditOnly -}}
    {{- $names = append $names "audit" -}}
  {{- end -}}
  {{- range $names -}}
    {{- $key := printf "%s %s" $watch.group . -}}
    {{- $_ := set $parts $key (append (get $parts $key | default list) $watch) -}}
  {{- end -}}
{{- end -}}
{{- toJson $parts -}}
{{- end -}}

{{/* A kind that a setting names as group/version/Kind, as JSON in the shape of an entry of `reads`. */}}
{{- define "upgrade-guard.namedKind" -}}
{{- $parts := split "/" . -}}
{{- $plural := printf "%s%s" (lower $parts._2) (ternary "es" "s" (hasSuffix "s" $parts._2)) -}}
{{- dict "group" $parts._0 "versions" (list $parts._1) "kind" $parts._2 "resource" $plural | toJson -}}
{{- end -}}

{{/* Takes (list root group). Not empty if the profile covers that API group. */}}
{{- define "upgrade-guard.inProfile" -}}
{{- if or (eq (first .).Values.profile "management") (not (hasSuffix "cluster.x-k8s.io" (last .))) }}yes{{ end -}}
{{- end -}}

{{/* A module that cannot be pulled stops the whole PolicyServer, so a placeholder is never a default. */}}
{{- define "upgrade-guard.registry" -}}
{{- $released := (.Files.Get "generated/defaults.yaml" | fromYaml).registry -}}
{{- if regexMatch "^([^/]+\\.)?example\\.com(/|$)" $released }}{{ $released = "" }}{{ end -}}
{{- .Values.registry | default $released | required "set registry to where the policy modules were pushed: --set registry=HOST/PATH" -}}
{{- end -}}

{{/* The PolicyServer's ServiceAccount. A policy given to a server that does not exist would wait for ever. */}}
{{- define "upgrade-guard.serviceAccount" -}}
{{- $wanted := .Values.policyServer -}}
{{- $account := "policy-server" -}}
{{- if and (not $wanted.serviceAccount) (.Capabilities.APIVersions.Has "policies.kubewarden.io/v1/PolicyServer") -}}
  {{- with lookup "policies.kubewarden.io/v1" "PolicyServer" "" "" -}}
    {{- $account = "" -}}
    {{- range .items -}}
      {{- if eq .metadata.name $wanted.name }}{{ $account = .spec.serviceAccountName | default "default" }}{{ end -}}
    {{- end -}}
    {{- if not $account -}}
      {{- fail (printf "policyServer.name: there is no PolicyServer %q. If it comes later, set policyServer.serviceAccount too" $wanted.name) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- $wanted.serviceAccount | default $account -}}
{{- end -}}

{{- define "upgrade-guard.labels" -}}
app.kubernetes.io/name: upgrade-guard
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}
