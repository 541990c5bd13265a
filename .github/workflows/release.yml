# An archive for each system, with the web viewer beside the executable. A tag also makes a draft release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  viewer:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: .ci/build-viewer web-viewer
      - uses: actions/upload-artifact@v4
        with:
          name: web-viewer
          path: web-viewer

  archive:
    needs: viewer
    strategy:
      matrix:
        include:
          # An executable built on an older Linux runs on the newer ones too.
          - { runner: ubuntu-22.04, system: linux-x86_64, executable: campus }
          - { runner: windows-2022, system: windows-x86_64, executable: campus.exe }
          - { runner: macos-15, system: macos-arm64, executable: campus }
    runs-on: ${{ matrix.runner }}
    env:
      FOLDER: campus-roam-${{ matrix.system }}
      EXECUTABLE: ${{ matrix.executable }}
      # A fresh Windows has no Visual C++ runtime, so the executable carries its own.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked
      - name: Check that no runtime library is needed
        if: runner.os == 'Windows'
        run: |
          if grep -aqi 'vcruntime140\.dll' "target/release/$EXECUTABLE"; then exit 1; fi
      - uses: actions/download-artifact@v4
        with:
          name: web-viewer
          path: ${{ env.FOLDER }}/web-viewer
      - name: Pack
        run: |
          cp -R "target/release/$EXECUTABLE" README.md CHANGELOG.md LICENSE docs scenes "$FOLDER"
          # The marker codes are built in, and their licences have to go with them.
          mkdir "$FOLDER/assets"
          cp -R assets/markers "$FOLDER/assets"
          # So are the libraries and their fonts.
          cargo vendor --locked --versioned-dirs libraries >/dev/null
          find libraries -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -path '*/fonts/*.txt' \) \
            -exec tail -n +1 {} + >"$FOLDER/LIBRARIES.txt"
          "$FOLDER/$EXECUTABLE" info demo
          mkdir archives
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "archives/$FOLDER.zip" "$FOLDER"
          else
            tar -czf "archives/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.FOLDER }}
          path: archives

  release:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: campus-roam-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" campus-roam-*
        env:
          GH_TOKEN: ${{ github.token }}
