# why app/shop -n deleting
# What is gone from an XR that is being deleted is not missing.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: deleting, uid: shop, deletionTimestamp: '2026-01-01T00:59:00Z', finalizers: [foregroundDeletion]}
spec:
  crossplane:
    compositionRef: {name: app}
    compositionRevisionRef: {name: app-2}
    resourceRefs:
    - {apiVersion: s3.example.org/v1, kind: Bucket, name: logs}
    - {apiVersion: v1, kind: ConfigMap, name: gone}
status:
  conditions:
  - {type: Synced, status: 'True'}
  - {type: Ready, status: 'False', reason: Deleting}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: app-2, labels: {crossplane.io/composition-name: app}, creationTimestamp: '2026-01-01T00:10:00Z'}
spec:
  revision: 2
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {source: Inline, inline: {template: '{{ setResourceNameAnnotation .name }}'}}}
  - {step: auto-ready, functionRef: {name: function-auto-ready}}
  - {step: always-ready, functionRef: {name: function-always-ready}}
---
apiVersion: s3.example.org/v1
kind: Bucket
metadata: {name: logs, namespace: deleting, uid: logs, annotations: {crossplane.io/composition-resource-name: logs}, deletionTimestamp: '2026-01-01T00:59:00Z', finalizers: [finalizer.managedresource.crossplane.io]}
spec: {forProvider: {password: spec-canary}}
