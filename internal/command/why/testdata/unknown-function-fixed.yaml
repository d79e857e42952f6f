# why app/shop -n unknown-function-fixed
# The same, but the newest revision has the rule.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: unknown-function-fixed, uid: unknown-function-fixed-shop}
spec:
  crossplane:
    compositionRef: {name: unknown-function-fixed}
    compositionRevisionRef: {name: unknown-function-fixed-1}
    compositionUpdatePolicy: Manual
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Plain, name: plain}
status:
  conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'False', reason: Creating, message: 'Unready resources: plain'}]
---
apiVersion: example.org/v1
kind: Plain
metadata: {name: plain, namespace: unknown-function-fixed, uid: unknown-function-fixed-plain, annotations: {crossplane.io/composition-resource-name: plain}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: unknown-function-fixed-1, labels: {crossplane.io/composition-name: unknown-function-fixed}}
spec:
  revision: 1
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: custom, functionRef: {name: function-of-our-own}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: unknown-function-fixed-2, labels: {crossplane.io/composition-name: unknown-function-fixed}}
spec:
  revision: 2
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: custom, functionRef: {name: function-of-our-own}}
  - {step: always-ready, functionRef: {name: function-always-ready}, input: {apiVersion: alwaysready.fn.crossplane.io/v1beta1, kind: Input, resources: [{kind: Plain}]}}
