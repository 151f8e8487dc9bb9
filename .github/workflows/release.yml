# Builds the archives and the npm packages for each platform. For a tag it makes a draft release, which only the
# repository's maintainers can see. Nothing goes to npm or crates.io. See docs/install.md.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        # A program needs the glibc that it was built on, or a later one.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - run: rustup update stable
      - run: node release/build.ts --out dist
      - name: Install the packages in an empty folder, and start each program
        run: |
          mkdir "$RUNNER_TEMP/user" && cd "$RUNNER_TEMP/user"
          npm install --offline "$GITHUB_WORKSPACE"/dist/*.tgz
          for program in timetrial-bench timetrial-e2e timetrial-ui; do
            version=$("node_modules/.bin/$program" --version)
            [ "$GITHUB_REF_TYPE" != tag ] || [ "$version" = "$program ${GITHUB_REF_NAME#v}" ]
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist

  draft:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - uses: actions/download-artifact@v5
        with: { path: dist, merge-multiple: true }
      - name: Make one launcher for all the platforms
        run: node release/build.ts --out dist --launcher-only
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum -- *.tar.gz *.tgz > SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
