# why legacy/shop -n v1-named
# Recorded on Crossplane 1.20.11, and trimmed.
apiVersion: example.org/v1
kind: Legacy
metadata: {creationTimestamp: '2026-12-26T09:32:12Z', name: shop, namespace: v1-named, uid: v1-named-0}
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: v1-named}
  compositionRevisionRef: {name: v1-named-c349f85}
  resourceRef: {apiVersion: example.org/v1, kind: XLegacy, name: shop-wdg82}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:12Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:12Z', message: Claim is waiting for composite resource to become Ready, reason: Waiting, status: 'False', type: Ready}
---
apiVersion: example.org/v1
kind: XLegacy
metadata: {creationTimestamp: '2026-12-26T09:32:12Z', name: shop-wdg82, uid: v1-named-1}
spec:
  claimRef: {apiVersion: example.org/v1, kind: Legacy, name: shop, namespace: v1-named}
  compositionRef: {name: v1-named}
  compositionRevisionRef: {name: v1-named-c349f85}
  compositionUpdatePolicy: Automatic
  resourceRefs:
  - {apiVersion: http.crossplane.io/v1alpha2, kind: Request, name: shop-wdg82-gpktm}
  - {apiVersion: http.crossplane.io/v1alpha1, kind: ProviderConfig, name: shop-wdg82-hrfbw}
  - {apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, name: shop-wdg82-5fb85}
  - {apiVersion: example.org/v1, kind: ClusterFlag, name: shop-wdg82-tr9m6}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:13Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:13Z', message: 'Unready resources: config, flag', reason: Creating, status: 'False', type: Ready}
---
apiVersion: http.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations: {crossplane.io/composition-resource-name: api}
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: shop-wdg82-gpktm
  ownerReferences:
  - {controller: true, uid: v1-named-1}
  uid: v1-named-2
spec:
  forProvider:
    payload: {body: spec-canary}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:13Z', reason: Available, status: 'True', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:13Z', reason: ReconcileSuccess, status: 'True', type: Synced}
---
apiVersion: http.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations: {crossplane.io/composition-resource-name: config}
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: shop-wdg82-hrfbw
  ownerReferences:
  - {controller: true, uid: v1-named-1}
  uid: v1-named-3
spec:
  credentials: {source: None}
status: {}
---
apiVersion: apiextensions.crossplane.io/v1beta1
data: {a: spec-canary}
kind: EnvironmentConfig
metadata:
  annotations: {crossplane.io/composition-resource-name: environment}
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: shop-wdg82-5fb85
  ownerReferences:
  - {controller: true, uid: v1-named-1}
  uid: v1-named-4
---
apiVersion: example.org/v1
kind: ClusterFlag
metadata:
  annotations: {crossplane.io/composition-resource-name: flag}
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: shop-wdg82-tr9m6
  ownerReferences:
  - {controller: true, uid: v1-named-1}
  uid: v1-named-5
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: v1-named}
  name: v1-named-c349f85
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XLegacy}
  mode: Resources
  resources:
  - base: {apiVersion: http.crossplane.io/v1alpha2, kind: Request}
    name: api
    readinessChecks:
    - matchCondition: {status: 'True', type: Ready}
      type: MatchCondition
  - base: {apiVersion: http.crossplane.io/v1alpha1, kind: ProviderConfig}
    name: config
    readinessChecks:
    - matchCondition: {status: 'True', type: Ready}
      type: MatchCondition
  - base: {apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig}
    name: environment
    readinessChecks:
    - {type: None}
  - base: {apiVersion: example.org/v1, kind: ClusterFlag}
    name: flag
    readinessChecks:
    - {fieldPath: spec.enabled, type: NonEmpty}
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-named-1}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: v1-named-c349f85', lastTimestamp: '2026-12-26T09:32:12Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-named-1}, type: Normal, reason: ComposeResources, message: Composed resource "api" is not yet ready, lastTimestamp: '2026-12-26T09:32:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-named-1}, type: Normal, reason: ComposeResources, message: Composed resource "config" is not yet ready, lastTimestamp: '2026-12-26T09:36:14Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-named-1}, type: Normal, reason: ComposeResources, message: Composed resource "flag" is not yet ready, lastTimestamp: '2026-12-26T09:36:14Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: v1-named}, involvedObject: {uid: v1-named-0}, type: Normal, reason: BindCompositeResource, message: Successfully bound composite resource, lastTimestamp: '2026-12-26T09:32:12Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: v1-named}, involvedObject: {uid: v1-named-0}, type: Normal, reason: BindCompositeResource, message: Composite resource is not yet ready, lastTimestamp: '2026-12-26T09:32:14Z'}
