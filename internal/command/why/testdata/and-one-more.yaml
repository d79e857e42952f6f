# why app/shop -n and-one-more
# The count proves nothing about the Deployment, which has no Pods.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: and-one-more, uid: and-one-more-shop}
spec:
  crossplane:
    compositionRef: {name: and-one-more}
    compositionRevisionRef: {name: and-one-more-1}
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Plain, name: a}
    - {apiVersion: example.org/v1, kind: Plain, name: b}
    - {apiVersion: example.org/v1, kind: Plain, name: c}
    - {apiVersion: example.org/v1, kind: Plain, name: d}
    - {apiVersion: apps/v1, kind: Deployment, name: web}
status:
  conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'False', reason: Creating, message: 'Unready resources: a, b, c, and 1 more'}]
---
apiVersion: example.org/v1
kind: Plain
metadata: {name: a, namespace: and-one-more, uid: and-one-more-a, annotations: {crossplane.io/composition-resource-name: a}}
---
apiVersion: example.org/v1
kind: Plain
metadata: {name: b, namespace: and-one-more, uid: and-one-more-b, annotations: {crossplane.io/composition-resource-name: b}}
---
apiVersion: example.org/v1
kind: Plain
metadata: {name: c, namespace: and-one-more, uid: and-one-more-c, annotations: {crossplane.io/composition-resource-name: c}}
---
apiVersion: example.org/v1
kind: Plain
metadata: {name: d, namespace: and-one-more, uid: and-one-more-d, annotations: {crossplane.io/composition-resource-name: d}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: and-one-more, uid: and-one-more-web, annotations: {crossplane.io/composition-resource-name: web}}
status: {unavailableReplicas: 1}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: and-one-more-1, labels: {crossplane.io/composition-name: and-one-more}}
spec:
  revision: 1
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {source: Inline, inline: {template: '{{ setResourceNameAnnotation .name }}'}}}
  - {step: auto-ready, functionRef: {name: function-auto-ready}}
  - {step: always-ready, functionRef: {name: function-always-ready}}
