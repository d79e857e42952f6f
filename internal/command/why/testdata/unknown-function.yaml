# why app/shop -n unknown-function
# Crossplane shows that the unknown function does not mark it, and the newest revision has no rule either.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: unknown-function, uid: unknown-function-shop}
spec:
  crossplane:
    compositionRef: {name: unknown-function}
    compositionRevisionRef: {name: unknown-function-1}
    compositionUpdatePolicy: Manual
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Plain, name: plain}
status:
  conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'False', reason: Creating, message: 'Unready resources: plain'}]
---
apiVersion: example.org/v1
kind: Plain
metadata: {name: plain, namespace: unknown-function, uid: unknown-function-plain, annotations: {crossplane.io/composition-resource-name: plain}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: unknown-function-1, labels: {crossplane.io/composition-name: unknown-function}}
spec:
  revision: 1
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: custom, functionRef: {name: function-of-our-own}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: unknown-function-2, labels: {crossplane.io/composition-name: unknown-function}}
spec:
  revision: 2
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: custom, functionRef: {name: function-of-our-own}}
  - {step: always-ready, functionRef: {name: function-always-ready}}
