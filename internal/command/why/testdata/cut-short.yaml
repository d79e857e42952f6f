# why app/shop -n cut-short
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:18Z', name: shop, namespace: cut-short, uid: cut-short-0}
spec:
  crossplane:
    compositionRef: {name: cut-short}
    compositionRevisionRef: {name: cut-short-5006c15}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: apps/v1, kind: Deployment, name: web}
    - {apiVersion: standin.m.crossplane.io/v1, kind: Bucket, name: a}
    - {apiVersion: standin.m.crossplane.io/v1, kind: Bucket, name: b}
    - {apiVersion: standin.m.crossplane.io/v1, kind: Bucket, name: c}
    - {apiVersion: v1, kind: ConfigMap, name: held}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: 'Unready resources: a, b, c, and 2 more', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations: {crossplane.io/composition-resource-name: web}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: web
  namespace: cut-short
  ownerReferences:
  - {controller: true, uid: cut-short-0}
  uid: cut-short-1
spec:
  replicas: 1
  template:
    spec:
      containers:
      - {image: 'web:spec-canary'}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:18Z', message: Deployment does not have minimum availability., reason: MinimumReplicasUnavailable, status: 'False',
    type: Available}
  - {lastTransitionTime: '2026-12-26T09:32:18Z', message: ReplicaSet "web-7c5f89d5c4" is progressing., reason: ReplicaSetUpdated, status: 'True', type: Progressing}
  observedGeneration: 1
  replicas: 1
  unavailableReplicas: 1
  updatedReplicas: 1
---
apiVersion: standin.m.crossplane.io/v1
kind: Bucket
metadata:
  annotations: {crossplane.io/composition-resource-name: a}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: a
  namespace: cut-short
  ownerReferences:
  - {controller: true, uid: cut-short-0}
  uid: cut-short-2
spec:
  forProvider: {}
---
apiVersion: standin.m.crossplane.io/v1
kind: Bucket
metadata:
  annotations: {crossplane.io/composition-resource-name: b}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: b
  namespace: cut-short
  ownerReferences:
  - {controller: true, uid: cut-short-0}
  uid: cut-short-3
spec:
  forProvider: {}
---
apiVersion: standin.m.crossplane.io/v1
kind: Bucket
metadata:
  annotations: {crossplane.io/composition-resource-name: c}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: c
  namespace: cut-short
  ownerReferences:
  - {controller: true, uid: cut-short-0}
  uid: cut-short-4
spec:
  forProvider: {}
---
apiVersion: v1
data: {key: spec-canary}
kind: ConfigMap
metadata:
  annotations: {crossplane.io/composition-resource-name: held}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: held
  namespace: cut-short
  ownerReferences:
  - {controller: true, uid: cut-short-0}
  uid: cut-short-5
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: cut-short}
  name: cut-short-5006c15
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
          kind: Bucket
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: a}
          ---
          apiVersion: standin.m.crossplane.io/v1
          kind: Bucket
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: b}
          ---
          apiVersion: standin.m.crossplane.io/v1
          kind: Bucket
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: c}
          ---
          apiVersion: v1
          kind: ConfigMap
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: held, gotemplating.fn.crossplane.io/ready: "False"}
          ---
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: web}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: cut-short}, involvedObject: {uid: cut-short-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: cut-short-5006c15', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: cut-short}, involvedObject: {uid: cut-short-0}, type: Normal, reason: ComposeResources, message: Composed resource "b" is not yet ready, lastTimestamp: '2026-12-26T09:33:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: cut-short}, involvedObject: {uid: cut-short-0}, type: Normal, reason: ComposeResources, message: Composed resource "c" is not yet ready, lastTimestamp: '2026-12-26T09:33:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: cut-short}, involvedObject: {uid: cut-short-0}, type: Normal, reason: ComposeResources, message: Composed resource "held" is not yet ready, lastTimestamp: '2026-12-26T09:33:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: cut-short}, involvedObject: {uid: cut-short-0}, type: Normal, reason: ComposeResources, message: Composed resource "web" is not yet ready, lastTimestamp: '2026-12-26T09:33:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: cut-short}, involvedObject: {uid: cut-short-0}, type: Normal, reason: ComposeResources, message: Composed resource "a" is not yet ready, lastTimestamp: '2026-12-26T09:32:21Z'}
