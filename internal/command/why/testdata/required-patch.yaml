# why app/shop -n required-patch
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: required-patch, uid: required-patch-0}
spec:
  crossplane:
    compositionRef: {name: required-patch}
    compositionRevisionRef: {name: required-patch-00b3196}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:18Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations: {crossplane.io/composition-resource-name: role}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: role
  namespace: required-patch
  ownerReferences:
  - {controller: true, uid: required-patch-0}
  uid: required-patch-1
rules: null
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: required-patch}
  name: required-patch-00b3196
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
          apiVersion: rbac.authorization.k8s.io/v1
          kind: Role
          metadata: {name: role}
        name: role
      - base:
          apiVersion: v1
          data: {key: spec-canary}
          kind: ConfigMap
          metadata: {name: settings}
        name: settings
        patches:
        - fromFieldPath: status.endpoint
          policy: {fromFieldPath: Required}
          toFieldPath: data.endpoint
          type: FromCompositeFieldPath
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: required-patch}, involvedObject: {uid: required-patch-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: required-patch-00b3196', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: required-patch}, involvedObject: {uid: required-patch-0}, type: Warning, reason: ComposeResources, message: 'Pipeline step "compose": not adding new composed resource "settings" to desired state because "FromCompositeFieldPath" patch at index 0 has ''policy.fromFieldPath: Required'': status: no such field', lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: required-patch}, involvedObject: {uid: required-patch-0}, type: Normal, reason: ComposeResources, message: Composed resource "role" is not yet ready, lastTimestamp: '2026-12-26T09:32:18Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: required-patch}, involvedObject: {uid: required-patch-0}, type: Warning, reason: ComposeResources, message: 'Pipeline step "compose": not adding new composed resource "settings" to desired state because "FromCompositeFieldPath" patch at index 0 has ''policy.fromFieldPath: Required'': status.endpoint: no such field', lastTimestamp: '2026-12-26T09:33:16Z'}
