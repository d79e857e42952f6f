# why app/shop -n function-down
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:18Z', name: shop, namespace: function-down, uid: function-down-0}
spec:
  crossplane:
    compositionRef: {name: function-down}
    compositionRevisionRef: {name: function-down-89c5bc6}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: standin.m.crossplane.io/v1, kind: ProviderConfig, name: config}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:44Z', message: 'Unready resources: config', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: standin.m.crossplane.io/v1
kind: ProviderConfig
metadata:
  annotations: {crossplane.io/composition-resource-name: config}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: config
  namespace: function-down
  ownerReferences:
  - {controller: true, uid: function-down-0}
  uid: function-down-1
status:
  conditions: []
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: function-down}
  name: function-down-89c5bc6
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
          kind: ProviderConfig
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: config}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready-down}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: function-down}, involvedObject: {uid: function-down-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: function-down-89c5bc6', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: function-down}, involvedObject: {uid: function-down-0}, type: Normal, reason: ComposeResources, message: Composed resource "config" is not yet ready, lastTimestamp: '2026-12-26T09:32:44Z'}
