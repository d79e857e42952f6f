apiVersion: traefik.io/v1alpha1
kind: TraefikService
metadata:
  name: traffic
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: traffic
spec:
  weighted:
    services:
    - {name: shop, port: 80}
---
apiVersion: traefik.io/v1alpha1
kind: MiddlewareTCP
metadata:
  name: limit
  namespace: shop
  labels:
    example.org/static: "true"
  annotations:
    crossplane.io/composition-resource-name: limit
spec:
  inFlightConn: {amount: 100}
---
apiVersion: projectcalico.org/v3
kind: NetworkPolicy
metadata:
  name: policy-ingress
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: policy-ingress
spec:
  selector: all()
  types: [Ingress]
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
apiVersion: traefik.io/v1alpha1
kind: IngressRouteUDP
metadata:
  name: dns
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: dns
    example.org/source: https://git.example.org/shop/dns
spec:
  routes: []
---
apiVersion: traefik.io/v1alpha1
kind: TLSStore
metadata:
  name: tls
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: tls
    alwaysready.fn.crossplane.io/ready: "true"
spec:
  defaultCertificate: {secretName: shop-tls}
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
