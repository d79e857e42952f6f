# The smallest use: no input, so the known kinds are marked. It has no
# function-auto-ready only because nothing here reports Ready, and lint warns of that.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: provider-config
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
  - step: always-ready
    functionRef:
      name: function-always-ready
