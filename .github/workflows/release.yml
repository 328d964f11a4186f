# A tag such as v1.2.3 publishes the page on GitHub Pages, and the programs as a release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  page:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    outputs:
      address: ${{ steps.pages.outputs.base_url }}/
    steps:
      - uses: actions/checkout@v4
      - id: pages
        uses: actions/configure-pages@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: mamba-org/setup-micromamba@v2
      - run: CHROMIUM=$(command -v google-chrome) bash .ci/web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/page

  program:
    needs: page
    strategy:
      matrix:
        # A program runs only with a C library at least as new as its builder's.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    env:
      PHYSICS_LAB_PAGE: ${{ needs.page.outputs.address }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: bash packaging/desktop
      - run: target/release/physics-lab verify
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ matrix.system }}
          path: target/dist

  publish:
    needs: [page, program]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ needs.page.outputs.address }}
    steps:
      - uses: actions/deploy-pages@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: program-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
