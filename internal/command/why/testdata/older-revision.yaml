# why app/shop -n older-revision
# Crossplane may not read a kind, and its Warnings are from an older revision or an earlier failure.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: older-revision, uid: shop}
spec:
  crossplane:
    compositionRef: {name: app}
    compositionRevisionRef: {name: app-2}
    resourceRefs:
    - {apiVersion: s3.example.org/v1, kind: Bucket, name: logs}
status:
  conditions:
  - {type: Synced, status: 'False', reason: ReconcileError, message: 'Timeout: failed waiting for *unstructured.Unstructured Informer to sync', lastTransitionTime: '2026-01-01T00:12:00Z'}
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
{apiVersion: v1, kind: Event, metadata: {name: e1, namespace: older-revision}, involvedObject: {uid: shop}, type: Warning, reason: ComposeResources, message: 'Pipeline step "old": no such field', lastTimestamp: '2026-01-01T00:09:00Z'}
---
{apiVersion: v1, kind: Event, metadata: {name: e2, namespace: older-revision}, involvedObject: {uid: shop}, type: Warning, reason: ComposeResources, message: pipeline status unknown, lastTimestamp: '2026-01-01T00:11:00Z'}
