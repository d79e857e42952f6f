# Each way to select a resource. The TLSProfile selects itself, by its annotation.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: selectors
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: App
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
          apiVersion: example.org/v1
          kind: FeatureFlag
          metadata:
            name: flag
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: flag
          spec:
            enabled: true
          ---
          apiVersion: example.org/v1
          kind: RateLimit
          metadata:
            name: limit
            labels:
              example.org/static: "true"
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: limit
          spec:
            perSecond: 100
          ---
          apiVersion: example.org/v1
          kind: AccessPolicy
          metadata:
            name: policy-ingress
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: policy-ingress
          spec:
            allow: [customers]
          ---
          apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
          kind: Grant
          metadata:
            name: policy-database
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: policy-database
          spec:
            forProvider: {role: shop, database: shop, privileges: [CONNECT]}
          ---
          apiVersion: example.org/v1
          kind: DNSAlias
          metadata:
            name: dns
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: dns
              example.org/source: https://git.example.org/shop/dns
          spec:
            host: shop.example.org
          ---
          apiVersion: example.org/v1
          kind: TLSProfile
          metadata:
            name: tls
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: tls
              alwaysready.fn.crossplane.io/ready: "true"
          spec:
            secretName: shop-tls
          ---
          apiVersion: cilium.io/v2
          kind: CiliumNetworkPolicy
          metadata:
            name: egress
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: egress
          spec:
            endpointSelector: {}
            egress:
            - toEntities: [cluster]
          ---
          apiVersion: cert-manager.io/v1
          kind: Certificate
          metadata:
            name: certificate
            labels:
              example.org/static: "true"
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
      autoDetect: KnownKinds
      resources:
      - apiVersion: example.org
        kind: FeatureFlag
      - labelSelector:
          matchLabels: {example.org/static: "true"}
      # This also matches policy-database, a managed resource, but a pattern
      # never marks one of those before it is Ready.
      - name: policy-*
      - annotations: {example.org/source: "https://git.example.org/*"}
      # It reports Valid, never Ready.
      - apiVersion: cilium.io
        kind: CiliumNetworkPolicy
        readyConditions: [Valid]
      exclude:
      # The Certificate carries the label above, and has no conditions until
      # cert-manager sees it. Leave it to auto-ready.
      - apiVersion: cert-manager.io
