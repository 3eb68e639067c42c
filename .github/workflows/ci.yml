name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: node:18-bookworm
    timeout-minutes: 90
    env:
      # The real game files belong to their authors, so a public runner has none. The tests on them are skipped.
      TROUPE_SAMPLES_OPTIONAL: "1"
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: scripts/test
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: release-files
          path: build/packages

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release-files
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
