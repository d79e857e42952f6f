# A cluster for why. Its API server refuses the object "forbidden", and fails on "broken".
apiVersion: example.org/v1
kind: App
metadata: {name: ready, namespace: default, uid: ready}
spec:
  crossplane:
    compositionRef: {name: app}
    compositionRevisionRef: {name: app-1}
    resourceRefs:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
status: {conditions: [{type: Synced, status: "True"}, {type: Ready, status: "True"}]}
---
apiVersion: example.org/v1
kind: App
metadata: {name: unready, namespace: default, uid: unready}
spec:
  crossplane:
    compositionRef: {name: app}
    compositionRevisionRef: {name: app-1}
    resourceRefs:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
    - {apiVersion: example.org/v1, kind: Plain, name: plain}
    - {apiVersion: v1, kind: Secret, name: secret}
    - {apiVersion: pkg.crossplane.io/v1, kind: Provider, name: healthy}
    - {apiVersion: pkg.crossplane.io/v1, kind: Provider, name: installing}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: deleted}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: absent}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: forbidden}
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: broken}
status: {conditions: [{type: Synced, status: "True"}, {type: Ready, status: "False"}]}
---
apiVersion: example.org/v1
kind: App
metadata: {name: incomplete, namespace: default, uid: incomplete}
spec:
  crossplane:
    compositionRef: {name: app}
    compositionRevisionRef: {name: app-1}
    resourceRefs:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: absent}
status: {conditions: [{type: Synced, status: "True"}, {type: Ready, status: "True"}]}
---
apiVersion: example.org/v1
kind: App
metadata: {name: unassessed, namespace: default, uid: unassessed}
spec:
  crossplane:
    compositionRef: {name: app}
    compositionRevisionRef: {name: gone}
    resourceRefs:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}
status: {conditions: [{type: Synced, status: "True"}, {type: Ready, status: "False"}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: role, namespace: default}}
---
{apiVersion: example.org/v1, kind: Plain, metadata: {name: plain, namespace: default}}
---
{apiVersion: v1, kind: Secret, metadata: {name: secret, namespace: default}}
---
{apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: {name: healthy, namespace: default}, status: {conditions: [{type: Installed, status: "True"}, {type: Healthy, status: "True"}]}}
---
{apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: {name: installing, namespace: default}, status: {conditions: [{type: Installed, status: "True"}]}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: deleted, namespace: default, deletionTimestamp: "2026-01-01T00:00:00Z"}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
spec:
  revision: 1
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: auto, functionRef: {name: function-auto-ready}}
  - {step: ours, functionRef: {name: function-always-ready}, input: {resources: [{kind: Role}, {kind: Provider, readyConditions: [Installed, Healthy]}]}}
---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {group: example.org, names: {kind: Plain}, versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {}}}}}]}}
