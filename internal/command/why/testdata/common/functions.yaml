# The functions that every case has installed.
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  labels: {pkg.crossplane.io/package: function-always-ready}
spec: {desiredState: Active, image: 'registry.example.org/functions/function-always-ready:v0.1.0'}
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  labels: {pkg.crossplane.io/package: function-always-ready-down}
spec: {desiredState: Active, image: 'registry.example.org/functions/function-always-ready:v0.1.0'}
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  labels: {pkg.crossplane.io/package: function-auto-ready}
spec: {desiredState: Active, image: 'registry.example.org/functions/function-auto-ready:v0.7.0'}
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  labels: {pkg.crossplane.io/package: function-auto-ready-old}
spec: {desiredState: Active, image: 'registry.example.org/functions/function-auto-ready:v0.5.2'}
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  labels: {pkg.crossplane.io/package: function-go-templating}
spec: {desiredState: Active, image: 'registry.example.org/functions/function-go-templating:v0.13.3'}
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  labels: {pkg.crossplane.io/package: function-patch-and-transform}
spec: {desiredState: Active, image: 'registry.example.org/functions/function-patch-and-transform:v0.10.8'}
---
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  labels: {pkg.crossplane.io/package: function-sequencer}
spec: {desiredState: Active, image: 'registry.example.org/functions/function-sequencer:v0.6.0'}
