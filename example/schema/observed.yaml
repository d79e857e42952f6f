apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: reader
rules:
- {apiGroups: [""], resources: [configmaps], verbs: [get]}
---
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
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: certificate
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: certificate
spec:
  secretName: shop-tls
  dnsNames: [shop.example.org]
  issuerRef: {name: default}
status:
  conditions:
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
