apiVersion: example.org/v1
kind: Dashboards
metadata:
  name: shop
  namespace: shop
spec: {}
