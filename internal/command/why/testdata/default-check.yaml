# why app/shop -n default-check
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: default-check, uid: default-check-0}
spec:
  crossplane:
    compositionRef: {name: default-check}
    compositionRevisionRef: {name: default-check-6410229}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: http.m.crossplane.io/v1alpha2, kind: ProviderConfig, name: config}
    - {apiVersion: v1, kind: Secret, name: token}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: 'Unready resources: config, token', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: ProviderConfig
metadata:
  annotations: {crossplane.io/composition-resource-name: config}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: config
  namespace: default-check
  ownerReferences:
  - {controller: true, uid: default-check-0}
  uid: default-check-1
spec:
  credentials: {source: None}
status: {}
---
apiVersion: v1
data: {other: c2VjcmV0LWNhbmFyeQ==}
kind: Secret
metadata:
  annotations: {crossplane.io/composition-resource-name: token}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: token
  namespace: default-check
  ownerReferences:
  - {controller: true, uid: default-check-0}
  uid: default-check-2
type: Opaque
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: default-check}
  name: default-check-6410229
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - base:
          apiVersion: http.m.crossplane.io/v1alpha2
          kind: ProviderConfig
          metadata: {name: config}
          spec:
            credentials: {source: None}
        name: config
        readinessChecks:
        - matchCondition: {status: 'True', type: Ready}
          type: MatchCondition
      - base:
          apiVersion: v1
          kind: Secret
          metadata: {name: token}
          stringData: {other: secret-canary}
        name: token
        readinessChecks:
        - {fieldPath: data.token, type: NonEmpty}
    step: compose
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: default-check}, involvedObject: {uid: default-check-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: default-check-6410229', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default-check}, involvedObject: {uid: default-check-0}, type: Normal, reason: ComposeResources, message: Composed resource "config" is not yet ready, lastTimestamp: '2026-12-26T09:33:15Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default-check}, involvedObject: {uid: default-check-0}, type: Normal, reason: ComposeResources, message: Composed resource "token" is not yet ready, lastTimestamp: '2026-12-26T09:33:15Z'}
