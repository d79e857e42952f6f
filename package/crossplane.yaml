apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-always-ready
  annotations:
    meta.crossplane.io/maintainer: The function-always-ready maintainers
    meta.crossplane.io/source: github.com/crossplane-contrib/function-always-ready
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Marks composed resources ready that exist but never get a Ready condition.
    meta.crossplane.io/readme: |
      A ProviderConfig, EnvironmentConfig or Role never gets a Ready condition,
      so an XR that composes one stays unready. Run this function after
      function-auto-ready to mark such resources ready, but not while they are
      missing, failing or being deleted. It needs no input for the common kinds.
spec:
  capabilities:
  - composition
