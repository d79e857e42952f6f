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
