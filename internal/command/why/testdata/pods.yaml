# why app/shop -n pods
# A workload shows the first distinct reasons why its own Pods don't run.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: pods, uid: shop}
spec:
  crossplane:
    compositionRef: {name: app}
    compositionRevisionRef: {name: app-2}
    resourceRefs:
    - {apiVersion: apps/v1, kind: StatefulSet, name: db}
    - {apiVersion: batch/v1, kind: Job, name: migrate}
    - {apiVersion: v1, kind: Pod, name: shell}
    - {apiVersion: v1, kind: Pod, name: done}
status:
  conditions:
  - {type: Synced, status: 'True'}
  - {type: Ready, status: 'False', message: 'Unready resources: db, migrate, and shell'}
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
kind: StatefulSet
metadata: {name: db, namespace: pods, uid: db, annotations: {crossplane.io/composition-resource-name: db}}
status: {replicas: 6, updatedReplicas: 6}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: pods, uid: migrate, annotations: {crossplane.io/composition-resource-name: migrate}}
status: {active: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: shell, namespace: pods, uid: shell, annotations: {crossplane.io/composition-resource-name: shell}}
status: {phase: Failed, reason: Evicted, message: the node was low on disk}
---
apiVersion: v1
kind: Pod
metadata: {name: done, namespace: pods, uid: done, annotations: {crossplane.io/composition-resource-name: done}}
status: {phase: Succeeded, conditions: [{type: Ready, status: 'False', reason: PodCompleted}]}
---
apiVersion: v1
kind: Pod
metadata: {name: db-0, namespace: pods, ownerReferences: [{kind: StatefulSet, name: db, uid: db, controller: true}]}
spec: {containers: [{name: app, args: [spec-canary]}]}
status: {phase: Running, containerStatuses: [{name: app, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: OOMKilled, exitCode: 137, message: log-canary}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: db-1, namespace: pods, ownerReferences: [{kind: StatefulSet, name: db, uid: db, controller: true}]}
spec: {containers: [{name: app, args: [spec-canary]}]}
status: {phase: Running, containerStatuses: [{name: app, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: OOMKilled, exitCode: 137, message: log-canary}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: db-2, namespace: pods, ownerReferences: [{kind: StatefulSet, name: db, uid: db, controller: true}]}
spec: {containers: [{name: app, args: [spec-canary]}]}
status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ImagePullBackOff, message: Back-off pulling image}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: db-3, namespace: pods, ownerReferences: [{kind: StatefulSet, name: db, uid: db, controller: true}]}
spec: {containers: [{name: app, args: [spec-canary]}]}
status: {phase: Running, conditions: [{type: Ready, status: 'False', message: 'containers with unready status: [app]'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: db-4, namespace: pods, ownerReferences: [{kind: StatefulSet, name: db, uid: db, controller: true}]}
spec: {containers: [{name: app, args: [spec-canary]}]}
status: {phase: Pending}
---
apiVersion: v1
kind: Pod
metadata: {name: migrate-1, namespace: pods, ownerReferences: [{kind: Job, name: migrate, uid: migrate, controller: true}]}
spec: {containers: [{name: app, args: [spec-canary]}]}
status: {initContainerStatuses: [{name: wait, state: {terminated: {exitCode: 1}}}], containerStatuses: [{name: app, state: {waiting: {reason: PodInitializing}}}]}
