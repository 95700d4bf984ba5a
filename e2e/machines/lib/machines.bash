# shellcheck shell=bash
# What every file of the suite loads: manifests as a repository would hold them, and questions to real nodes.

MACHINES=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=e2e/cluster/lib/suite.bash
source "$MACHINES/../cluster/lib/suite.bash"
PATH=$ROOT/dist:$PATH
REPOSITORY=${E2E_NODE_IMAGE%:*}
export MIRROR_VOLUME=upgrade-guard-e2e-mirror V1_34=${E2E_NODE_IMAGE##*:} V1_31 V1_32 V1_33
read -r V1_31 V1_32 V1_33 <<<"${E2E_OLDER_VERSIONS:-v1.31.12 v1.32.8 v1.33.4}"

# fixture FILE NAME VERSION [CONFIG]: YAML. CONFIG is a jq object, which is added to each kubeadm config.
# Every machine gets a Pod network of its own, which is enough for a Node to be Ready.
fixture() {
  local object
  sed "s/NAME/$2/g; s/VERSION/$3/g; s|REPOSITORY|$REPOSITORY|; s|MIRROR|$MIRROR|" "$MACHINES/fixtures/$1.yaml" | to_json |
    jq --compact-output --rawfile network "$MACHINES/fixtures/network.json" '
      (select(.kind == "KubeadmControlPlane").spec.kubeadmConfigSpec, select(.kind == "KubeadmControlPlaneTemplate").spec.template.spec.kubeadmConfigSpec,
        select(.kind == "KubeadmConfigTemplate").spec.template.spec)
      |= (. + ('"${4:-null}"') | .files += [{path: "/etc/cni/net.d/00-node-local.conflist", content: $network}])' |
    while read -r object; do
      echo --- && kubectl patch --local --type merge --patch '{}' -o yaml -f - <<<"$object"
    done
}

# store PATH: applies the manifests with the guard on.
store() {
  k apply --server-side --force-conflicts -f "$1"
}

# store_unguarded PATH
store_unguarded() {
  unguarded apply --server-side --force-conflicts -f "$1" >/dev/null
}

# machines [SELECTOR]: the names of the Machines.
machines() {
  k get machines --selector "${1:-}" -o 'jsonpath={range .items[*]}{.metadata.name}{"\n"}{end}'
}

# is_refused PATH RULE [TEXT]...: the guard denies the manifests, and no machine is made or deleted for them.
# The twin of an earlier test may still be losing its machine, so twins are left out.
is_refused() {
  local before
  before=$(machines | grep -v twin-)
  run store "$1"
  denied_by "${@:2}"
  sleep 5
  [[ $(machines | grep -v twin-) == "$before" ]] || fail "the machines have changed: $(k get machines)"
}

# inside CLUSTER ARGUMENT...: kubectl in a workload cluster.
inside() {
  local file=$BATS_SUITE_TMPDIR/$1.kubeconfig
  [[ -s $file ]] || k get secret "$1-kubeconfig" -o 'jsonpath={.data.value}' | base64 --decode >"$file"
  timeout 20 kubectl --kubeconfig "$file" "${@:2}"
}

# runs CLUSTER SELECTOR COUNT DECLARED [KUBELET]: so many Machines are left, and each has a Ready Node with that kubelet.
runs() {
  local found nodes
  found=$(k get machines --selector "cluster.x-k8s.io/cluster-name=$1${2:+,$2}" -o json)
  holds "$found" ".items | length == $3 and all(.spec.version == \"$4\" and .status.phase == \"Running\" and .status.nodeRef)" || return
  mapfile -t nodes < <(jq -r '.items[].status.nodeRef.name' <<<"$found")
  holds "$(inside "$1" get nodes "${nodes[@]}" -o json)" "(.items // [.]) | all(.status | .nodeInfo.kubeletVersion == \"${5:-$4}\"
    and any(.conditions[]; .type == \"Ready\" and .status == \"True\"))"
}

control_plane_runs() {
  runs "$1" cluster.x-k8s.io/control-plane 1 "$2"
}

# pool_runs POOL DECLARED [KUBELET]
pool_runs() {
  runs main "$(of_pool "$1")" 1 "${@:2}"
}

of_pool() {
  echo "node.cluster.x-k8s.io/pool=$1"
}

in_time() {
  PATIENCE=360 eventually sleep_unless "$@" || fail "not in time: $*: $(k get machines 2>&1)"
}

# Asking less often leaves the cores to the machines.
sleep_unless() {
  "$@" || { sleep 2 && false; }
}

# says SELECTOR VERSION TEXT COMMAND...: the command prints the text on the machine of that version.
says() {
  local container
  container=$(k get machines --selector "$1" -o json | jq -er --arg version "$2" 'first(.items[] | select(.spec.version == $version).spec.providerID // empty | ltrimstr("docker:////"))') &&
    docker exec "$container" "${@:4}" 2>&1 | grep -F -- "$3" >/dev/null
}

# pool_says POOL TEXT: the kubelet of the pool's machine at 1.34 has logged the text.
pool_says() {
  says "$(of_pool "$1")" "$V1_34" "$2" journalctl --unit kubelet --no-pager
}

containers_of() {
  docker ps --all --quiet --filter "label=io.x-k8s.kind.cluster=$1"
}

# remove_machines CLUSTER...: at once, where Cluster API would drain each one.
remove_machines() {
  local cluster
  for cluster; do
    unguarded patch "cluster/$cluster" --type merge --patch 'spec: {paused: true}' >/dev/null
    containers_of "$cluster" | xargs -r docker rm --force --volumes >/dev/null
  done
}
