# shellcheck shell=bash
# Installs the CRDs and the chart in the cluster of E2E_KUBECONFIG. docs/testing.md lists the variables.

setup_suite() {
  # Never the ambient kubeconfig: the suite replaces CRDs and stops the PolicyServer.
  if [[ ! -f ${E2E_KUBECONFIG:-} ]]; then
    echo "set E2E_KUBECONFIG to a throw-away cluster, or use make e2e-local or make e2e-kind" >&2
    return 1
  fi
  export KUBECONFIG=$E2E_KUBECONFIG KUBECACHEDIR=$BATS_SUITE_TMPDIR/kubectl
  export HELM_CACHE_HOME=$BATS_SUITE_TMPDIR/helm HELM_CONFIG_HOME=$BATS_SUITE_TMPDIR/helm
  # shellcheck source=e2e/cluster/lib/suite.bash
  source "$(dirname "${BASH_SOURCE[0]}")/lib/suite.bash"

  install_crds
  engine_prepare
  local values
  for values in "$SUITE"/releases/*.yaml; do
    helm_release upgrade "$(basename "$values" .yaml)" --install >/dev/null
  done
  kubectl get clusteradmissionpolicies --selector app.kubernetes.io/name=upgrade-guard -o json >"$INSTALLED"
  if engine_present; then engine_start; fi
}
