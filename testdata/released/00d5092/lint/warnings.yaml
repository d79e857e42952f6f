---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: alone}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {inline: {template: "gotemplating.fn.crossplane.io/composition-resource-name: it\n"}}}
  - {step: ours, functionRef: {name: function-always-ready}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: unmatchable}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {inline: {template: "gotemplating.fn.crossplane.io/composition-resource-name: it\n"}}}
  - {step: auto, functionRef: {name: function-auto-ready}}
  - {step: ours, functionRef: {name: function-always-ready}, input: {exclude: [{apiVersion: core/v1}]}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: annotated}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {inline: {template: "gotemplating.fn.crossplane.io/composition-resource-name: it\ngotemplating.fn.crossplane.io/ready: \"True\""}}}
  - {step: auto, functionRef: {name: function-auto-ready}}
  - {step: ours, functionRef: {name: function-always-ready}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: unchecked}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-patch-and-transform}, input: {resources: [{name: it, readinessChecks: [{type: None}]}]}}
  - {step: ours, functionRef: {name: function-always-ready}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: legacy}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  resources: []
