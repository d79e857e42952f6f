# Each way to select a resource. The TLSOption selects itself, by its annotation.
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
          apiVersion: traefik.io/v1alpha1
          kind: Middleware
          metadata:
            name: compress
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: compress
          spec:
            compress: {}
          ---
          apiVersion: monitoring.coreos.com/v1
          kind: ServiceMonitor
          metadata:
            name: metrics
            labels:
              example.org/static: "true"
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: metrics
          spec:
            selector:
              matchLabels: {app: shop}
            endpoints:
            - port: metrics
          ---
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata:
            name: policy-ingress
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: policy-ingress
          spec:
            podSelector: {}
            policyTypes: [Ingress]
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
          apiVersion: monitoring.coreos.com/v1
          kind: PrometheusRule
          metadata:
            name: alerts
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: alerts
              example.org/source: https://git.example.org/shop/alerts
          spec:
            groups: []
          ---
          apiVersion: traefik.io/v1alpha1
          kind: TLSOption
          metadata:
            name: tls
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: tls
              alwaysready.fn.crossplane.io/ready: "true"
          spec:
            minVersion: VersionTLS13
          ---
          apiVersion: policy/v1
          kind: PodDisruptionBudget
          metadata:
            name: budget
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: budget
          spec:
            maxUnavailable: 1
            selector:
              matchLabels: {app: shop}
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
      resources:
      - apiVersion: traefik.io/v1alpha1
        kind: Middleware
      - labelSelector:
          matchLabels: {example.org/static: "true"}
      # This also matches policy-database, a managed resource, but a pattern
      # never marks one of those before it is Ready.
      - name: policy-*
      - annotations: {example.org/source: "https://git.example.org/*"}
      # It has the condition DisruptionAllowed, but never Ready.
      - kind: PodDisruptionBudget
        when: NoReadyCondition
      exclude:
      # The Certificate carries the label above, and has no conditions until
      # cert-manager sees it. Leave it to auto-ready.
      - apiVersion: cert-manager.io
