# Each way to select a resource. The TLSStore selects itself, by its annotation.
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
          kind: TraefikService
          metadata:
            name: traffic
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: traffic
          spec:
            weighted:
              services:
              - {name: shop, port: 80}
          ---
          apiVersion: traefik.io/v1alpha1
          kind: MiddlewareTCP
          metadata:
            name: limit
            labels:
              example.org/static: "true"
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: limit
          spec:
            inFlightConn: {amount: 100}
          ---
          apiVersion: projectcalico.org/v3
          kind: NetworkPolicy
          metadata:
            name: policy-ingress
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: policy-ingress
          spec:
            selector: all()
            types: [Ingress]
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
          apiVersion: traefik.io/v1alpha1
          kind: IngressRouteUDP
          metadata:
            name: dns
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: dns
              example.org/source: https://git.example.org/shop/dns
          spec:
            routes: []
          ---
          apiVersion: traefik.io/v1alpha1
          kind: TLSStore
          metadata:
            name: tls
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: tls
              alwaysready.fn.crossplane.io/ready: "true"
          spec:
            defaultCertificate: {secretName: shop-tls}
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
      resources:
      - apiVersion: traefik.io
        kind: TraefikService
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
