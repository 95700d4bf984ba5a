#!/usr/bin/env bats
# Fleets from Git go from 1.34 to 1.37 by their plans. Each step is checked against the last, and then applied.

setup() {
  load lib/suite
  require_engine
  PATH=$ROOT/dist:$PATH
  mkdir "$BATS_TEST_TMPDIR/fleet"
  cd "$BATS_TEST_TMPDIR/fleet" || return
}

hetzner() {
  [[ ${UPGRADE_GUARD_UPSTREAM:-} ]] || skip "SKIPPED: Hetzner's templates need UPGRADE_GUARD_UPSTREAM"
  TEMPLATES=$UPGRADE_GUARD_UPSTREAM/templates/hetzner
}

# generated FILE: what clusterctl would make of it at 1.34.3.
generated() {
  sed -E 's/\$\{KUBERNETES_VERSION\}/v1.34.3/g; s/KUBERNETES_VERSION=1\.[0-9.]+/KUBERNETES_VERSION=1.34.3/; s/version: v1\.[0-9.]+$/version: v1.34.3/
    s/\$\{[A-Z_]+_COUNT[^}]*\}/1/g; s/\$\{HCLOUD_REGION\}/fsn1/g; s/\$\{[A-Z_]+_MACHINE_TYPE\}/cpx32/g; s/\$\{[A-Z_]+\}/prod/g' "$1"
}

# What the folder gives, in the order in which Flux applies it.
rendered() {
  "${RENDER[@]}" | to_json | jq --slurp 'map(del(.metadata.namespace) | del(.. | nulls) | select(.kind | test("^(Cluster|ClusterClass|Kubeadm.*|MachineDeployment|.*MachineTemplate)$")))
    | sort_by(.kind != "ClusterClass", .kind)[]'
}

files() {
  local file
  for file in *.yaml; do echo --- && cat "$file"; done
}

follow_plan() {
  local command steps=0
  new_namespace
  rendered | given
  cp -r . ../first
  while read -r command; do
    rm -rf ../old && cp -r . ../old
    V1_35=v1.35.2 V1_36=v1.36.2 V1_37=v1.37.0 sh -ec "$command" >/dev/null
    upgrade-guard check . --baseline ../old
    # As Flux does, it tries again while the engine still remembers an object as it was.
    eventually apply "$(rendered)"
    steps=$((steps + 1))
  done < <(upgrade-guard plan . --target 1.37 --format markdown | grep '^upgrade-guard ')
  ((steps >= 3))
  holds "$(upgrade-guard check . --format json)" '.summary.error == 0 and all(.inventory[].pools[]; .version == "v1.37.0")'
}

# Nothing has changed but the release.
only_versions_differ() {
  diff -r <(cd ../first && files | sed 's/1\.34\.3/1.37.0/g') <(files)
  rm -r ../first
}

@test "each of Hetzner's flavours" {
  hetzner
  RENDER=(files)
  for flavour in "$TEMPLATES"/{hcloud,hetzner-}*.yaml; do
    generated "$flavour" >cluster.yaml
    follow_plan
    only_versions_differ
  done
}

@test "Hetzner's class" {
  hetzner
  RENDER=(files)
  generated "$TEMPLATES/cluster-class.yaml" >class.yaml
  generated "$TEMPLATES/cluster-class-topology-example.yaml" >cluster.yaml
  follow_plan
}

pinned() {
  fleet "$1"
  bootstrap_template pinned "{preKubeadmCommands: ['apt-get install -y kubelet=$2-1.1']}"
  pool md "$3" ubuntu pinned
}

@test "a kustomize overlay" {
  RENDER=(kubectl kustomize prod)
  mkdir base prod
  pinned v1.33.5 1.34.3 v1.34.3 | sed 's/rocky-8/rocky-9/' >base/cluster.yaml
  echo 'resources: [cluster.yaml]' >base/kustomization.yaml
  printf '%s\n' 'resources: [../base]' 'patches:' '- target: {kind: KubeadmControlPlane}' '  patch: |' \
    '    - {op: replace, path: /spec/version, value: v1.34.3}' >prod/kustomization.yaml
  follow_plan
  diff <(cat ../first/*/*.yaml | sed 's/1\.34\.3/1.37.0/g') <(cat ./*/*.yaml)
}

release() {
  to_json <release.yaml | jq .spec.values | helm template prod chart --values -
}

@test "a HelmRelease" {
  RENDER=(release)
  mkdir -p chart/templates
  echo '{apiVersion: v2, name: fleet, version: 1.0.0}' >chart/Chart.yaml
  pinned 'v{{ .Values.controlPlane.version }}' '{{ .Values.workers.version }}' 'v{{ .Values.workers.version }}' | sed 's/rocky-8/rocky-9/' >chart/templates/cluster.yaml
  cat >release.yaml <<YAML
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: prod}
spec:
  chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: fleet}}}
  values:
    controlPlane:
      version: 1.34.3
    workers:
      version: 1.34.3
YAML
  follow_plan
  only_versions_differ
}
