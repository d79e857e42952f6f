# why legacy/shop -n v1-unnamed
# Recorded on Crossplane 1.20.11, and trimmed.
apiVersion: example.org/v1
kind: Legacy
metadata: {creationTimestamp: '2026-12-26T09:32:12Z', name: shop, namespace: v1-unnamed, uid: v1-unnamed-0}
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: v1-unnamed}
  compositionRevisionRef: {name: v1-unnamed-bc197a9}
  resourceRef: {apiVersion: example.org/v1, kind: XLegacy, name: shop-fw62v}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:12Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:12Z', message: Claim is waiting for composite resource to become Ready, reason: Waiting, status: 'False', type: Ready}
---
apiVersion: example.org/v1
kind: XLegacy
metadata: {creationTimestamp: '2026-12-26T09:32:12Z', name: shop-fw62v, uid: v1-unnamed-1}
spec:
  claimRef: {apiVersion: example.org/v1, kind: Legacy, name: shop, namespace: v1-unnamed}
  compositionRef: {name: v1-unnamed}
  compositionRevisionRef: {name: v1-unnamed-bc197a9}
  compositionUpdatePolicy: Automatic
  resourceRefs:
  - {apiVersion: http.crossplane.io/v1alpha2, kind: Request, name: shop-fw62v-sd6kz}
  - {apiVersion: http.crossplane.io/v1alpha1, kind: ProviderConfig, name: shop-fw62v-ljzdz}
  - {apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, name: shop-fw62v-rsv8m}
  - {apiVersion: example.org/v1, kind: ClusterFlag, name: shop-fw62v-qzqtc}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:13Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:14Z', message: 'Unready resources: resource 2, resource 4', reason: Creating, status: 'False', type: Ready}
---
apiVersion: http.crossplane.io/v1alpha2
kind: Request
metadata:
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: shop-fw62v-sd6kz
  ownerReferences:
  - {controller: true, uid: v1-unnamed-1}
  uid: v1-unnamed-2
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
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: shop-fw62v-ljzdz
  ownerReferences:
  - {controller: true, uid: v1-unnamed-1}
  uid: v1-unnamed-3
spec:
  credentials: {source: None}
status: {}
---
apiVersion: apiextensions.crossplane.io/v1beta1
data: {a: spec-canary}
kind: EnvironmentConfig
metadata:
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: shop-fw62v-rsv8m
  ownerReferences:
  - {controller: true, uid: v1-unnamed-1}
  uid: v1-unnamed-4
---
apiVersion: example.org/v1
kind: ClusterFlag
metadata:
  creationTimestamp: '2026-12-26T09:32:13Z'
  name: shop-fw62v-qzqtc
  ownerReferences:
  - {controller: true, uid: v1-unnamed-1}
  uid: v1-unnamed-5
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: v1-unnamed}
  name: v1-unnamed-bc197a9
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XLegacy}
  mode: Resources
  resources:
  - base: {apiVersion: http.crossplane.io/v1alpha2, kind: Request}
    readinessChecks:
    - matchCondition: {status: 'True', type: Ready}
      type: MatchCondition
  - base: {apiVersion: http.crossplane.io/v1alpha1, kind: ProviderConfig}
    readinessChecks:
    - matchCondition: {status: 'True', type: Ready}
      type: MatchCondition
  - base: {apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig}
    readinessChecks:
    - {type: None}
  - base: {apiVersion: example.org/v1, kind: ClusterFlag}
    readinessChecks:
    - {fieldPath: spec.enabled, type: NonEmpty}
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-unnamed-1}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: v1-unnamed-bc197a9', lastTimestamp: '2026-12-26T09:32:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-unnamed-1}, type: Normal, reason: ComposeResources, message: Composed resource "resource 1" is not yet ready, lastTimestamp: '2026-12-26T09:32:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-unnamed-1}, type: Normal, reason: ComposeResources, message: Composed resource "resource 2" is not yet ready, lastTimestamp: '2026-12-26T09:36:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-unnamed-1}, type: Normal, reason: ComposeResources, message: Composed resource "resource 4" is not yet ready, lastTimestamp: '2026-12-26T09:36:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: v1-unnamed}, involvedObject: {uid: v1-unnamed-0}, type: Normal, reason: BindCompositeResource, message: Successfully bound composite resource, lastTimestamp: '2026-12-26T09:32:12Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: v1-unnamed}, involvedObject: {uid: v1-unnamed-0}, type: Normal, reason: BindCompositeResource, message: Composite resource is not yet ready, lastTimestamp: '2026-12-26T09:32:14Z'}
