# A FeatureFlag's schema has no status, so it is marked without a rule. A
# Certificate's has one, so it is waited for. A cluster sends the schemas itself;
# render needs --required-schemas with the trimmed ones in ./schemas.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: schema
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Site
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
          apiVersion: rbac.authorization.k8s.io/v1
          kind: Role
          metadata:
            name: reader
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: reader
          rules:
          - {apiGroups: [""], resources: [configmaps], verbs: [get]}
          ---
          apiVersion: example.org/v1
          kind: FeatureFlag
          metadata:
            name: flag
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: flag
          spec:
            enabled: true
          ---
          apiVersion: cert-manager.io/v1
          kind: Certificate
          metadata:
            name: certificate
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: certificate
          spec:
            secretName: shop-tls
            dnsNames: [shop.example.org]
            issuerRef: {name: default}
  - step: auto-ready
    functionRef:
      name: function-auto-ready
  - step: always-ready
    functionRef:
      name: function-always-ready
    input:
      apiVersion: alwaysready.fn.crossplane.io/v1beta1
      kind: Input
      autoDetect: Schema
