# why -A
# A scan finds Ready XRs whose pipeline fails, and a claim that is unready by itself.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: team-0, uid: shop-0}
spec: {crossplane: {compositionRef: {name: app}, compositionRevisionRef: {name: app-2}}}
status: {conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'False', reason: ReconcileError, message: no key team-1}]}
---
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: team-1, uid: shop-1}
spec: {crossplane: {compositionRef: {name: app}, compositionRevisionRef: {name: app-2}}}
status: {conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'False', reason: ReconcileError, message: no key team-1}]}
---
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: team-2, uid: shop-2}
spec: {crossplane: {compositionRef: {name: app}, compositionRevisionRef: {name: app-2}}}
status: {conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'False', reason: ReconcileError, message: no key team-2}]}
---
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: team-3, uid: shop-3}
spec: {crossplane: {compositionRef: {name: app}, compositionRevisionRef: {name: app-2}}}
status: {conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'False', reason: ReconcileError, message: no key team-3}]}
---
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: team-4, uid: shop-4}
spec: {crossplane: {compositionRef: {name: app}, compositionRevisionRef: {name: app-2}}}
status: {conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'False', reason: ReconcileError, message: no key team-4}]}
---
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: team-5, uid: shop-5}
spec: {crossplane: {compositionRef: {name: app}, compositionRevisionRef: {name: app-2}}}
status: {conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'False', reason: ReconcileError, message: no key team-5}]}
---
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: team-6, uid: shop-6}
spec: {crossplane: {compositionRef: {name: app}, compositionRevisionRef: {name: app-2}}}
status: {conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'False', reason: ReconcileError, message: no key team-6}]}
---
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: team-7, uid: shop-7}
spec: {crossplane: {compositionRef: {name: app}, compositionRevisionRef: {name: app-2}}}
status: {conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'True'}]}
---
apiVersion: example.org/v1
kind: Legacy
metadata: {name: db, namespace: team-0, uid: claim}
spec: {resourceRef: {apiVersion: example.org/v1, kind: XLegacy, name: db-x}}
status: {conditions: [{type: Synced, status: 'False', reason: ReconcileError, message: another claim owns the secret}, {type: Ready, status: 'False'}]}
---
apiVersion: example.org/v1
kind: XLegacy
metadata: {name: db-x, uid: db-x}
spec: {resourceRefs: []}
status: {conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'True'}]}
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
