# why app/shop -n no-service-account
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: no-service-account, uid: no-service-account-0}
spec:
  crossplane:
    compositionRef: {name: no-service-account}
    compositionRevisionRef: {name: no-service-account-99ecbbb}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: apps/v1, kind: Deployment, name: web}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: 'Unready resources: web', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations: {crossplane.io/composition-resource-name: web}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: web
  namespace: no-service-account
  ownerReferences:
  - {controller: true, uid: no-service-account-0}
  uid: no-service-account-1
spec:
  replicas: 1
  template:
    spec:
      containers:
      - {image: 'web:spec-canary'}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:17Z', message: Created new replica set "web-77959c484b", reason: NewReplicaSetCreated, status: 'True', type: Progressing}
  - {lastTransitionTime: '2026-12-26T09:32:17Z', message: Deployment does not have minimum availability., reason: MinimumReplicasUnavailable, status: 'False',
    type: Available}
  - {lastTransitionTime: '2026-12-26T09:32:17Z', message: 'pods "web-77959c484b-" is forbidden: error looking up service account no-service-account/absent:
      serviceaccount "absent" not found', reason: FailedCreate, status: 'True', type: ReplicaFailure}
  observedGeneration: 1
  unavailableReplicas: 1
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: no-service-account}
  name: no-service-account-99ecbbb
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
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: no-service-account}, involvedObject: {uid: no-service-account-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: no-service-account-99ecbbb', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: no-service-account}, involvedObject: {uid: no-service-account-0}, type: Normal, reason: ComposeResources, message: Composed resource "web" is not yet ready, lastTimestamp: '2026-12-26T09:33:25Z'}
