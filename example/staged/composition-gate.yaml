# The same order without the sequencer: a second template reads our verdicts.
# The readiness steps are repeated after it, or nothing would mark what it adds.
# If you give our step an input, give the same to both runs.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: staged-gate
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
  - step: auto-ready
    functionRef:
      name: function-auto-ready
  - step: always-ready
    functionRef:
      name: function-always-ready
  - step: gate
    functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          {{- $open := true }}
          {{- range list "credentials" "provider-config" }}
          {{- $open = and $open (eq (toString (index $.desired.resources .).ready) "READY_TRUE") }}
          {{- end }}
          {{- /* Once the Folder exists it must stay desired, or Crossplane deletes it. */}}
          {{- if or $open (hasKey (.observed.resources | default dict) "folder") }}
          apiVersion: oss.grafana.m.crossplane.io/v1alpha1
          kind: Folder
          metadata:
            name: folder
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: folder
          spec:
            providerConfigRef: {kind: ProviderConfig, name: grafana}
            forProvider: {title: Shop}
          {{- end }}
  - step: auto-ready-again
    functionRef:
      name: function-auto-ready
  - step: always-ready-again
    functionRef:
      name: function-always-ready
