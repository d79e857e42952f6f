# why legacy/shop -n v1-schema
# Recorded on Crossplane 1.20.11, and trimmed.
apiVersion: example.org/v1
kind: Legacy
metadata: {creationTimestamp: '2026-12-26T09:32:12Z', name: shop, namespace: v1-schema, uid: v1-schema-0}
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: v1-schema}
  compositionRevisionRef: {name: v1-schema-9616237}
  resourceRef: {apiVersion: example.org/v1, kind: XLegacy, name: shop-jttz8}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:13Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:13Z', message: Claim is waiting for composite resource to become Ready, reason: Waiting, status: 'False', type: Ready}
---
apiVersion: example.org/v1
kind: XLegacy
metadata: {creationTimestamp: '2026-12-26T09:32:12Z', name: shop-jttz8, uid: v1-schema-1}
spec:
  claimRef: {apiVersion: example.org/v1, kind: Legacy, name: shop, namespace: v1-schema}
  compositionRef: {name: v1-schema}
  compositionRevisionRef: {name: v1-schema-9616237}
  compositionUpdatePolicy: Automatic
  resourceRefs:
  - {apiVersion: example.org/v1, kind: ClusterFlag, name: schema-flag}
  - {apiVersion: http.crossplane.io/v1alpha1, kind: ProviderConfig, name: schema-config}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:13Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:13Z', message: 'Unready resources: flag', reason: Creating, status: 'False', type: Ready}
---
apiVersion: example.org/v1
kind: ClusterFlag
metadata:
  annotations: {crossplane.io/composition-resource-name: flag}
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: schema-flag
  ownerReferences:
  - {controller: true, uid: v1-schema-1}
  uid: v1-schema-2
---
apiVersion: http.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations: {crossplane.io/composition-resource-name: config}
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: schema-config
  ownerReferences:
  - {controller: true, uid: v1-schema-1}
  uid: v1-schema-3
spec:
  credentials: {source: None}
status: {}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: v1-schema}
  name: v1-schema-9616237
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XLegacy}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: example.org/v1
          kind: ClusterFlag
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: flag}
          ---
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
    input: {apiVersion: alwaysready.fn.crossplane.io/v1beta1, autoDetect: Schema, kind: Input}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-schema-1}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: v1-schema-9616237', lastTimestamp: '2026-12-26T09:32:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-schema-1}, type: Normal, reason: ComposeResources, message: Composed resource "flag" is not yet ready, lastTimestamp: '2026-12-26T09:36:08Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-schema-1}, type: Normal, reason: ComposeResources, message: Composed resource "config" is not yet ready, lastTimestamp: '2026-12-26T09:32:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-schema-1}, type: Normal, reason: NotMarkedReady, message: 'Pipeline step "always-ready": autoDetect: Schema needs Crossplane 2.2 or later, so only known kinds are detected. No Ready condition, and not marked ready: "flag": it has no status, and no schema came for it. If its kind never has a status, it needs a rule. Add to resources: {apiVersion: "example.org", kind: "ClusterFlag"}.', lastTimestamp: '2026-12-26T09:36:08Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: v1-schema}, involvedObject: {uid: v1-schema-0}, type: Normal, reason: BindCompositeResource, message: Successfully bound composite resource, lastTimestamp: '2026-12-26T09:32:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: v1-schema}, involvedObject: {uid: v1-schema-0}, type: Normal, reason: BindCompositeResource, message: Composite resource is not yet ready, lastTimestamp: '2026-12-26T09:32:14Z'}
