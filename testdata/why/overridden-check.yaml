# why app/shop -n overridden-check
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: overridden-check, uid: overridden-check-0}
spec:
  crossplane:
    compositionRef: {name: overridden-check}
    compositionRevisionRef: {name: overridden-check-e3ac427}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: v1, kind: Secret, name: token}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:21Z', reason: Available, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: v1
data: {other: c2VjcmV0LWNhbmFyeQ==}
kind: Secret
metadata:
  annotations: {crossplane.io/composition-resource-name: token}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: token
  namespace: overridden-check
  ownerReferences:
  - {controller: true, uid: overridden-check-0}
  uid: overridden-check-1
type: Opaque
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: overridden-check}
  name: overridden-check-e3ac427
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
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: overridden-check}, involvedObject: {uid: overridden-check-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: overridden-check-e3ac427', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: overridden-check}, involvedObject: {uid: overridden-check-0}, type: Normal, reason: ComposeResources, message: Composed resource "token" is not yet ready, lastTimestamp: '2026-12-26T09:32:19Z'}
