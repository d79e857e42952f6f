# why app/shop -n provider-error
# why app/shop -n provider-error -o json
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: provider-error, uid: provider-error-0}
spec:
  crossplane:
    compositionRef: {name: provider-error}
    compositionRevisionRef: {name: provider-error-7cc7f71}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, name: api}
    - {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, name: healthy}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:20Z', message: 'Unready resources: api', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations: {crossplane.io/composition-resource-name: api}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: api
  namespace: provider-error
  ownerReferences:
  - {controller: true, uid: provider-error-0}
  uid: provider-error-1
spec:
  forProvider:
    payload: {body: spec-canary}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:47Z', message: 'create failed: something went wrong: Post "http://127.0.0.1:8501/denied": dial tcp 127.0.0.1:8501:
      connect: connection refused', reason: ReconcileError, status: 'False', type: Synced}
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations: {crossplane.io/composition-resource-name: healthy}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: healthy
  namespace: provider-error
  ownerReferences:
  - {controller: true, uid: provider-error-0}
  uid: provider-error-2
spec:
  forProvider:
    payload: {body: spec-canary}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:17Z', reason: Available, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:17Z', reason: ReconcileSuccess, status: 'True', type: Synced}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations: {crossplane.io/composition-resource-name: role}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: role
  namespace: provider-error
  ownerReferences:
  - {controller: true, uid: provider-error-0}
  uid: provider-error-3
rules: null
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: provider-error}
  name: provider-error-7cc7f71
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
          apiVersion: http.m.crossplane.io/v1alpha2
          kind: Request
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: healthy}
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
{apiVersion: v1, kind: Event, metadata: {namespace: provider-error}, involvedObject: {uid: provider-error-1}, type: Warning, reason: CannotCreateExternalResource, message: 'something went wrong: Post "http://127.0.0.1:8501/denied": dial tcp 127.0.0.1:8501: connect: connection refused', lastTimestamp: '2026-12-26T09:33:19Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: provider-error}, involvedObject: {uid: provider-error-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: provider-error-7cc7f71', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: provider-error}, involvedObject: {uid: provider-error-0}, type: Normal, reason: ComposeResources, message: Composed resource "healthy" is not yet ready, lastTimestamp: '2026-12-26T09:32:19Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: provider-error}, involvedObject: {uid: provider-error-0}, type: Normal, reason: ComposeResources, message: Composed resource "role" is not yet ready, lastTimestamp: '2026-12-26T09:32:19Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: provider-error}, involvedObject: {uid: provider-error-0}, type: Normal, reason: ComposeResources, message: Composed resource "api" is not yet ready, lastTimestamp: '2026-12-26T09:33:19Z'}
