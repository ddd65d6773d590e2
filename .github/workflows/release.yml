# Builds the self-contained app for each system. A tag such as v1.2.0 also makes a draft release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # An app runs on the system that built it and on newer ones.
        os: [windows-2025, macos-15, macos-15-intel, ubuntu-24.04]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python scripts/build-app
      - name: Try the app, with its PDF reader and a rehearsal's workers
        run: |
          app=build/app/Coreclue/Coreclue
          notes=src/coreclue/content/cases/the-salt-ledger.md
          "$app" print run-sheet --mystery "$notes" --output build/case.pdf
          "$app" convert build/case.pdf --output build/case.md
          "$app" rehearse "$notes" --runs 10
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: build/app/dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
