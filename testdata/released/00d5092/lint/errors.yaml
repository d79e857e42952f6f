---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: invalid}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {inline: {template: "gotemplating.fn.crossplane.io/composition-resource-name: it\n"}}}
  - {step: auto, functionRef: {name: function-auto-ready}}
  - {step: ours, functionRef: {name: function-always-ready}, input: {ttl: soon}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: first}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: ours, functionRef: {name: function-always-ready}}
  - {step: compose, functionRef: {name: function-go-templating}, input: {inline: {template: "gotemplating.fn.crossplane.io/composition-resource-name: it\n"}}}
  - {step: auto, functionRef: {name: function-auto-ready}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: later}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {inline: {template: "gotemplating.fn.crossplane.io/composition-resource-name: it\n"}}}
  - {step: auto, functionRef: {name: function-auto-ready}}
  - {step: ours, functionRef: {name: function-always-ready}}
  - {step: more, functionRef: {name: function-go-templating}, input: {source: Inline, inline: {template: "apiVersion: v1\nkind: Secret\nmetadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: it} }\n"}}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: early}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {inline: {template: "gotemplating.fn.crossplane.io/composition-resource-name: it\n"}}}
  - {step: ours, functionRef: {name: function-always-ready}}
  - {step: auto, functionRef: {name: function-auto-ready}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: sequenced}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {inline: {template: "gotemplating.fn.crossplane.io/composition-resource-name: it\n"}}}
  - {step: auto, functionRef: {name: function-auto-ready}}
  - {step: order, functionRef: {name: function-sequencer}}
  - {step: ours, functionRef: {name: function-always-ready}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: composition
metadata: {name: mistyped}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {inline: {template: "gotemplating.fn.crossplane.io/composition-resource-name: it\n"}}}
  - {step: auto, functionRef: {name: function-auto-ready}}
  - {step: ours, functionRef: {name: function-always-ready}}
