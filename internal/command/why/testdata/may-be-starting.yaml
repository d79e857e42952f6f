# why app/shop -n may-be-starting
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:18Z', name: shop, namespace: may-be-starting, uid: may-be-starting-0}
spec:
  crossplane:
    compositionRef: {name: may-be-starting}
    compositionRevisionRef: {name: may-be-starting-6902b2d}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Reporting, name: source}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: 'Unready resources: source', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: example.org/v1
kind: Reporting
metadata:
  annotations: {crossplane.io/composition-resource-name: source}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: source
  namespace: may-be-starting
  ownerReferences:
  - {controller: true, uid: may-be-starting-0}
  uid: may-be-starting-1
status: {observedGeneration: -1}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: may-be-starting}
  name: may-be-starting-6902b2d
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: example.org/v1
          kind: Reporting
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: source}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: may-be-starting}, involvedObject: {uid: may-be-starting-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: may-be-starting-6902b2d', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: may-be-starting}, involvedObject: {uid: may-be-starting-0}, type: Normal, reason: ComposeResources, message: Composed resource "source" is not yet ready, lastTimestamp: '2026-12-26T09:33:44Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: may-be-starting}, involvedObject: {uid: may-be-starting-0}, type: Normal, reason: NotMarkedReady, message: 'Pipeline step "always-ready": No Ready condition, and not marked ready: "source": it has no status, but may just be new. If its kind never has one (the why command can tell), it needs a rule. Add to resources: {apiVersion: "example.org", kind: "Reporting"} and set autoDetect: KnownKinds.', lastTimestamp: '2026-12-26T09:32:20Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: may-be-starting}, involvedObject: {uid: may-be-starting-0}, type: Normal, reason: NotMarkedReady, message: 'Pipeline step "always-ready": No Ready condition, and not marked ready: "source": no step reads its status, which has "observedGeneration". A CEL rule of function-auto-ready can, with --feature-gates=CELHealthcheckCustomizations=true, or readyConditions if a condition means success. To count it ready even while it fails, use when: Exists.', lastTimestamp: '2026-12-26T09:33:44Z'}
