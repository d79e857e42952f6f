apiVersion: example.org/v1
kind: Platform
metadata:
  name: production
spec: {}
