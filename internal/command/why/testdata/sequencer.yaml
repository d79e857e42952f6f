# why app/shop -n sequencer
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: sequencer, uid: sequencer-0}
spec:
  crossplane:
    compositionRef: {name: sequencer}
    compositionRevisionRef: {name: sequencer-d572733}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, name: api}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:17Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:17Z', message: 'Unready resources: api', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:17Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations: {crossplane.io/composition-resource-name: api}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: api
  namespace: sequencer
  ownerReferences:
  - {controller: true, uid: sequencer-0}
  uid: sequencer-1
spec:
  forProvider:
    payload: {body: spec-canary}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:17Z', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:31Z', message: 'create failed: something went wrong: Post "http://127.0.0.1:8501/denied": dial tcp 127.0.0.1:8501:
      connect: connection refused', reason: ReconcileError, status: 'False', type: Synced}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: sequencer}
  name: sequencer-d572733
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: http.m.crossplane.io/v1alpha2
          kind: Request
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: api}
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
      rules:
      - sequence: [api, settings]
    step: sequence
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: sequencer}, involvedObject: {uid: sequencer-1}, type: Warning, reason: CannotCreateExternalResource, message: 'something went wrong: Post "http://127.0.0.1:8501/denied": dial tcp 127.0.0.1:8501: connect: connection refused', lastTimestamp: '2026-12-26T09:33:19Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: sequencer}, involvedObject: {uid: sequencer-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: sequencer-d572733', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: sequencer}, involvedObject: {uid: sequencer-0}, type: Normal, reason: ComposeResources, message: 'Pipeline step "sequence": Delaying creation of resource(s) matching "settings" because "api" is not fully ready (0 of 1)', lastTimestamp: '2026-12-26T09:33:19Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: sequencer}, involvedObject: {uid: sequencer-0}, type: Normal, reason: ComposeResources, message: Composed resource "api" is not yet ready, lastTimestamp: '2026-12-26T09:33:19Z'}
