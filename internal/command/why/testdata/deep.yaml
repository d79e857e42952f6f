# why legacy/shop -n deep
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: Legacy
metadata: {creationTimestamp: '2026-12-26T09:32:18Z', name: shop, namespace: deep, uid: deep-0}
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: outer}
  compositionRevisionRef: {name: outer-739b908}
  resourceRef: {apiVersion: example.org/v1, kind: XLegacy, name: shop-8sspw}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:18Z', message: Claim is waiting for composite resource to become Ready, reason: Waiting, status: 'False', type: Ready}
---
apiVersion: example.org/v1
kind: XLegacy
metadata: {creationTimestamp: '2026-12-26T09:32:18Z', name: shop-8sspw, uid: deep-1}
spec:
  claimRef: {apiVersion: example.org/v1, kind: Legacy, name: shop, namespace: deep}
  compositionRef: {name: outer}
  compositionRevisionRef: {name: outer-739b908}
  compositionUpdatePolicy: Automatic
  resourceRefs:
  - {apiVersion: example.org/v1, kind: App, name: middle, namespace: deep}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:18Z', message: 'Unready resources: middle', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: example.org/v1
kind: App
metadata:
  annotations: {crossplane.io/composition-resource-name: middle}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: middle
  namespace: deep
  ownerReferences:
  - {controller: true, uid: deep-1}
  uid: deep-2
spec:
  crossplane:
    compositionRef: {name: middle}
    compositionRevisionRef: {name: middle-6a5c49c}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: example.org/v1, kind: App, name: inner}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:20Z', message: 'Unready resources: inner', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: example.org/v1
kind: App
metadata:
  annotations: {crossplane.io/composition-resource-name: inner}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: inner
  namespace: deep
  ownerReferences:
  - {controller: true, uid: deep-2}
  uid: deep-3
spec:
  crossplane:
    compositionRef: {name: inner}
    compositionRevisionRef: {name: inner-8638822}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, name: api}
    - {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, name: no-config}
    - {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, name: paused}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: 'Unready resources: api, no-config, and paused', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations: {crossplane.io/composition-resource-name: api}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: api
  namespace: deep
  ownerReferences:
  - {controller: true, uid: deep-3}
  uid: deep-4
spec:
  forProvider:
    payload: {body: spec-canary}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:48Z', message: 'create failed: something went wrong: failed to update status: Operation cannot be fulfilled on
      requests.http.m.crossplane.io "api": the object has been modified; please apply your changes to the latest version and try again', reason: ReconcileError,
    status: 'False', type: Synced}
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations: {crossplane.io/composition-resource-name: no-config}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: no-config
  namespace: deep
  ownerReferences:
  - {controller: true, uid: deep-3}
  uid: deep-5
spec:
  forProvider:
    payload: {body: spec-canary}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:18Z', message: 'connect failed: cannot get ClusterProviderConfig: ClusterProviderConfig.http.m.crossplane.io
      "absent" not found', reason: ReconcileError, status: 'False', type: Synced}
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations: {crossplane.io/composition-resource-name: paused, crossplane.io/paused: 'true'}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: paused
  namespace: deep
  ownerReferences:
  - {controller: true, uid: deep-3}
  uid: deep-6
spec:
  forProvider:
    payload: {body: spec-canary}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: ReconcilePaused, status: 'False', type: Synced}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations: {crossplane.io/composition-resource-name: role}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: role
  namespace: deep
  ownerReferences:
  - {controller: true, uid: deep-2}
  uid: deep-7
rules: null
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: inner}
  name: inner-8638822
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
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: no-config}
          ---
          apiVersion: http.m.crossplane.io/v1alpha2
          kind: Request
          metadata:
            annotations: {crossplane.io/paused: 'true', gotemplating.fn.crossplane.io/composition-resource-name: paused}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: middle}
  name: middle-6a5c49c
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: example.org/v1
          kind: App
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: inner}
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
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: outer}
  name: outer-739b908
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XLegacy}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: example.org/v1
          kind: App
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: middle}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: deep}, involvedObject: {uid: deep-4}, type: Warning, reason: CannotCreateExternalResource, message: 'something went wrong: Post "http://127.0.0.1:8501/denied": dial tcp 127.0.0.1:8501: connect: connection refused', lastTimestamp: '2026-12-26T09:32:32Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: deep}, involvedObject: {uid: deep-3}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: inner-8638822', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: deep}, involvedObject: {uid: deep-3}, type: Normal, reason: ComposeResources, message: Composed resource "paused" is not yet ready, lastTimestamp: '2026-12-26T09:32:48Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: deep}, involvedObject: {uid: deep-3}, type: Normal, reason: ComposeResources, message: Composed resource "api" is not yet ready, lastTimestamp: '2026-12-26T09:32:48Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: deep}, involvedObject: {uid: deep-3}, type: Normal, reason: ComposeResources, message: Composed resource "no-config" is not yet ready, lastTimestamp: '2026-12-26T09:32:48Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: deep}, involvedObject: {uid: deep-2}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: middle-6a5c49c', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: deep}, involvedObject: {uid: deep-2}, type: Normal, reason: ComposeResources, message: Composed resource "inner" is not yet ready, lastTimestamp: '2026-12-26T09:33:25Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: deep}, involvedObject: {uid: deep-2}, type: Normal, reason: ComposeResources, message: Composed resource "role" is not yet ready, lastTimestamp: '2026-12-26T09:32:19Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: deep}, involvedObject: {uid: deep-5}, type: Warning, reason: CannotConnectToProvider, message: 'cannot get ClusterProviderConfig: ClusterProviderConfig.http.m.crossplane.io "absent" not found', lastTimestamp: '2026-12-26T09:33:20Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: deep}, involvedObject: {uid: deep-0}, type: Normal, reason: BindCompositeResource, message: Successfully bound composite resource, lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: deep}, involvedObject: {uid: deep-0}, type: Normal, reason: BindCompositeResource, message: Composite resource is not yet ready, lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: deep-1}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: outer-739b908', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: deep-1}, type: Normal, reason: ComposeResources, message: Composed resource "middle" is not yet ready, lastTimestamp: '2026-12-26T09:33:15Z'}
