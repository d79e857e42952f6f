# why app/shop -n later-patch
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: later-patch, uid: later-patch-0}
spec:
  crossplane:
    compositionRef: {name: later-patch}
    compositionRevisionRef: {name: later-patch-bc81d41}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: 'Unready resources: role', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations: {crossplane.io/composition-resource-name: role}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: role
  namespace: later-patch
  ownerReferences:
  - {controller: true, uid: later-patch-0}
  uid: later-patch-1
rules: null
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: later-patch}
  name: later-patch-bc81d41
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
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
  - functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: role
        patches:
        - {fromFieldPath: metadata.name, toFieldPath: metadata.labels.xr, type: FromCompositeFieldPath}
    step: patch
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: later-patch}, involvedObject: {uid: later-patch-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: later-patch-bc81d41', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: later-patch}, involvedObject: {uid: later-patch-0}, type: Normal, reason: ComposeResources, message: Composed resource "role" is not yet ready, lastTimestamp: '2026-12-26T09:33:22Z'}
