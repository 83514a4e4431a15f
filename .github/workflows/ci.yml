# Tests on three systems, and builds an archive of the programs for each. A tag publishes them.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # for the released commit, with which the API is compared
      - uses: docker://rhysd/actionlint:1.7.12
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt,clippy
      - run: bash .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the archive runs with older C libraries.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --workspace
      - name: Build the archive
        env:
          NAME: boyi-${{ matrix.name }}
        run: |
          for package in gtp-go reversi-proto scripts/arena; do
            cargo install --locked --no-track --path "$package" --root "$NAME"
          done
          cp -r README*.md LICENSE docs "$NAME"
          "$NAME/bin/arena" match wheel wheel-proto 'wheel-proto --level 1' --games 2
          mkdir archives
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$NAME.zip" "$NAME"
          else
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: boyi-${{ matrix.name }}
          path: archives/*

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
