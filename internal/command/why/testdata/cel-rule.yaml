# why app/shop -n cel-rule
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:18Z', name: shop, namespace: cel-rule, uid: cel-rule-0}
spec:
  crossplane:
    compositionRef: {name: cel-rule}
    compositionRevisionRef: {name: cel-rule-1f84e03}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Reporting, name: cache}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: 'Unready resources: cache', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: example.org/v1
kind: Reporting
metadata:
  annotations: {crossplane.io/composition-resource-name: cache}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: cache
  namespace: cel-rule
  ownerReferences:
  - {controller: true, uid: cel-rule-0}
  uid: cel-rule-1
status: {phase: Running}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: cel-rule}
  name: cel-rule-1f84e03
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
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: cache}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    input:
      apiVersion: autoready.fn.crossplane.io/v1beta1
      celHealthCheckCustomization: {example.org_v1_Reporting: object.status.phase == "Running"}
      kind: Input
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: cel-rule}, involvedObject: {uid: cel-rule-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: cel-rule-1f84e03', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: cel-rule}, involvedObject: {uid: cel-rule-0}, type: Normal, reason: ComposeResources, message: Composed resource "cache" is not yet ready, lastTimestamp: '2026-12-26T09:33:42Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: cel-rule}, involvedObject: {uid: cel-rule-0}, type: Normal, reason: NotMarkedReady, message: 'Pipeline step "always-ready": No Ready condition, and not marked ready: "cache": it has no status, but may just be new. If its kind never has one (the why command can tell), it needs a rule. Add to resources: {apiVersion: "example.org", kind: "Reporting"} and set autoDetect: KnownKinds.', lastTimestamp: '2026-12-26T09:32:20Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: cel-rule}, involvedObject: {uid: cel-rule-0}, type: Normal, reason: NotMarkedReady, message: 'Pipeline step "always-ready": No Ready condition, and not marked ready: "cache": no step reads its status, which has "phase". A CEL rule of function-auto-ready can, with --feature-gates=CELHealthcheckCustomizations=true, or readyConditions if a condition means success. To count it ready even while it fails, use when: Exists.', lastTimestamp: '2026-12-26T09:33:42Z'}
