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
  annotations:
    # Remove these two to have Docker run it.
    render.crossplane.io/runtime: Development
    render.crossplane.io/runtime-development-target: 127.0.0.1:9444
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.13.3
