# why app/shop -n overridden-by-both
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: overridden-by-both, uid: overridden-by-both-0}
spec:
  crossplane:
    compositionRef: {name: overridden-by-both}
    compositionRevisionRef: {name: overridden-by-both-5769522}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: v1, kind: Secret, name: token}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:20Z', reason: Available, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: v1
data: {other: c2VjcmV0LWNhbmFyeQ==}
kind: Secret
metadata:
  annotations: {crossplane.io/composition-resource-name: token}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: token
  namespace: overridden-by-both
  ownerReferences:
  - {controller: true, uid: overridden-by-both-0}
  uid: overridden-by-both-1
type: Opaque
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: overridden-by-both}
  name: overridden-by-both-5769522
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - base:
          apiVersion: v1
          kind: Secret
          metadata: {name: token}
          stringData: {other: secret-canary}
        name: token
        readinessChecks:
        - {fieldPath: data.token, type: NonEmpty}
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: overridden-by-both}, involvedObject: {uid: overridden-by-both-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: overridden-by-both-5769522', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: overridden-by-both}, involvedObject: {uid: overridden-by-both-0}, type: Normal, reason: ComposeResources, message: Composed resource "token" is not yet ready, lastTimestamp: '2026-12-26T09:32:19Z'}
