apiVersion: helm.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: shop-x7k2p
  annotations:
    crossplane.io/composition-resource-name: provider-config
spec:
  credentials: {source: InjectedIdentity}
---
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: shop-x7k2p
  annotations:
    crossplane.io/composition-resource-name: environment
data:
  region: eu-west-1
