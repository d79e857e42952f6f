# why legacy/shop -n v1-ignored-pipeline
# Recorded on Crossplane 1.20.11, and trimmed.
apiVersion: example.org/v1
kind: Legacy
metadata: {creationTimestamp: '2026-12-26T09:32:12Z', name: shop, namespace: v1-ignored-pipeline, uid: v1-ignored-pipeline-0}
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: v1-ignored-pipeline}
  compositionRevisionRef: {name: v1-ignored-pipeline-397ba6c}
  resourceRef: {apiVersion: example.org/v1, kind: XLegacy, name: shop-pj9jz}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:12Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:12Z', message: Claim is waiting for composite resource to become Ready, reason: Waiting, status: 'False', type: Ready}
---
apiVersion: example.org/v1
kind: XLegacy
metadata: {creationTimestamp: '2026-12-26T09:32:12Z', name: shop-pj9jz, uid: v1-ignored-pipeline-1}
spec:
  claimRef: {apiVersion: example.org/v1, kind: Legacy, name: shop, namespace: v1-ignored-pipeline}
  compositionRef: {name: v1-ignored-pipeline}
  compositionRevisionRef: {name: v1-ignored-pipeline-397ba6c}
  compositionUpdatePolicy: Automatic
  resourceRefs:
  - {apiVersion: http.crossplane.io/v1alpha1, kind: ProviderConfig, name: shop-pj9jz-59jt9}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:13Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:13Z', message: 'Unready resources: config', reason: Creating, status: 'False', type: Ready}
---
apiVersion: http.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations: {crossplane.io/composition-resource-name: config}
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: shop-pj9jz-59jt9
  ownerReferences:
  - {controller: true, uid: v1-ignored-pipeline-1}
  uid: v1-ignored-pipeline-2
spec:
  credentials: {source: None}
status: {}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: v1-ignored-pipeline}
  name: v1-ignored-pipeline-397ba6c
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XLegacy}
  mode: Resources
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: http.crossplane.io/v1alpha1
          kind: ProviderConfig
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: config}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  resources:
  - base: {apiVersion: http.crossplane.io/v1alpha1, kind: ProviderConfig}
    name: config
    readinessChecks:
    - matchCondition: {status: 'True', type: Ready}
      type: MatchCondition
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-ignored-pipeline-1}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: v1-ignored-pipeline-397ba6c', lastTimestamp: '2026-12-26T09:32:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-ignored-pipeline-1}, type: Normal, reason: ComposeResources, message: Composed resource "config" is not yet ready, lastTimestamp: '2026-12-26T09:32:14Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: v1-ignored-pipeline}, involvedObject: {uid: v1-ignored-pipeline-0}, type: Normal, reason: BindCompositeResource, message: Successfully bound composite resource, lastTimestamp: '2026-12-26T09:32:12Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: v1-ignored-pipeline}, involvedObject: {uid: v1-ignored-pipeline-0}, type: Normal, reason: BindCompositeResource, message: Composite resource is not yet ready, lastTimestamp: '2026-12-26T09:32:14Z'}
