---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: without}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {inline: {template: "gotemplating.fn.crossplane.io/composition-resource-name: it\n"}}}
  - {step: auto, functionRef: {name: function-auto-ready}}
