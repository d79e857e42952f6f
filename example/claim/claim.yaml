apiVersion: example.org/v1
kind: Tenant
metadata:
  name: shop
  namespace: default
spec:
  region: eu-west-1
