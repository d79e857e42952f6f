# why app/shop -n no-cause
# Nothing in the cluster shows a cause. The Warning is from before the last good reconcile.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: no-cause, uid: no-cause-shop}
spec:
  crossplane:
    compositionRef: {name: no-cause}
    compositionRevisionRef: {name: no-cause-1}
    resourceRefs:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
status:
  conditions: [{type: Synced, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}, {type: Ready, status: 'False', reason: Creating, message: 'Unready resources: gone'}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: role, namespace: no-cause, uid: no-cause-role, annotations: {crossplane.io/composition-resource-name: role}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: no-cause-1, labels: {crossplane.io/composition-name: no-cause}}
spec:
  revision: 1
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {source: Inline, inline: {template: '{{ setResourceNameAnnotation .name }}'}}}
  - {step: auto-ready, functionRef: {name: function-auto-ready}}
  - {step: always-ready, functionRef: {name: function-always-ready}}
---
{apiVersion: v1, kind: Event, metadata: {namespace: no-cause}, involvedObject: {uid: no-cause-shop}, type: Warning, reason: ComposeResources, message: pipeline status unknown, lastTimestamp: '2026-01-01T00:09:00Z'}
