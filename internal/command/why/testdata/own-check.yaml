# why app/shop -n own-check
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: own-check, uid: own-check-0}
spec:
  crossplane:
    compositionRef: {name: own-check}
    compositionRevisionRef: {name: own-check-cbc6bf3}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Reporting, name: cache}
    - {apiVersion: example.org/v1, kind: Reporting, name: queue}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: 'Unready resources: cache, queue', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: example.org/v1
kind: Reporting
metadata:
  annotations: {crossplane.io/composition-resource-name: cache}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: cache
  namespace: own-check
  ownerReferences:
  - {controller: true, uid: own-check-0}
  uid: own-check-1
status: {phase: Starting}
---
apiVersion: example.org/v1
kind: Reporting
metadata:
  annotations: {crossplane.io/composition-resource-name: queue}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: queue
  namespace: own-check
  ownerReferences:
  - {controller: true, uid: own-check-0}
  uid: own-check-2
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: own-check}
  name: own-check-cbc6bf3
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - base:
          apiVersion: example.org/v1
          kind: Reporting
          metadata: {name: cache}
        name: cache
        readinessChecks:
        - {fieldPath: status.phase, matchString: Running, type: MatchString}
      - base:
          apiVersion: example.org/v1
          kind: Reporting
          metadata: {name: queue}
        name: queue
        readinessChecks:
        - matchCondition: {status: 'True', type: Healthy}
          type: MatchCondition
    step: compose
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: own-check}, involvedObject: {uid: own-check-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: own-check-cbc6bf3', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: own-check}, involvedObject: {uid: own-check-0}, type: Normal, reason: ComposeResources, message: Composed resource "queue" is not yet ready, lastTimestamp: '2026-12-26T09:33:46Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: own-check}, involvedObject: {uid: own-check-0}, type: Normal, reason: ComposeResources, message: Composed resource "cache" is not yet ready, lastTimestamp: '2026-12-26T09:33:46Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: own-check}, involvedObject: {uid: own-check-0}, type: Normal, reason: NotMarkedReady, message: 'Pipeline step "always-ready": No Ready condition, and not marked ready: "cache": it has no status, but may just be new. If its kind never has one (the why command can tell), it needs a rule. Add to resources: {apiVersion: "example.org", kind: "Reporting"} and set autoDetect: KnownKinds. "queue": it has no status, but may just be new. If its kind never has one (the why command can tell), it needs a rule. Add to resources: {apiVersion: "example.org", kind: "Reporting"} and set autoDetect: KnownKinds.', lastTimestamp: '2026-12-26T09:32:20Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: own-check}, involvedObject: {uid: own-check-0}, type: Normal, reason: NotMarkedReady, message: 'Pipeline step "always-ready": No Ready condition, and not marked ready: "cache": no step reads its status, which has "phase". A CEL rule of function-auto-ready can, with --feature-gates=CELHealthcheckCustomizations=true, or readyConditions if a condition means success. To count it ready even while it fails, use when: Exists. "queue": it has no status yet, but another of its kind has one. A rule for its kind alone could mark a failing one.', lastTimestamp: '2026-12-26T09:33:46Z'}
