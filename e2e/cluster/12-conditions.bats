#!/usr/bin/env bats
# Which requests the chart's rules and matchConditions let through to the PolicyServer.
#
# Each ClusterAdmissionPolicy gets a twin webhook that fails closed, has no server behind it, and sees
# only objects labelled e2e/probe. A request that would be sent therefore fails in a known way.

setup_file() {
  load lib/suite
  {
    installed guard | jq '.[] | .spec.objectSelector = {matchLabels: {"e2e/probe": "guard"}}'
    helm_release template guard --set mode=audit,profile=workload |
      changed 'select(.kind == "ClusterAdmissionPolicy") | .spec.objectSelector = {matchLabels: {"e2e/probe": "audit"}}'
  } | jq -L "$SUITE/lib" --slurp 'include "derive";
    map(.spec += {failurePolicy: "Fail", namespaceSelector: {}}
      | webhook_configuration("probe-\(.spec.objectSelector.matchLabels["e2e/probe"])-\(.metadata.name)"; {service: {namespace: "default", name: "nobody"}}))
    | .[0] + {metadata: {name: "e2e-probe"}, webhooks: map(.webhooks[])}' | kubectl apply --server-side -f -
  BATS_SUITE_TEST_NUMBER=0 new_namespace none
  export NS
  eventually sent apply "$(proxy_config nftables | probed)" --dry-run=server
}

teardown_file() {
  kubectl delete validatingwebhookconfiguration e2e-probe
  kubectl delete crd "widgets.$NS.invalid" --ignore-not-found
}

setup() {
  load lib/suite
}

# probed [FILTER]
probed() {
  changed ".metadata.labels[\"e2e/probe\"] = \"guard\" | ${1:-.}"
}

sent() {
  run "$@"
  contains "$output" 'failed calling webhook "probe-' 'service "nobody" not found'
}

kept_away() {
  run "$@"
  accepted
}

@test "a pool's spec is sent, and its status and scale are not" {
  pool md v1.34.1 ubuntu | probed | given
  sent bump md v1.35.0
  kept_away k scale machinedeployment/md --replicas 5
  kept_away edit machinedeployment/md 'status: {replicas: 5}' --subresource status
}

@test "a request in an older API version is sent too" {
  sent apply "$(machine_template old-api ubuntu-24.04 | probed)"
  sent apply "$(machine_template new-api ubuntu-24.04 | probed '.apiVersion |= sub("beta1"; "beta2")')"
}

@test "an object that is being deleted can lose its finalizer" {
  pool leaving v1.34.1 ubuntu | probed '.metadata.finalizers = ["e2e.invalid/hold"]' | given
  kept_away k delete machinedeployment/leaving --wait=false
  kept_away edit machinedeployment/leaving 'metadata: {finalizers: null}'
}

@test "a ConfigMap is sent only if it configures a component" {
  sent apply "$(proxy_config nftables | probed)"
  sent apply "$(proxy_config nftables | probed '.metadata.name = "any" | .data = {any: "kind: KubeletConfiguration"}')"
  kept_away apply "$(proxy_config nftables | probed '.metadata.name = "app" | .data = {mode: "ipvs"}')"
  kept_away apply "$(proxy_config nftables | probed '.metadata.name = "empty" | del(.data)')"
  kept_away apply "$(proxy_config nftables | probed '.metadata.name = "binary" | del(.data) | .binaryData.a = "AA=="')"
}

@test "the largest ConfigMaps stay within CEL's budget" {
  kept_away apply "$(proxy_config nftables | probed '.metadata.name = "large" | .data = {a: ("x" * 1048000)}')" --dry-run=server
  kept_away apply "$(proxy_config nftables | probed '.metadata.name = "wide"
    | .data = ([range(5000) | {key: "k\(.)", value: ("x" * 200)}] | from_entries)')" --dry-run=server
}

@test "a DaemonSet is sent only if it runs kube-proxy" {
  sent apply "$(daemon_set kube-proxy v1.34.1 | probed)"
  sent apply "$(daemon_set proxy v1.34.1 | probed '.spec.template.spec.containers[0].command = ["sh", "-c", "exec kube-proxy"]')"
  kept_away apply "$(daemon_set cilium v1.18.0 | probed 'del(.spec.template.spec.containers[0].command)')" --dry-run=server
}

@test "a Pod is never sent, even a static one" {
  k create serviceaccount pods
  pod=$(daemon_set app v1 | probed '{apiVersion: "v1", kind: "Pod", metadata, spec: (.spec.template.spec + {serviceAccountName: "pods"})}')
  kept_away apply "$pod" --dry-run=server
  kept_away apply "$(jq '.metadata.annotations["kubernetes.io/config.source"] = "file"' <<<"$pod")" --dry-run=server
}

@test "a Node is never sent, though the rules name it for the audit" {
  holds "$(installed guard)" 'any(.[].spec.rules[]; .resources == ["nodes"] and IN(.operations[]; "CREATE"))'
  kept_away apply "$(node "$NS" v1.30.0 "CentOS Linux 7 (Core)" | probed)" --dry-run=server
}

@test "a CRD's status is sent only when storedVersions changes" {
  crd=crd/widgets.$NS.invalid
  widget_crd v1,v2 | probed | given
  widget_crd v2,v1 | probed | given
  eventually kubectl wait --for condition=Established "$crd"
  kept_away edit "$crd" 'status: {acceptedNames: {categories: [e2e]}}' --subresource status --dry-run=server
  sent edit "$crd" 'status: {storedVersions: [v2]}' --subresource status
  sent edit "$crd" 'spec: {names: {shortNames: [wg]}}'
}

@test "deleting the metrics APIService is sent" {
  METRICS_SERVICE='' metrics_api v1alpha9 | probed | given
  run k delete apiservice v1alpha9.metrics.k8s.io --dry-run=server
  unguarded delete apiservice v1alpha9.metrics.k8s.io
  contains "$output" 'failed calling webhook "probe-'
}

@test "other APIServices, and autoscalers that keep a replica, are not sent" {
  kept_away apply "$(metrics_api v1beta2 | probed '.metadata.name = "v1beta2.custom.metrics.k8s.io"
    | .spec.group = "custom.metrics.k8s.io"')" --dry-run=server
  kept_away apply "$(autoscaler | probed)" --dry-run=server
}

@test "in audit mode nothing is sent" {
  kept_away apply "$(proxy_config ipvs | probed '.metadata.labels["e2e/probe"] = "audit"')" --dry-run=server
}
