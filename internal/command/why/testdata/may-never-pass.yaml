# why app/shop -n may-never-pass
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:18Z', name: shop, namespace: may-never-pass, uid: may-never-pass-0}
spec:
  crossplane:
    compositionRef: {name: may-never-pass}
    compositionRevisionRef: {name: may-never-pass-0266bf1}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: apps/v1, kind: Deployment, name: web}
    - {apiVersion: batch/v1, kind: CronJob, name: report}
    - {apiVersion: networking.k8s.io/v1, kind: Ingress, name: ingress}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: 'Unready resources: ingress, report, and web', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations: {crossplane.io/composition-resource-name: web}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: web
  namespace: may-never-pass
  ownerReferences:
  - {controller: true, uid: may-never-pass-0}
  uid: may-never-pass-1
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
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations: {crossplane.io/composition-resource-name: report}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: report
  namespace: may-never-pass
  ownerReferences:
  - {controller: true, uid: may-never-pass-0}
  uid: may-never-pass-2
spec:
  suspend: false
  template:
    spec:
      containers:
      - {image: 'web:spec-canary'}
status: {}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  annotations: {crossplane.io/composition-resource-name: ingress}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: ingress
  namespace: may-never-pass
  ownerReferences:
  - {controller: true, uid: may-never-pass-0}
  uid: may-never-pass-3
spec:
  defaultBackend:
    service:
      name: web
      port: {number: 80}
status:
  loadBalancer: {}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: may-never-pass}
  name: may-never-pass-0266bf1
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: networking.k8s.io/v1
          kind: Ingress
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: ingress}
          ---
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: web}
          ---
          apiVersion: batch/v1
          kind: CronJob
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: report}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: may-never-pass}, involvedObject: {uid: may-never-pass-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: may-never-pass-0266bf1', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: may-never-pass}, involvedObject: {uid: may-never-pass-0}, type: Normal, reason: ComposeResources, message: Composed resource "web" is not yet ready, lastTimestamp: '2026-12-26T09:33:15Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: may-never-pass}, involvedObject: {uid: may-never-pass-0}, type: Normal, reason: ComposeResources, message: Composed resource "report" is not yet ready, lastTimestamp: '2026-12-26T09:33:15Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: may-never-pass}, involvedObject: {uid: may-never-pass-0}, type: Normal, reason: ComposeResources, message: Composed resource "ingress" is not yet ready, lastTimestamp: '2026-12-26T09:33:15Z'}
