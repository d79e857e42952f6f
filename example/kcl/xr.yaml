apiVersion: example.org/v1
kind: Identity
metadata:
  name: shop
  namespace: shop
spec: {}
