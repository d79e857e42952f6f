# why legacy/shop -n v1-claim
# Recorded on Crossplane 1.20.11, and trimmed.
apiVersion: example.org/v1
kind: Legacy
metadata: {creationTimestamp: '2026-12-26T09:32:12Z', name: shop, namespace: v1-claim, uid: v1-claim-0}
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: v1-claim}
  compositionRevisionRef: {name: v1-claim-2e67fed}
  resourceRef: {apiVersion: example.org/v1, kind: XLegacy, name: shop-7qbbc}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:12Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:12Z', message: Claim is waiting for composite resource to become Ready, reason: Waiting, status: 'False', type: Ready}
---
apiVersion: example.org/v1
kind: XLegacy
metadata: {creationTimestamp: '2026-12-26T09:32:12Z', name: shop-7qbbc, uid: v1-claim-1}
spec:
  claimRef: {apiVersion: example.org/v1, kind: Legacy, name: shop, namespace: v1-claim}
  compositionRef: {name: v1-claim}
  compositionRevisionRef: {name: v1-claim-2e67fed}
  compositionUpdatePolicy: Automatic
  resourceRefs:
  - {apiVersion: example.org/v1, kind: ClusterFlag, name: claim-flag}
  - {apiVersion: http.crossplane.io/v1alpha1, kind: ProviderConfig, name: claim-config}
  - {apiVersion: http.crossplane.io/v1alpha2, kind: Request, name: claim-api}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:13Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:13Z', message: 'Unready resources: api, flag', reason: Creating, status: 'False', type: Ready}
---
apiVersion: example.org/v1
kind: ClusterFlag
metadata:
  annotations: {crossplane.io/composition-resource-name: flag}
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: claim-flag
  ownerReferences:
  - {controller: true, uid: v1-claim-1}
  uid: v1-claim-2
---
apiVersion: http.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations: {crossplane.io/composition-resource-name: config}
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: claim-config
  ownerReferences:
  - {controller: true, uid: v1-claim-1}
  uid: v1-claim-3
spec:
  credentials: {source: None}
status: {}
---
apiVersion: http.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations: {crossplane.io/composition-resource-name: api}
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: claim-api
  ownerReferences:
  - {controller: true, uid: v1-claim-1}
  uid: v1-claim-4
spec:
  forProvider:
    payload: {body: spec-canary}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:13Z', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:18Z', message: 'create failed: something went wrong: Post "http://127.0.0.1:8501/ok": dial tcp 127.0.0.1:8501:
      connect: connection refused', reason: ReconcileError, status: 'False', type: Synced}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: v1-claim}
  name: v1-claim-2e67fed
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XLegacy}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: http.crossplane.io/v1alpha2
          kind: Request
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: api}
          ---
          apiVersion: example.org/v1
          kind: ClusterFlag
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: flag}
          ---
          apiVersion: http.crossplane.io/v1alpha1
          kind: ProviderConfig
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: config}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-claim-4}, type: Warning, reason: CannotCreateExternalResource, message: 'something went wrong: Post "http://127.0.0.1:8501/ok": dial tcp 127.0.0.1:8501: connect: connection refused', lastTimestamp: '2026-12-26T09:36:15Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-claim-1}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: v1-claim-2e67fed', lastTimestamp: '2026-12-26T09:32:12Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-claim-1}, type: Normal, reason: ComposeResources, message: Composed resource "flag" is not yet ready, lastTimestamp: '2026-12-26T09:32:26Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-claim-1}, type: Normal, reason: ComposeResources, message: Composed resource "config" is not yet ready, lastTimestamp: '2026-12-26T09:32:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-claim-1}, type: Normal, reason: ComposeResources, message: Composed resource "api" is not yet ready, lastTimestamp: '2026-12-26T09:32:26Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-claim-1}, type: Normal, reason: NotMarkedReady, message: 'Pipeline step "always-ready": No Ready condition, and not marked ready: "flag": it has no status, but may just be new. If its kind never has one (the why command can tell), it needs a rule. Add to resources: {apiVersion: "example.org", kind: "ClusterFlag"} and set autoDetect: KnownKinds.', lastTimestamp: '2026-12-26T09:32:26Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: v1-claim}, involvedObject: {uid: v1-claim-0}, type: Normal, reason: BindCompositeResource, message: Successfully bound composite resource, lastTimestamp: '2026-12-26T09:32:12Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: v1-claim}, involvedObject: {uid: v1-claim-0}, type: Normal, reason: BindCompositeResource, message: Composite resource is not yet ready, lastTimestamp: '2026-12-26T09:32:14Z'}
