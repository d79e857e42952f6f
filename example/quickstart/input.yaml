apiVersion: alwaysready.fn.crossplane.io/v1beta1
kind: Input
autoDetect: KnownKinds  # Without this line, your rules turn the known kinds off.
resources:
- {apiVersion: example.org, kind: FeatureFlag}               # by type
- labelSelector: {matchLabels: {example.org/static: "true"}} # by label
- name: config-*                                             # by name in the Composition
- annotations: {example.org/source: git}                     # by annotation
