#!/usr/bin/env bats
# The topology controller as the judge of what the rules render from a class.
#
# E2E_RECORD=FILE keeps the recording of the suite's own class, as shared/rules/tests/providers has it.

SEEDS=6

setup() {
  load lib/rehearsal
  new_namespace
}

upstream() {
  [[ ${UPGRADE_GUARD_UPSTREAM:-} ]] || skip "SKIPPED: the providers' classes need UPGRADE_GUARD_UPSTREAM"
}

# generated FILE...: upstream's templates, with their variables filled in.
generated() {
  local file name
  for file; do
    file=$UPGRADE_GUARD_UPSTREAM/templates/$file
    # shellcheck disable=SC2046,SC2016
    env $(grep -oE '\$\{[A-Z0-9_]+\}' "$file" | tr -d '${}' | while read -r name; do echo "$name=word"; done) NAMESPACE="$NS" KUBERNETES_VERSION=v1.36.0 \
      CONTROL_PLANE_MACHINE_COUNT=1 WORKER_MACHINE_COUNT=1 CONTROL_PLANE_ENDPOINT_IP=192.0.2.1 clusterctl generate yaml --from "$file"
    echo ---
  done | changed 'del(.metadata.namespace)'
}

# provider VERSION KIND...: CRDs with no controller behind them, which is all that a topology needs.
provider() {
  local kind rows=()
  for kind in "${@:2}"; do rows+=("$kind infrastructure.cluster.x-k8s.io $1 status" "${kind}Template infrastructure.cluster.x-k8s.io $1"); done
  "$ROOT/e2e/lib/minimal-crds" "${rows[@]}" | jq --arg version "$1" '.items[] | .metadata.labels["cluster.x-k8s.io/\($version)"] = $version' | apply_crds
}

is_reconciled() {
  holds "$(k get clusters -o json | jq '[.items[] | [.status.conditions[]? | select(.type == "TopologyReconciled")][0]]')" \
    'all(.status == "True" or .reason == "ClusterCreating")' &&
    holds "$(k get clusters,machinedeployments -o json)" '.items | (map(.spec.topology.workers.machineDeployments[]?) | length) == (map(select(.kind == "MachineDeployment")) | length)'
}

# judge OBJECTS [VARIABLE]...: makes seeded Clusters of the class, and compares. The variables keep their values.
judge() {
  local recording=$BATS_TEST_TMPDIR/recording.json kinds seed
  jq 'select(.kind | test("(Template|^ClusterClass)$"))' <<<"$1" | given
  k wait clusterclasses --all --for condition=VariablesReady --timeout 1m
  # One at a time: on two cores, the controllers' writes for all at once can outlast a webhook's timeout.
  for ((seed = 0; seed < SEEDS; seed++)); do
    jq -L "$REHEARSAL/lib" --slurp --argjson seed "$seed" 'include "seeded"; (.[] | select(.kind == "ClusterClass")) as $class
      | .[] | select(.kind == "Cluster") | seeded($class; $seed; $ARGS.positional)' --args "${@:2}" <<<"$1" | given
    PATIENCE=120 eventually is_reconciled
  done
  kinds=$(kubectl api-resources -o name | grep -E '^(.*(machine|config|controlplane)templates|clusters|clusterclasses|kubeadmcontrolplanes|machinedeployments)\..*x-k8s.io$' | paste -sd,)
  k get "$kinds" -o json | jq -c '.items[] | {apiVersion, kind, metadata: (.metadata | {name, namespace, uid, labels} | with_entries(select(.value))), spec}' >"$recording"
  k get clusters -o name | while read -r cluster; do edit "$cluster" 'spec: {paused: true}' >/dev/null; done
  (cd "$ROOT" && TOPOLOGY_RECORDING=$recording cargo test --quiet --offline --package upgrade-guard-rules --test providers topology:: -- --nocapture) >&3 2>&3
  no_controller_was_denied
}

@test "the suite's own class" {
  judge "$(for file in machines class topology; do echo --- && cat "$REHEARSAL/fixtures/$file.yaml"; done | to_json)"
  [[ -z ${E2E_RECORD:-} ]] || cp "$BATS_TEST_TMPDIR/recording.json" "$E2E_RECORD"
}

@test "Hetzner's class" {
  upstream
  provider v1beta1 HetznerCluster HCloudMachine HetznerBareMetalMachine HetznerBareMetalRemediation
  judge "$(generated hetzner/cluster-class.yaml hetzner/cluster-class-topology-example.yaml)"
}

@test "Docker's class" {
  upstream
  judge "$(generated docker/clusterclass-quick-start.yaml docker/cluster-template-development.yaml)" imageRepository etcdImageTag coreDNSImageTag
}

@test "vSphere's class" {
  upstream
  provider v1beta2 VSphereCluster VSphereMachine
  # The class gives its workers an empty list of files, which Cluster API 1.14 refuses.
  local mended='del(.spec.patches[]?.definitions[] | select(.jsonPatches == [{op: "add", path: "/spec/template/spec/files", value: []}]))'
  judge "$(generated vsphere/clusterclass-template.yaml vsphere/cluster-template-topology.yaml | jq "$mended")" kubeVipPodManifest infraServer
}
