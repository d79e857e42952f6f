# why app/shop -n invalid-input
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:18Z', name: shop, namespace: invalid-input, uid: invalid-input-0}
spec:
  crossplane:
    compositionRef: {name: invalid-input}
    compositionRevisionRef: {name: invalid-input-47218ea}
    compositionUpdatePolicy: Automatic
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:18Z', message: 'cannot compose resources: pipeline step "always-ready" returned a fatal result: invalid input:
      resources[0].knd: unknown field; use apiVersion, kind, name, metadataName, namespace, labelSelector, annotations, when or readyConditions.', reason: ReconcileError,
    status: 'False', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: invalid-input}
  name: invalid-input-47218ea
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
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    input:
      apiVersion: alwaysready.fn.crossplane.io/v1beta1
      kind: Input
      resources:
      - {knd: Role}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: invalid-input}, involvedObject: {uid: invalid-input-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: invalid-input-47218ea', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: invalid-input}, involvedObject: {uid: invalid-input-0}, type: Warning, reason: ComposeResources, message: 'cannot compose resources: pipeline step "always-ready" returned a fatal result: invalid input: resources[0].knd: unknown field; use apiVersion, kind, name, metadataName, namespace, labelSelector, annotations, when or readyConditions.', lastTimestamp: '2026-12-26T09:33:46Z'}
