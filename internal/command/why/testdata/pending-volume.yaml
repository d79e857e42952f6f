# why app/shop -n pending-volume
# why app/shop -n pending-volume -o json
# Recorded on Crossplane 2.4.3, and trimmed.
apiVersion: example.org/v1
kind: App
metadata: {creationTimestamp: '2026-12-26T09:32:17Z', name: shop, namespace: pending-volume, uid: pending-volume-0}
spec:
  crossplane:
    compositionRef: {name: pending-volume}
    compositionRevisionRef: {name: pending-volume-9e2b339}
    compositionUpdatePolicy: Automatic
    resourceRefs:
    - {apiVersion: v1, kind: PersistentVolumeClaim, name: data}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', message: 'Unready resources: data', reason: Creating, status: 'False', type: Ready}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: WatchCircuitClosed, status: 'True', type: Responsive}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations: {crossplane.io/composition-resource-name: data}
  creationTimestamp: '2026-12-26T09:32:17Z'
  name: data
  namespace: pending-volume
  ownerReferences:
  - {controller: true, uid: pending-volume-0}
  uid: pending-volume-1
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
  storageClassName: absent
  volumeMode: Filesystem
status: {phase: Pending}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: pending-volume}
  name: pending-volume-9e2b339
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: data}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
---
{apiVersion: v1, kind: Event, metadata: {namespace: pending-volume}, involvedObject: {uid: pending-volume-1}, type: Warning, reason: ProvisioningFailed, message: storageclass.storage.k8s.io "absent" not found, lastTimestamp: '2026-12-26T09:33:36Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: pending-volume}, involvedObject: {uid: pending-volume-0}, type: Normal, reason: SelectComposition, message: 'Selected composition revision: pending-volume-9e2b339', lastTimestamp: '2026-12-26T09:32:17Z'}
---
{apiVersion: v1, kind: Event, metadata: {namespace: pending-volume}, involvedObject: {uid: pending-volume-0}, type: Normal, reason: ComposeResources, message: Composed resource "data" is not yet ready, lastTimestamp: '2026-12-26T09:33:15Z'}
