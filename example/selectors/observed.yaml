apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata:
  name: compress
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: compress
spec:
  compress: {}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: metrics
  namespace: shop
  labels:
    example.org/static: "true"
  annotations:
    crossplane.io/composition-resource-name: metrics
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
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: policy-ingress
spec:
  podSelector: {}
  policyTypes: [Ingress]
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
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: alerts
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: alerts
    example.org/source: https://git.example.org/shop/alerts
spec:
  groups: []
---
apiVersion: traefik.io/v1alpha1
kind: TLSOption
metadata:
  name: tls
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: tls
    alwaysready.fn.crossplane.io/ready: "true"
spec:
  minVersion: VersionTLS13
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: budget
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: budget
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: shop}
status:
  conditions:
  - {type: DisruptionAllowed, status: "False", reason: InsufficientPods, lastTransitionTime: "2026-01-01T00:00:00Z"}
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
