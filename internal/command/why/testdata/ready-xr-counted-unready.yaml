# why -n lagging
# The nested XR is Ready, and the outer one has not caught up.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: lagging, uid: outer}
spec:
  crossplane:
    compositionRef: {name: lagging}
    compositionRevisionRef: {name: lagging-1}
    resourceRefs: [{apiVersion: example.org/v1, kind: App, name: inner}]
status:
  conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'False', message: 'Unready resources: inner'}]
---
apiVersion: example.org/v1
kind: App
metadata: {name: inner, namespace: lagging, uid: inner, annotations: {crossplane.io/composition-resource-name: inner}}
spec: {crossplane: {}}
status:
  conditions: [{type: Ready, status: 'True'}]
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: lagging-1, labels: {crossplane.io/composition-name: lagging}}
spec:
  revision: 1
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline: [{step: auto-ready, functionRef: {name: function-auto-ready}}]
