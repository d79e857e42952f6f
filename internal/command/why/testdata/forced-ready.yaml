# why app/shop -n forced-ready
# A step has forced the XR's own flag.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: forced-ready, uid: forced-ready-shop}
spec:
  crossplane:
    compositionRef: {name: forced-ready}
    compositionRevisionRef: {name: forced-ready-1}
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Reporting, name: cache}
    - {apiVersion: apps/v1, kind: Deployment, name: web}
status:
  conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'True'}]
---
apiVersion: example.org/v1
kind: Reporting
metadata: {name: cache, namespace: forced-ready, uid: forced-ready-cache, annotations: {crossplane.io/composition-resource-name: cache}}
status: {conditions: [{type: Ready, status: 'False'}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: forced-ready, uid: forced-ready-web, annotations: {crossplane.io/composition-resource-name: web}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: forced-ready-1, labels: {crossplane.io/composition-name: forced-ready}}
spec:
  revision: 1
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {source: Inline, inline: {template: '{{ setResourceNameAnnotation .name }}'}}}
  - {step: auto-ready, functionRef: {name: function-auto-ready}}
  - {step: always-ready, functionRef: {name: function-always-ready}}
