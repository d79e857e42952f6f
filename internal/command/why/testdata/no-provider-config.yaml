# why app/shop -n no-provider-config
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: no-provider-config, uid: no-provider-config-0}
spec:
  crossplane:
    compositionRef: {name: no-provider-config}
    compositionRevisionRef: {name: no-provider-config-3b1590a}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, name: api}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:20Z', message: 'Unready resources: api', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  annotations: {crossplane.io/composition-resource-name: api}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: api
  namespace: no-provider-config
  ownerReferences:
  - {controller: true, uid: no-provider-config-0}
  uid: no-provider-config-1
spec:
  forProvider:
    payload: {body: spec-canary}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:17Z', message: 'connect failed: cannot get ClusterProviderConfig: ClusterProviderConfig.http.m.crossplane.io
      "absent" not found', reason: ReconcileError, status: 'False', type: Synced}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations: {crossplane.io/composition-resource-name: role}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: role
  namespace: no-provider-config
  ownerReferences:
  - {controller: true, uid: no-provider-config-0}
  uid: no-provider-config-2
rules: null
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: no-provider-config}
  name: no-provider-config-3b1590a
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
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: no-provider-config}, involvedObject: {uid: no-provider-config-1}, type: Warning, reason: CannotConnectToProvider, message: 'cannot get ClusterProviderConfig: ClusterProviderConfig.http.m.crossplane.io "absent" not found', lastTimestamp: '2026-12-26T09:33:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: no-provider-config}, involvedObject: {uid: no-provider-config-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: no-provider-config-3b1590a', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: no-provider-config}, involvedObject: {uid: no-provider-config-0}, type: Normal, reason: ComposeResources, message: Composed resource "api" is not yet ready, lastTimestamp: '2026-12-26T09:33:19Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: no-provider-config}, involvedObject: {uid: no-provider-config-0}, type: Normal, reason: ComposeResources, message: Composed resource "role" is not yet ready, lastTimestamp: '2026-12-26T09:32:19Z'}
