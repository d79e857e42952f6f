apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-always-ready
  annotations:
    # No package is published. Run it on this machine first:
    # go run . --insecure --address 127.0.0.1:9443 --metrics-address=
    render.crossplane.io/runtime: Development
    render.crossplane.io/runtime-development-target: 127.0.0.1:9443
spec:
  package: registry.example.org/your-build/function-always-ready:v0.0.0
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-go-templating
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.13.3
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-auto-ready
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.7.0
