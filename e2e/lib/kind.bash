# shellcheck shell=bash
# A kind cluster with Kubewarden from its own charts, and the modules in a registry beside it.
# docs/testing.md lists the variables.

KIND_LIB=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=e2e/lib/grants.bash
source "$KIND_LIB/grants.bash"
KIND_NAME=upgrade-guard-e2e-$$
export E2E_NODE_IMAGE=${E2E_NODE_IMAGE:-kindest/node:v1.34.0}

die() {
  echo "${0##*/}: $*" >&2
  exit 2
}

# kind_run SUITE [ARGUMENT FOR BATS]...: runs the suite in that folder, or a part of it, on the cluster of its fixtures/kind.yaml.
kind_run() {
  local suite=$1
  shift
  kind_start "$suite/fixtures/kind.yaml"
  bats --print-output-on-failure "${@:-$suite}"
}

# kind_start CONFIG: exports KUBECONFIG and the variables that the cluster suite reads. All is removed at exit.
kind_start() {
  local program images
  for program in docker kind; do
    command -v "$program" >/dev/null || die "$program is not on PATH. make e2e-local needs no containers."
  done
  docker info >/dev/null 2>&1 || die "no Docker engine answers. make e2e-local needs no containers."

  KIND_STATE=$(mktemp -d)
  export KUBECONFIG=$KIND_STATE/kubeconfig E2E_KUBECONFIG=$KIND_STATE/kubeconfig
  trap kind_stop EXIT
  kind create cluster --name "$KIND_NAME" --image "$E2E_NODE_IMAGE" --config "$1" --wait 5m
  read -ra images <<<"${E2E_IMAGES:-}"
  ((${#images[@]} == 0)) || kind load docker-image --name "$KIND_NAME" "${images[@]}"
  start_registry
  REGISTRY=$E2E_PUSH_REGISTRY PLAIN_HTTP=1 "$KIND_LIB/../../scripts/push"
  install_kubewarden
}

kind_stop() {
  local status=$?
  if ((status != 0)) && [[ -s $KUBECONFIG ]]; then
    kubectl get pods --all-namespaces || true
    kubectl logs --namespace kubewarden deployment/policy-server-default --tail 50 || true
  fi
  if [[ ${E2E_KEEP:-} ]]; then
    echo "Kept the cluster $KIND_NAME and the container $KIND_NAME-registry. To run tests there:"
    echo "export E2E_KUBECONFIG=$KUBECONFIG E2E_REGISTRY=${E2E_REGISTRY:-} E2E_PUSH_REGISTRY=${E2E_PUSH_REGISTRY:-}"
    return
  fi
  kind delete cluster --name "$KIND_NAME" || true
  docker rm --force --volumes "$KIND_NAME-registry" >/dev/null || true
  rm -rf "$KIND_STATE"
}

# A Pod reaches the registry at E2E_REGISTRY, and this machine at E2E_PUSH_REGISTRY.
start_registry() {
  local name=$KIND_NAME-registry outside
  docker run --detach --name "$name" --network kind --publish 127.0.0.1::5000 registry:2 >/dev/null
  outside=$(docker port "$name" 5000/tcp)
  E2E_REGISTRY=$(docker inspect --format '{{.NetworkSettings.Networks.kind.IPAddress}}' "$name"):5000/upgrade-guard
  export E2E_REGISTRY E2E_PUSH_REGISTRY=$outside/upgrade-guard
  curl --silent --fail --retry 20 --retry-all-errors --retry-delay 1 "http://$outside/v2/" >/dev/null
}

install_kubewarden() {
  local charts=${E2E_KUBEWARDEN_CHARTS:-} flags=(--namespace kubewarden --create-namespace --wait --timeout 10m)
  # The request is the one that docs/install.md asks for.
  local values=(--set "policyServer.insecureSources[0]=${E2E_REGISTRY%%/*}" --set policyServer.requests.cpu=100m)
  # On two cores, the controller's own request would leave no room for a PolicyServer's next Pod.
  flags+=(--set resources.controller.requests.cpu=50m)
  if [[ -z $charts ]]; then
    helm install kubewarden admission-controller --repo https://charts.kubewarden.io --version '~6.0' "${flags[@]}" "${values[@]}"
  elif [[ -d $charts/admission-controller ]]; then
    helm install kubewarden "$charts/admission-controller" "${flags[@]}" "${values[@]}"
  else
    helm install kubewarden-crds "$charts/kubewarden-crds" "${flags[@]}"
    helm install kubewarden-controller "$charts/kubewarden-controller" "${flags[@]}"
    helm install kubewarden-defaults "$charts/kubewarden-defaults" "${flags[@]}" "${values[@]}"
  fi >/dev/null
  kubectl wait policyserver/default --for create --timeout 5m
  revoke_server_grants
}
