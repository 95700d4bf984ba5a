#!/usr/bin/env bats
# The life of one release under Kubewarden's controller. These tests run in order, and last.

# The chart of the last release. EARLIER may name a folder with its modules.
RELEASED=b5b9829

setup_file() {
  load lib/suite
  require_controller
  local values
  for values in "$SUITE"/releases/*.yaml; do
    helm uninstall "$(basename "$values" .yaml)" --namespace kubewarden >/dev/null
  done
  BATS_SUITE_TEST_NUMBER=0 new_namespace
  export NS
  { fleet v1.35.0 && pool md v1.34.3 rocky; } | given
}

setup() {
  load lib/suite
}

# release CHART [FLAG]...: installs or upgrades, and waits as the chart's notes say.
release() {
  helm upgrade --install life "$1" --namespace kubewarden --set "registry=$E2E_REGISTRY" "${@:2}" >/dev/null
  engine_start
}

is_denied() {
  settles denied_by cgroup-v1-image spec.template.spec.imageName -- bump md v1.35.0 --dry-run=server
}

# with_no_gap COMMAND...: asks for the bad bump without a pause while the command runs. None may pass.
with_no_gap() {
  local answers=$BATS_TEST_TMPDIR/answers asker
  : >"$answers.go"
  while [[ -f $answers.go ]]; do
    bump md v1.35.0 --dry-run=server &>/dev/null && echo "passed at $(date +%T.%N)" || echo refused
  done >"$answers" 3>&- &
  asker=$!
  "$@"
  rm "$answers.go"
  wait "$asker"
  echo "# $(grep -c refused "$answers") bumps were refused meanwhile" >&3
  ! grep passed "$answers"
}

uids() {
  kubectl get clusteradmissionpolicies -o 'jsonpath={.items[*].metadata.uid}'
}

has_no_webhooks() {
  ! kubectl get validatingwebhookconfigurations -o name | grep -E '[-.]life-'
}

@test "the last release is upgraded with the values that it stored, and lets no bump through meanwhile" {
  [[ ${E2E_PUSH_REGISTRY:-} ]] || skip "SKIPPED: the last release's modules cannot be pushed, since E2E_PUSH_REGISTRY is not set"
  git -C "$ROOT" archive "$RELEASED" charts/upgrade-guard | tar -x -C "$BATS_TEST_TMPDIR" || skip "SKIPPED: this clone lacks $RELEASED"
  for policy in "$BATS_TEST_TMPDIR"/charts/upgrade-guard/generated/policies/*.yaml; do
    push_module "$(basename "$policy" .yaml)" "$(sed -n 's/^version: //p' "$policy" | tr -d '"')" "${EARLIER:-}"
  done
  release "$BATS_TEST_TMPDIR/charts/upgrade-guard" --set mode=protect
  REPEATS_DENIALS=1 is_denied
  with_no_gap release "$CHART" --reuse-values
  is_denied
  holds "$(kubectl get clusteradmissionpolicies -o json)" 'all(.items[].spec.module; contains("/upgrade-readiness:"))'
}

@test "the changelog's step makes bumps fail closed" {
  with_no_gap release "$CHART" --reset-then-reuse-values --set mode=protect
  holds "$(kubectl get clusteradmissionpolicies --selector upgrade-guard/part=bumps -o json)" '[.items[].spec.failurePolicy] == ["Fail"]'
}

@test "no bump gets through while a setting changes, or while a policy is pinned and unpinned" {
  with_no_gap release "$CHART" --set mode=protect,targetVersion=1.37
  version=$(awk -F '"' '/^version/ { print $2; exit }' "$ROOT/policies/require-cgroupv2-image/Cargo.toml")
  with_no_gap release "$CHART" --set "mode=protect,policies.require-cgroupv2-image.version=$version"
  is_denied
  with_no_gap release "$CHART" --set mode=protect
  is_denied
}

@test "back to monitor, then to audit" {
  release "$CHART" --wait --set mode=monitor
  settles warned cgroup-v1-image -- bump md v1.35.0 --dry-run=server
  release "$CHART" --set mode=audit
  settles accepted_quietly -- bump md v1.35.0 --dry-run=server
}

@test "on to monitor, then to protect in place, back by helm rollback, and on again" {
  release "$CHART" --set mode=monitor
  settles warned cgroup-v1-image -- bump md v1.35.0 --dry-run=server
  before=$(uids)
  release "$CHART" --set mode=protect
  is_denied
  [[ $(uids) == "$before" ]]
  helm rollback life --namespace kubewarden --wait
  engine_start
  settles warned cgroup-v1-image -- bump md v1.35.0 --dry-run=server
  release "$CHART" --set mode=protect
}

@test "the controller comes to rest" {
  versions() { kubectl get clusteradmissionpolicies -o 'jsonpath={.items[*].metadata.resourceVersion}'; }
  is_at_rest() { [[ $(versions) == "$(sleep 10 && versions)" ]]; }
  PATIENCE=60 eventually is_at_rest
}

@test "the emergency exit works with the controller down, and an upgrade undoes it" {
  kubectl --namespace kubewarden scale "$(controller_deployment)" --replicas 0
  kubectl --namespace kubewarden wait pods --selector app.kubernetes.io/component=controller --for delete --timeout 2m
  RELEASE=life bash -eo pipefail -c "$(documented release=)"
  has_no_webhooks
  settles accepted_quietly -- bump md v1.35.0 --dry-run=server

  kubectl --namespace kubewarden scale "$(controller_deployment)" --replicas 1
  PATIENCE=300 eventually has_nothing_of clusteradmissionpolicies,policyservers,validatingadmissionpolicies,validatingadmissionpolicybindings
  release "$CHART" --reuse-values
  is_denied
}

has_nothing_of() {
  [[ -z $(kubectl get "$1" --selector app.kubernetes.io/instance=life -o name) ]]
}

@test "an uninstall leaves no policy, server, webhook or grant" {
  helm uninstall life --namespace kubewarden
  PATIENCE=120 eventually has_no_webhooks
  settles accepted_quietly -- bump md v1.35.0 --dry-run=server
  eventually has_nothing_of clusteradmissionpolicies,policyservers,validatingadmissionpolicies,validatingadmissionpolicybindings,clusterroles,clusterrolebindings
}
