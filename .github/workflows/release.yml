name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+", "v[0-9]+.[0-9]+.[0-9]+-*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  push:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      packages: write
    steps:
    - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      with:
        persist-credentials: false
    - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
      with:
        go-version: "1.26"
        check-latest: true
        cache: false
    - name: Install buildah
      run: sudo apt-get update -q && sudo apt-get install -q -y buildah
    - name: Allow the namespaces that buildah runs in
      run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
    # Crossplane's CLI pushes the package, and reads Docker's file of logins.
    - name: Log in to the repository's registry
      env:
        TOKEN: ${{ secrets.GITHUB_TOKEN }}
      run: docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
    - name: Build and push the package for amd64 and arm64
      env: {BUILDAH_ISOLATION: chroot, STORAGE_DRIVER: vfs}
      run: make push ENGINE=buildah VERSION="$GITHUB_REF_NAME" REPOSITORY="ghcr.io/${GITHUB_REPOSITORY,,}"

  binaries:
    needs: push
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: write
    steps:
    - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      with:
        persist-credentials: false
    - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
      with:
        go-version: "1.26"
        check-latest: true
        cache: false
    - name: Build for Linux, macOS and Windows
      run: make binaries VERSION="$GITHUB_REF_NAME"
    - name: Attach the binaries and their checksums to the release
      env:
        GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
      run: |
        if ! gh release view "$GITHUB_REF_NAME" >/dev/null; then
          prerelease=false
          [[ $GITHUB_REF_NAME != *-* ]] || prerelease=true
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --prerelease="$prerelease"
        fi
        gh release upload "$GITHUB_REF_NAME" --clobber .out/binaries/*
