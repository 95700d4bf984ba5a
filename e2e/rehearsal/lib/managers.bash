# shellcheck shell=bash
# Cluster API's managers, each under its own ServiceAccount and with its own webhooks.

# Each program with its release manifest, and its type and name for clusterctl.
MANAGERS=(
  "capi core-components CoreProvider cluster-api"
  "capi-kubeadm-bootstrap bootstrap-components BootstrapProvider kubeadm"
  "capi-kubeadm-control-plane control-plane-components ControlPlaneProvider kubeadm"
  "capd infrastructure-components-development InfrastructureProvider docker"
)

# components FILE: the objects of a release manifest as JSON, labelled as clusterctl labels them.
components() {
  to_json <"$E2E_CLUSTER_API_COMPONENTS/$1.yaml" |
    jq 'select(.kind | IN("Certificate", "Issuer", "Deployment", "Service") | not) | .metadata.labels["clusterctl.cluster.x-k8s.io"] = ""'
}

# inventory: what `clusterctl init` records of the providers.
inventory() {
  local manager program type name
  "$ROOT/e2e/lib/minimal-crds" 'Provider clusterctl.cluster.x-k8s.io v1alpha3' | apply_crds
  for manager in "${MANAGERS[@]}"; do
    read -r program _ type name <<<"$manager"
    jq -n --arg program "$program" --arg type "$type" --arg name "$name" '{apiVersion: "clusterctl.cluster.x-k8s.io/v1alpha3", kind: "Provider",
      metadata: {name: $program, namespace: "\($program)-system"}, $type, providerName: $name, version: "v1.14.0"}'
  done | kubectl apply -f - >/dev/null
}

start_cluster_api() {
  local state=$E2E_STATE manager program file port=9450
  for manager in "${MANAGERS[@]}"; do
    read -r program file _ <<<"$manager"
    port=$((port + 2))
    # There is no cert-manager and no Service, so the webhooks are reached by their ports.
    components "$file" | jq --arg url "https://127.0.0.1:$port" --rawfile ca "$state/ca.crt" '
      (.webhooks[]?.clientConfig, (.spec.conversion.webhook.clientConfig | objects)) |= {url: ($url + .service.path), caBundle: ($ca | @base64)}' |
      kubectl apply --server-side -f - >/dev/null
  done
  # The controller that gathers these starts later.
  kubectl create clusterrolebinding capi-manager --clusterrole capi-manager-role --serviceaccount capi-system:capi-manager >/dev/null
  kubectl create clusterrolebinding kubeadm-control-plane-manager --clusterrole capi-kubeadm-control-plane-manager-role \
    --serviceaccount capi-kubeadm-control-plane-system:capi-kubeadm-control-plane-manager >/dev/null
  inventory
  port=9450
  for manager in "${MANAGERS[@]}"; do
    read -r program _ <<<"$manager"
    port=$((port + 2))
    apiserver_kubeconfig "$state" "$(kubectl --namespace "$program-system" create token "$program-manager" --duration 4h)" >"$state/$program.kubeconfig"
    # The development provider must not find a real Docker, in which it would start the machines of a class.
    server_start "$state" "$program" env POD_IP=127.0.0.1 DOCKER_HOST="unix://$state/no-docker" "$program-controller-manager" --kubeconfig "$state/$program.kubeconfig" \
      --webhook-port "$port" --webhook-cert-dir "$state" --health-addr "127.0.0.1:$((port + 1))" --diagnostics-address 0 \
      --feature-gates ClusterTopology=true,MachinePool=true
    server_await "$state" "$program" curl --fail "http://127.0.0.1:$((port + 1))/readyz"
  done
}
