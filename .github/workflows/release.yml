# A tag <policy>/v<version>, chart/v<version> or cli/v<version> releases that one thing.
# Every step can be repeated, so a failed run is finished by running it again.
name: release

on:
  push:
    tags: ["*/v*"]

permissions: {}

concurrency: release-${{ github.ref }}

jobs:
  name:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    outputs:
      name: ${{ steps.tag.outputs.name }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - id: tag
        run: |
          name=$(scripts/name-of-tag "$GITHUB_REF_NAME")
          echo "name=$name" >>"$GITHUB_OUTPUT"

  test:
    needs: name
    permissions:
      contents: read
    uses: ./.github/workflows/test.yml

  # What is released is compiled here, where there is no right to publish or to sign.
  build:
    needs: name
    if: needs.name.outputs.name != 'chart'
    strategy:
      matrix:
        runner: ${{ fromJSON(needs.name.outputs.name == 'cli' && '["ubuntu-24.04", "ubuntu-24.04-arm", "macos-15"]' || '["ubuntu-24.04"]') }}
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    env:
      POLICY: ${{ needs.name.outputs.name }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - run: scripts/pin-rust
      - run: make package
      - if: env.POLICY != 'cli'
        run: make check-reproducible
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ${{ matrix.runner }}
          path: |
            dist/release/${{ env.POLICY }}
            !**/SHA256SUMS
          if-no-files-found: error

  publish:
    needs: [name, test, build]
    if: ${{ !failure() && !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write # The GitHub release.
      id-token: write # Keyless signing.
      packages: write # The registry, if it is GitHub's.
    env:
      POLICY: ${{ needs.name.outputs.name }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - if: env.POLICY != 'chart'
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: dist/release/${{ env.POLICY }}
          merge-multiple: true
      - name: Gather the files
        if: env.POLICY != 'chart'
        run: |
          cd "dist/release/$POLICY"
          sums=$(sha256sum -- *)
          echo "$sums" >SHA256SUMS
          [[ $POLICY == cli ]] || cp policy.wasm "../../$POLICY.wasm"
      - name: Push
        if: env.POLICY != 'cli'
        env:
          USERNAME: ${{ vars.REGISTRY_USERNAME || github.actor }}
          PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
          GH_TOKEN: ${{ github.token }}
        run: |
          scripts/pin-rust
          source scripts/registry.bash
          require_registry
          scripts/setup oras
          # The job's own token goes to GitHub's registry and to no other.
          [[ $REGISTRY != ghcr.io/* ]] || PASSWORD=${PASSWORD:-$GH_TOKEN}
          oras login "${REGISTRY%%/*}" --username "$USERNAME" --password-stdin <<<"$PASSWORD"
          scripts/push "$POLICY"
      - name: Sign
        run: make sign COSIGN_KEY=keyless
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          [[ $POLICY == chart ]] || gh release upload "$GITHUB_REF_NAME" --clobber "dist/release/$POLICY"/*
