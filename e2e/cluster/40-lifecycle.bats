#!/usr/bin/env bats
# The life of one release under Kubewarden's controller. These tests run in order, and last.

# The first release of the chart.
RELEASED=82a8ba6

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
  settles denied_by require-cgroupv2-image cgroup-v1-image spec.template.spec.imageName -- bump md v1.35.0 --dry-run=server
}

has_no_webhooks() {
  ! kubectl get validatingwebhookconfigurations -o name | grep -E '[-.]life-'
}

@test "the first release of the chart is upgraded with the values that it stored" {
  git -C "$ROOT" archive "$RELEASED" charts/upgrade-guard | tar -x -C "$BATS_TEST_TMPDIR" || skip "SKIPPED: this clone lacks $RELEASED"
  # Today's modules stand under its tags: it is the chart that is being upgraded.
  if [[ $E2E_ENGINE == controller ]]; then
    for policy in "$BATS_TEST_TMPDIR"/charts/upgrade-guard/generated/policies/*.yaml; do push_module "$(basename "$policy" .yaml)" 0.1.0; done
    release "$BATS_TEST_TMPDIR/charts/upgrade-guard" --set mode=protect
    is_denied
  fi
  release "$CHART" --reuse-values --set mode=protect
  is_denied
  holds "$(kubectl get clusteradmissionpolicies -o json)" 'all(.items[].spec.module; test("/(node-version|no-removed-apis):") or (endswith(":v0.1.0") | not))'
}

@test "back to monitor, then to audit" {
  release "$CHART" --set mode=monitor
  settles warned cgroup-v1-image -- bump md v1.35.0 --dry-run=server
  release "$CHART" --set mode=audit
  settles accepted_quietly -- bump md v1.35.0 --dry-run=server
}

@test "on to monitor, then to protect" {
  release "$CHART" --set mode=monitor
  settles warned cgroup-v1-image -- bump md v1.35.0 --dry-run=server
  release "$CHART" --set mode=protect
  is_denied
}

@test "the emergency exit works with the controller down, and an upgrade undoes it" {
  kubectl --namespace kubewarden scale deployment/kubewarden-controller --replicas 0
  kubectl --namespace kubewarden wait pods --selector app.kubernetes.io/component=controller --for delete --timeout 2m
  RELEASE=life bash -eo pipefail -c "$(documented release=)"
  has_no_webhooks
  settles accepted_quietly -- bump md v1.35.0 --dry-run=server

  kubectl --namespace kubewarden scale deployment/kubewarden-controller --replicas 1
  kubectl wait clusteradmissionpolicies --all --for delete --timeout 5m
  release "$CHART" --reuse-values
  is_denied
}

@test "an uninstall leaves no policy, webhook or grant" {
  helm uninstall life --namespace kubewarden
  PATIENCE=120 eventually has_no_webhooks
  settles accepted_quietly -- bump md v1.35.0 --dry-run=server
  [[ -z $(kubectl get clusteradmissionpolicies,clusterroles,clusterrolebindings --selector app.kubernetes.io/instance=life -o name) ]]
}
