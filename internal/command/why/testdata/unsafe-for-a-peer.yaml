# why -n unsafe-for-a-peer
# why -n unsafe-for-a-peer -o json
# A rule for one XR would mark the degraded resource of the other.
apiVersion: example.org/v1
kind: App
metadata: {name: a, namespace: unsafe-for-a-peer, uid: unsafe-for-a-peer-a}
spec:
  crossplane:
    compositionRef: {name: unsafe-for-a-peer}
    compositionRevisionRef: {name: unsafe-for-a-peer-1}
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Reporting, name: a}
status:
  conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'False', reason: Creating, message: 'Unready resources: cache'}]
---
apiVersion: example.org/v1
kind: App
metadata: {name: b, namespace: unsafe-for-a-peer, uid: unsafe-for-a-peer-b}
spec:
  crossplane:
    compositionRef: {name: unsafe-for-a-peer}
    compositionRevisionRef: {name: unsafe-for-a-peer-1}
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Reporting, name: b}
status:
  conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'False', reason: Creating, message: 'Unready resources: cache'}]
---
apiVersion: example.org/v1
kind: Reporting
metadata: {name: a, namespace: unsafe-for-a-peer, uid: unsafe-for-a-peer-a, annotations: {crossplane.io/composition-resource-name: cache}}
status: {conditions: [{type: Available, status: 'True'}]}
---
apiVersion: example.org/v1
kind: Reporting
metadata: {name: b, namespace: unsafe-for-a-peer, uid: unsafe-for-a-peer-b, annotations: {crossplane.io/composition-resource-name: cache}}
status: {conditions: [{type: Available, status: 'True'}, {type: Degraded, status: 'True'}]}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: unsafe-for-a-peer-1, labels: {crossplane.io/composition-name: unsafe-for-a-peer}}
spec:
  revision: 1
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {source: Inline, inline: {template: '{{ setResourceNameAnnotation .name }}'}}}
  - {step: auto-ready, functionRef: {name: function-auto-ready}}
  - {step: always-ready, functionRef: {name: function-always-ready}}
