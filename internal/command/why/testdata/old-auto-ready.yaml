# why app/shop -n old-auto-ready
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:18Z', name: shop, namespace: old-auto-ready, uid: old-auto-ready-0}
spec:
  crossplane:
    compositionRef: {name: old-auto-ready}
    compositionRevisionRef: {name: old-auto-ready-31beadb}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: apps/v1, kind: Deployment, name: web}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:20Z', message: 'Unready resources: web', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations: {crossplane.io/composition-resource-name: web}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: web
  namespace: old-auto-ready
  ownerReferences:
  - {controller: true, uid: old-auto-ready-0}
  uid: old-auto-ready-1
spec:
  replicas: 0
  template:
    spec:
      containers:
      - {image: 'web:spec-canary'}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:18Z', message: Deployment has minimum availability., reason: MinimumReplicasAvailable, status: 'True', type: Available}
  - {lastTransitionTime: '2026-12-26T09:32:18Z', message: ReplicaSet "web-7976b48ddb" has successfully progressed., reason: NewReplicaSetAvailable, status: 'True',
    type: Progressing}
  observedGeneration: 1
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations: {crossplane.io/composition-resource-name: role}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: role
  namespace: old-auto-ready
  ownerReferences:
  - {controller: true, uid: old-auto-ready-0}
  uid: old-auto-ready-2
rules: null
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: old-auto-ready}
  name: old-auto-ready-31beadb
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: web}
          ---
          apiVersion: rbac.authorization.k8s.io/v1
          kind: Role
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: role}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready-old}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: old-auto-ready}, involvedObject: {uid: old-auto-ready-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: old-auto-ready-31beadb', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: old-auto-ready}, involvedObject: {uid: old-auto-ready-0}, type: Normal, reason: ComposeResources, message: Composed resource "web" is not yet ready, lastTimestamp: '2026-12-26T09:33:22Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: old-auto-ready}, involvedObject: {uid: old-auto-ready-0}, type: Normal, reason: ComposeResources, message: Composed resource "role" is not yet ready, lastTimestamp: '2026-12-26T09:32:19Z'}
