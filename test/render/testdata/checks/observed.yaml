---
apiVersion: example.org/v1
kind: Widget
metadata:
  name: failing
  namespace: shop
  annotations: {crossplane.io/composition-resource-name: failing}
status: {size: 2}
---
apiVersion: example.org/v1
kind: Widget
metadata:
  name: passing
  namespace: shop
  annotations: {crossplane.io/composition-resource-name: passing}
status: {size: 3, address: here}
