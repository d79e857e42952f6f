# why app/shop -n failed-job
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: failed-job, uid: failed-job-0}
spec:
  crossplane:
    compositionRef: {name: failed-job}
    compositionRevisionRef: {name: failed-job-9b2a912}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: batch/v1, kind: Job, name: migrate}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:17Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:17Z', message: 'Unready resources: migrate', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:17Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations: {crossplane.io/composition-resource-name: migrate}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: migrate
  namespace: failed-job
  ownerReferences:
  - {controller: true, uid: failed-job-0}
  uid: failed-job-1
spec:
  suspend: false
  template:
    spec:
      containers:
      - {image: 'web:spec-canary'}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: Job was active longer than specified deadline, reason: DeadlineExceeded, status: 'True', type: FailureTarget}
  - {lastTransitionTime: '2026-12-26T09:32:20Z', message: Job was active longer than specified deadline, reason: DeadlineExceeded, status: 'True', type: Failed}
  failed: 1
  ready: 0
  startTime: '2026-12-26T09:32:17Z'
  terminating: 0
  uncountedTerminatedPods: {}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: failed-job}
  name: failed-job-9b2a912
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: batch/v1
          kind: Job
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: migrate}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: failed-job}, involvedObject: {uid: failed-job-1}, type: Warning, reason: DeadlineExceeded, message: Job was active longer than specified deadline, lastTimestamp: '2026-12-26T09:32:20Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: failed-job}, involvedObject: {uid: failed-job-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: failed-job-9b2a912', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: failed-job}, involvedObject: {uid: failed-job-0}, type: Normal, reason: ComposeResources, message: Composed resource "migrate" is not yet ready, lastTimestamp: '2026-12-26T09:33:25Z'}
