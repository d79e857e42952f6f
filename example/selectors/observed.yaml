apiVersion: example.org/v1
kind: FeatureFlag
metadata:
  name: flag
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: flag
spec:
  enabled: true
---
apiVersion: example.org/v1
kind: RateLimit
metadata:
  name: limit
  namespace: shop
  labels:
    example.org/static: "true"
  annotations:
    crossplane.io/composition-resource-name: limit
spec:
  perSecond: 100
---
apiVersion: example.org/v1
kind: AccessPolicy
metadata:
  name: policy-ingress
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: policy-ingress
spec:
  allow: [customers]
---
apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
kind: Grant
metadata:
  name: policy-database
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: policy-database
spec:
  forProvider: {role: shop, database: shop, privileges: [CONNECT]}
status:
  conditions:
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
---
apiVersion: example.org/v1
kind: DNSAlias
metadata:
  name: dns
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: dns
    example.org/source: https://git.example.org/shop/dns
spec:
  host: shop.example.org
---
apiVersion: example.org/v1
kind: TLSProfile
metadata:
  name: tls
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: tls
    alwaysready.fn.crossplane.io/ready: "true"
spec:
  secretName: shop-tls
---
apiVersion: cilium.io/v2
kind: CiliumNetworkPolicy
metadata:
  name: egress
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: egress
spec:
  endpointSelector: {}
  egress:
  - toEntities: [cluster]
status:
  conditions:
  - {type: Valid, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: certificate
  namespace: shop
  labels:
    example.org/static: "true"
  annotations:
    crossplane.io/composition-resource-name: certificate
spec:
  secretName: shop-tls
  dnsNames: [shop.example.org]
  issuerRef: {name: default}
status:
  conditions:
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
