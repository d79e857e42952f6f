# why app/shop -n rejected
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:18Z', name: shop, namespace: rejected, uid: rejected-0}
spec:
  crossplane:
    compositionRef: {name: rejected}
    compositionRevisionRef: {name: rejected-1c636a5}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
    - {apiVersion: standin.m.crossplane.io/v1, kind: ProviderConfig, name: config}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: 'Unsynced resources: config', reason: ReconcileError, status: 'False', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:20Z', message: 'Unready resources: config', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations: {crossplane.io/composition-resource-name: role}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: role
  namespace: rejected
  ownerReferences:
  - {controller: true, uid: rejected-0}
  uid: rejected-1
rules: null
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: rejected}
  name: rejected-1c636a5
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: standin.m.crossplane.io/v1
          kind: ProviderConfig
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: config}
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
{apiVersion: v1, kind: Event, metadata: {namespace: rejected}, involvedObject: {uid: rejected-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: rejected-1c636a5', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: rejected}, involvedObject: {uid: rejected-0}, type: Warning, reason: ComposeResources, message: 'cannot apply composed resource "config": ProviderConfig.standin.m.crossplane.io "config" is invalid: spec.source: Unsupported value: "Nowhere": supported values: "Secret"', lastTimestamp: '2026-12-26T09:33:15Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: rejected}, involvedObject: {uid: rejected-0}, type: Normal, reason: ComposeResources, message: Composed resource "role" is not yet ready, lastTimestamp: '2026-12-26T09:32:19Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: rejected}, involvedObject: {uid: rejected-0}, type: Normal, reason: ComposeResources, message: Composed resource "config" is not yet valid, lastTimestamp: '2026-12-26T09:33:15Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: rejected}, involvedObject: {uid: rejected-0}, type: Normal, reason: ComposeResources, message: Composed resource "config" is not yet ready, lastTimestamp: '2026-12-26T09:33:15Z'}
