# why legacy/shop -n v1-required-patch
# Recorded on Crossplane 1.20.11, and trimmed.
apiVersion: example.org/v1
kind: Legacy
metadata: {creationTimestamp: '2026-12-26T09:32:12Z', name: shop, namespace: v1-required-patch, uid: v1-required-patch-0}
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: v1-required-patch}
  compositionRevisionRef: {name: v1-required-patch-f2a77b8}
  resourceRef: {apiVersion: example.org/v1, kind: XLegacy, name: shop-j5lmq}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:13Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:13Z', message: Claim is waiting for composite resource to become Ready, reason: Waiting, status: 'False', type: Ready}
---
apiVersion: example.org/v1
kind: XLegacy
metadata: {creationTimestamp: '2026-12-26T09:32:13Z', name: shop-j5lmq, uid: v1-required-patch-1}
spec:
  claimRef: {apiVersion: example.org/v1, kind: Legacy, name: shop, namespace: v1-required-patch}
  compositionRef: {name: v1-required-patch}
  compositionRevisionRef: {name: v1-required-patch-f2a77b8}
  compositionUpdatePolicy: Automatic
  resourceRefs: []
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:13Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:13Z', reason: Creating, status: 'False', type: Ready}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: v1-required-patch}
  name: v1-required-patch-f2a77b8
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XLegacy}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - base:
          apiVersion: example.org/v1
          kind: ClusterFlag
          metadata: {name: required-flag}
        name: required-flag
        patches:
        - fromFieldPath: status.endpoint
          policy: {fromFieldPath: Required}
          toFieldPath: spec.endpoint
          type: FromCompositeFieldPath
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-required-patch-1}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: v1-required-patch-f2a77b8', lastTimestamp: '2026-12-26T09:32:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-required-patch-1}, type: Warning, reason: ComposeResources, message: 'Pipeline step "compose": not adding new composed resource "required-flag" to desired state because "FromCompositeFieldPath" patch at index 0 has ''policy.fromFieldPath: Required'': status: no such field', lastTimestamp: '2026-12-26T09:32:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: default}, involvedObject: {uid: v1-required-patch-1}, type: Warning, reason: ComposeResources, message: 'Pipeline step "compose": not adding new composed resource "required-flag" to desired state because "FromCompositeFieldPath" patch at index 0 has ''policy.fromFieldPath: Required'': status.endpoint: no such field', lastTimestamp: '2026-12-26T09:36:02Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: v1-required-patch}, involvedObject: {uid: v1-required-patch-0}, type: Normal, reason: BindCompositeResource, message: Successfully bound composite resource, lastTimestamp: '2026-12-26T09:32:13Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: v1-required-patch}, involvedObject: {uid: v1-required-patch-0}, type: Normal, reason: BindCompositeResource, message: Composite resource is not yet ready, lastTimestamp: '2026-12-26T09:32:14Z'}
