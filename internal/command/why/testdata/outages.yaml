# why app/shop -n outages
# why app/shop -n outages -o json
# Each resource but one has trouble, and the XR is Ready.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: outages, uid: shop}
spec:
  crossplane:
    compositionRef: {name: app}
    compositionRevisionRef: {name: app-2}
    resourceRefs:
    - {apiVersion: apps/v1, kind: Deployment, name: web}
    - {apiVersion: apps/v1, kind: Deployment, name: api}
    - {apiVersion: db.example.org/v1, kind: Instance, name: updating}
    - {apiVersion: db.example.org/v1, kind: Instance, name: unattended}
    - {apiVersion: db.example.org/v1, kind: Instance, name: healthy}
    - {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, name: wrapper}
    - {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, name: route}
status:
  conditions:
  - {type: Synced, status: 'True'}
  - {type: Ready, status: 'True'}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: app-2, labels: {crossplane.io/composition-name: app}, creationTimestamp: '2026-01-01T00:10:00Z'}
spec:
  revision: 2
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {source: Inline, inline: {template: '{{ setResourceNameAnnotation .name }}'}}}
  - {step: auto-ready, functionRef: {name: function-auto-ready}}
  - {step: always-ready, functionRef: {name: function-always-ready}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: outages, uid: web, annotations: {crossplane.io/composition-resource-name: web}}
status:
  replicas: 2
  updatedReplicas: 1
  availableReplicas: 1
  conditions: [{type: Available, status: 'True'}, {type: Progressing, status: 'False', reason: ProgressDeadlineExceeded, message: web-b has timed out}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api, namespace: outages, uid: api, annotations: {crossplane.io/composition-resource-name: api}}
status: {replicas: 2, updatedReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: 'True'}, {type: Progressing, status: 'True'}]}
---
apiVersion: db.example.org/v1
kind: Instance
metadata: {name: updating, namespace: outages, uid: updating, annotations: {crossplane.io/composition-resource-name: updating}}
spec: {forProvider: {password: spec-canary}}
status:
  conditions:
  - {type: Ready, status: 'True'}
  - {type: Synced, status: 'False', reason: ReconcileError, message: 'update failed: the size is too small'}
  - {type: LastAsyncOperation, status: 'False', reason: AsyncUpdateFailure, message: the size is too small}
---
apiVersion: db.example.org/v1
kind: Instance
metadata: {name: unattended, namespace: outages, uid: unattended, annotations: {crossplane.io/composition-resource-name: unattended}, generation: 3}
spec: {forProvider: {password: spec-canary}}
status: {conditions: [{type: Ready, status: 'True', observedGeneration: 2}]}
---
apiVersion: db.example.org/v1
kind: Instance
metadata: {name: healthy, namespace: outages, uid: healthy, annotations: {crossplane.io/composition-resource-name: healthy}, generation: 3}
spec: {forProvider: {password: spec-canary}}
status:
  atProvider: {policy: {conditions: [{type: StringEquals, message: spec-canary}]}}
  conditions: [{type: Ready, status: 'True', observedGeneration: 3}, {type: Initialized, status: 'True', observedGeneration: 1}, {type: Paused, status: 'False'}]
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: {name: wrapper, namespace: outages, uid: wrapper, annotations: {crossplane.io/composition-resource-name: wrapper}, generation: 5}
spec: {forProvider: {password: spec-canary}}
status:
  conditions: [{type: Ready, status: 'True'}]
  atProvider:
    manifest:
      apiVersion: example.org/v1
      kind: Cluster
      metadata: {}
      spec: {conditions: [{type: Ready, status: 'False', message: spec-canary}]}
      rules: {conditions: [{type: Ready, status: 'False', message: spec-canary}]}
      status: {conditions: [{type: Ready, status: 'False', message: the quota is used up, observedGeneration: 1}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: route, namespace: outages, uid: route, annotations: {crossplane.io/composition-resource-name: route}}
status:
  parents:
  - conditions: [{type: Accepted, status: 'True'}]
  - conditions: [{type: ResolvedRefs, status: 'False', reason: BackendNotFound, message: no such Service}]
---
apiVersion: v1
kind: Pod
metadata: {name: web-b-1, namespace: outages, ownerReferences: [{kind: ReplicaSet, name: web-b, uid: web-b, controller: true}]}
spec: {containers: [{name: app, args: [spec-canary]}]}
status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ImagePullBackOff, message: Back-off pulling image}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: api-b-1, namespace: outages, ownerReferences: [{kind: ReplicaSet, name: api-b, uid: api-b, controller: true}]}
spec: {containers: [{name: app, args: [spec-canary]}]}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: no node has the memory}]}
