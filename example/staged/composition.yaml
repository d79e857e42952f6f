# The Folder is created only once its ProviderConfig and credentials exist.
# The sequencer reads the verdicts of earlier steps, so it comes last.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: staged
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Dashboards
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          apiVersion: v1
          kind: Secret
          metadata:
            name: grafana-credentials
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: credentials
          type: Opaque
          ---
          apiVersion: grafana.m.crossplane.io/v1beta1
          kind: ProviderConfig
          metadata:
            name: grafana
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: provider-config
          spec:
            credentials:
              source: Secret
              secretRef: {name: grafana-credentials, namespace: shop, key: credentials}
          ---
          apiVersion: oss.grafana.m.crossplane.io/v1alpha1
          kind: Folder
          metadata:
            name: folder
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: folder
          spec:
            providerConfigRef: {kind: ProviderConfig, name: grafana}
            forProvider: {title: Shop}
  - step: auto-ready
    functionRef:
      name: function-auto-ready
  - step: always-ready
    functionRef:
      name: function-always-ready
  - step: sequence
    functionRef:
      name: function-sequencer
    input:
      apiVersion: sequencer.fn.crossplane.io/v1beta1
      kind: Input
      rules:
      - sequence: [credentials, folder]
      - sequence: [provider-config, folder]
