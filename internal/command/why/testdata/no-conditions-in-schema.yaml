# why app/shop -n no-conditions-in-schema
# Its schema shows that it will never have a Ready condition.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: no-conditions-in-schema, uid: no-conditions-in-schema-shop}
spec:
  crossplane:
    compositionRef: {name: no-conditions-in-schema}
    compositionRevisionRef: {name: no-conditions-in-schema-1}
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Phased, name: cache}
status:
  conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'False', reason: Creating, message: 'Unready resources: cache'}]
---
apiVersion: example.org/v1
kind: Phased
metadata: {name: cache, namespace: no-conditions-in-schema, uid: no-conditions-in-schema-cache, annotations: {crossplane.io/composition-resource-name: cache}}
status: {phase: Failed, token: spec-canary}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: no-conditions-in-schema-1, labels: {crossplane.io/composition-name: no-conditions-in-schema}}
spec:
  revision: 1
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {source: Inline, inline: {template: '{{ setResourceNameAnnotation .name }}'}}}
  - {step: auto-ready, functionRef: {name: function-auto-ready}}
  - {step: always-ready, functionRef: {name: function-always-ready}}
