# why app/shop -n sequencer-reset
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: sequencer-reset, uid: sequencer-reset-0}
spec:
  crossplane:
    compositionRef: {name: sequencer-reset}
    compositionRevisionRef: {name: sequencer-reset-1ab72db}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations: {crossplane.io/composition-resource-name: role}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: role
  namespace: sequencer-reset
  ownerReferences:
  - {controller: true, uid: sequencer-reset-0}
  uid: sequencer-reset-1
rules: null
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: sequencer-reset}
  name: sequencer-reset-1ab72db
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
          ---
          apiVersion: v1
          kind: ConfigMap
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: settings}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  - functionRef: {name: function-sequencer}
    input:
      apiVersion: sequencer.fn.crossplane.io/v1beta1
      kind: Input
      resetCompositeReadiness: true
      rules:
      - sequence: [database, settings]
    step: sequence
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: sequencer-reset}, involvedObject: {uid: sequencer-reset-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: sequencer-reset-1ab72db', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: sequencer-reset}, involvedObject: {uid: sequencer-reset-0}, type: Normal, reason: ComposeResources, message: 'Pipeline step "sequence": Delaying creation of resource(s) matching "settings" because "database" does not exist yet', lastTimestamp: '2026-12-26T09:33:26Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: sequencer-reset}, involvedObject: {uid: sequencer-reset-0}, type: Normal, reason: ComposeResources, message: Composed resource "role" is not yet ready, lastTimestamp: '2026-12-26T09:32:19Z'}
