# why app/shop -n later-template
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:18Z', name: shop, namespace: later-template, uid: later-template-0}
spec:
  crossplane:
    compositionRef: {name: later-template}
    compositionRevisionRef: {name: later-template-0439f72}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Plain, name: plain}
    - {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, name: api}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:20Z', message: 'Unready resources: api, plain', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: example.org/v1
kind: Plain
metadata:
  annotations: {crossplane.io/composition-resource-name: plain}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: plain
  namespace: later-template
  ownerReferences:
  - {controller: true, uid: later-template-0}
  uid: later-template-1
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations: {crossplane.io/composition-resource-name: api}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: api
  namespace: later-template
  ownerReferences:
  - {controller: true, uid: later-template-0}
  uid: later-template-2
spec:
  forProvider:
    payload: {body: spec-canary}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: Available, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: ReconcileSuccess, status: 'True', type: Synced}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations: {crossplane.io/composition-resource-name: role}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: role
  namespace: later-template
  ownerReferences:
  - {controller: true, uid: later-template-0}
  uid: later-template-3
rules: null
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: later-template}
  name: later-template-0439f72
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
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: example.org/v1
          kind: Plain
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: plain}
          ---
          apiVersion: http.m.crossplane.io/v1alpha2
          kind: Request
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: api}
      kind: GoTemplate
      source: Inline
    step: more
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: later-template}, involvedObject: {uid: later-template-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: later-template-0439f72', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: later-template}, involvedObject: {uid: later-template-0}, type: Normal, reason: ComposeResources, message: Composed resource "api" is not yet ready, lastTimestamp: '2026-12-26T09:33:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: later-template}, involvedObject: {uid: later-template-0}, type: Normal, reason: ComposeResources, message: Composed resource "role" is not yet ready, lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: later-template}, involvedObject: {uid: later-template-0}, type: Normal, reason: ComposeResources, message: Composed resource "plain" is not yet ready, lastTimestamp: '2026-12-26T09:33:18Z'}
