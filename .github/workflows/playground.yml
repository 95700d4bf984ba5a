# Publishes the playground to GitHub Pages, once the repository's Pages source is "GitHub Actions".
name: playground

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency: playground

jobs:
  # The page is built here, where there is no right to publish.
  build:
    if: github.event.repository.has_pages
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - run: scripts/pin-rust
      - name: Build and test the page
        run: make test-playground
      - uses: actions/upload-pages-artifact@7b1f4a764d45c48632c6b24a0339c27f5614fb0b # v4.0.0
        with:
          path: dist/playground

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      id-token: write # Proves to Pages which workflow is publishing.
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
