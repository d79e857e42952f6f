apiVersion: v1
kind: Secret
metadata:
  name: grafana-credentials
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: credentials
type: Opaque
---
apiVersion: grafana.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: grafana
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: provider-config
spec:
  credentials:
    source: Secret
    secretRef: {name: grafana-credentials, namespace: shop, key: credentials}
---
apiVersion: oss.grafana.m.crossplane.io/v1alpha1
kind: Folder
metadata:
  name: folder
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: folder
spec:
  providerConfigRef: {kind: ProviderConfig, name: grafana}
  forProvider: {title: Shop}
status:
  conditions:
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
