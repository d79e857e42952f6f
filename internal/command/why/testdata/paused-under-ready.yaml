# why app/shop -n paused-under-ready
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: paused-under-ready, uid: paused-under-ready-0}
spec:
  crossplane:
    compositionRef: {name: paused-under-ready}
    compositionRevisionRef: {name: paused-under-ready-fc2116a}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, name: api}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: Available, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations: {crossplane.io/composition-resource-name: api, crossplane.io/paused: 'true'}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: api
  namespace: paused-under-ready
  ownerReferences:
  - {controller: true, uid: paused-under-ready-0}
  uid: paused-under-ready-1
spec:
  forProvider:
    payload: {body: spec-canary}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:17Z', reason: Available, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:45Z', reason: ReconcilePaused, status: 'False', type: Synced}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations: {crossplane.io/composition-resource-name: role}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: role
  namespace: paused-under-ready
  ownerReferences:
  - {controller: true, uid: paused-under-ready-0}
  uid: paused-under-ready-2
rules: null
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: paused-under-ready}
  name: paused-under-ready-fc2116a
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: http.m.crossplane.io/v1alpha2
          kind: Request
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: api}
          ---
          apiVersion: rbac.authorization.k8s.io/v1
          kind: Role
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: role}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: paused-under-ready}, involvedObject: {uid: paused-under-ready-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: paused-under-ready-fc2116a', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: paused-under-ready}, involvedObject: {uid: paused-under-ready-0}, type: Normal, reason: ComposeResources, message: Composed resource "role" is not yet ready, lastTimestamp: '2026-12-26T09:32:19Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: paused-under-ready}, involvedObject: {uid: paused-under-ready-0}, type: Normal, reason: ComposeResources, message: Composed resource "api" is not yet ready, lastTimestamp: '2026-12-26T09:32:19Z'}
