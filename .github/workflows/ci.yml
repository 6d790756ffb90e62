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

jobs:
  steps:
    runs-on: ubuntu-latest
    # The steps install Debian's packages, and Slurm's gets a network namespace of its own.
    container:
      image: rust:bookworm
      options: --privileged
    steps:
      - run: git config --global --add safe.directory '*'
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The API is compared with the release's.
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: apt-get update && apt-get install -y python3-venv && rustup component add clippy rustfmt
      - run: ${{ github.event_name == 'pull_request' && '.ci/run' || '.ci/full' }}

  programs:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo test --locked
      - name: Package for Windows
        if: runner.os == 'Windows'
        run: |
          rustup target add i686-pc-windows-msvc
          python scripts/package-gomocup
          python tests/scripts/test_package_gomocup.py
          . .ci/common.sh
          check_bench dist/fivefold.exe bench
          check_bench dist/fivefold32.exe bench
      - name: Package for Linux or macOS
        if: runner.os != 'Windows'
        run: |
          cargo build --release --locked
          mkdir dist
          tar -czf "dist/fivefold-$RUNNER_OS-$RUNNER_ARCH.tar.gz" LICENSE -C target/release fivefold pbrain-fivefold
      - uses: actions/upload-artifact@v4
        with:
          name: programs-${{ matrix.os }}
          path: dist/
          if-no-files-found: error

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: auto
      - run: pip install pytest mypy dist/*.whl && pytest tests/python
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/
          if-no-files-found: error

  static-board:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - run: scripts/package-web && python3 -m zipfile -c fivefold-web.zip dist/web
      - uses: actions/upload-artifact@v4
        with:
          name: static-board
          path: fivefold-web.zip
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [steps, programs, wheels, static-board]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
