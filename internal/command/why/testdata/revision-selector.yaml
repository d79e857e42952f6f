# why app/shop -n revision-selector
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:18Z', name: shop, namespace: revision-selector, uid: revision-selector-0}
spec:
  crossplane:
    compositionRef: {name: revision-selector}
    compositionRevisionRef: {name: revision-selector-d13fb5c}
    compositionRevisionSelector:
      matchLabels: {channel: stable}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Plain, name: plain}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: 'Unready resources: plain', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: example.org/v1
kind: Plain
metadata:
  annotations: {crossplane.io/composition-resource-name: plain}
  creationTimestamp: '2026-12-26T09:32:18Z'
  name: plain
  namespace: revision-selector
  ownerReferences:
  - {controller: true, uid: revision-selector-0}
  uid: revision-selector-1
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: revision-selector}
  name: revision-selector-96251d2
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
          kind: Plain
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: plain}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    input:
      apiVersion: alwaysready.fn.crossplane.io/v1beta1
      autoDetect: KnownKinds
      kind: Input
      resources:
      - {kind: Plain}
    step: always-ready
  revision: 2
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: revision-selector}
  name: revision-selector-d13fb5c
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
          kind: Plain
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: plain}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: revision-selector}, involvedObject: {uid: revision-selector-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: revision-selector-d13fb5c', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: revision-selector}, involvedObject: {uid: revision-selector-0}, type: Normal, reason: ComposeResources, message: Composed resource "plain" is not yet ready, lastTimestamp: '2026-12-26T09:33:48Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: revision-selector}, involvedObject: {uid: revision-selector-0}, type: Normal, reason: NotMarkedReady, message: 'Pipeline step "always-ready": No Ready condition, and not marked ready: "plain": it has no status, but may just be new. If its kind never has one (the why command can tell), it needs a rule. Add to resources: {apiVersion: "example.org", kind: "Plain"} and set autoDetect: KnownKinds.', lastTimestamp: '2026-12-26T09:33:48Z'}
