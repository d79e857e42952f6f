# why app/shop -n newer-rules
# What is pasted must keep the rule of the newest revision.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: newer-rules, uid: newer-rules-shop}
spec:
  crossplane:
    compositionRef: {name: newer-rules}
    compositionRevisionRef: {name: newer-rules-1}
    compositionUpdatePolicy: Manual
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Plain, name: plain}
status:
  conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'False', reason: Creating, message: 'Unready resources: plain'}]
---
apiVersion: example.org/v1
kind: Plain
metadata: {name: plain, namespace: newer-rules, uid: newer-rules-plain, annotations: {crossplane.io/composition-resource-name: plain}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: newer-rules-1, labels: {crossplane.io/composition-name: newer-rules}}
spec:
  revision: 1
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {source: Inline, inline: {template: '{{ setResourceNameAnnotation .name }}'}}}
  - {step: auto-ready, functionRef: {name: function-auto-ready}}
  - {step: always-ready, functionRef: {name: function-always-ready}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: newer-rules-2, labels: {crossplane.io/composition-name: newer-rules}}
spec:
  revision: 2
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {source: Inline, inline: {template: '{{ setResourceNameAnnotation .name }}'}}}
  - {step: auto-ready, functionRef: {name: function-auto-ready}}
  - {step: always-ready, functionRef: {name: function-always-ready}, input: {apiVersion: alwaysready.fn.crossplane.io/v1beta1, kind: Input, autoDetect: KnownKinds, resources: [{name: newer}]}}
