# why app/shop -n hostile
# why -n hostile
# The cluster's text stays text, and is cut to a length.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: hostile, uid: hostile-shop}
spec:
  crossplane:
    compositionRef: {name: hostile}
    compositionRevisionRef: {name: hostile-1}
    resourceRefs:
    - {apiVersion: example.org/v1, kind: Reporting, name: it}
    - {apiVersion: v1, kind: ConfigMap, name: "\e[2J\u202e\n"}
status:
  conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'False', reason: Creating, message: "Unready resources: \e[2J\u202e\n"}]
---
apiVersion: example.org/v1
kind: Reporting
metadata: {name: it, namespace: hostile, uid: hostile-it, annotations: {crossplane.io/composition-resource-name: "\e[2J\u202e\n"}}
status:
  conditions:
  - {type: "\e[2J\u202e\n", status: "\e[2J\u202e\n", reason: "\e[2J\u202e\n", message: "\e[2J\u202e\n"}
  - {type: Long, status: 'False', message: word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word word}
  - {type: C0, status: 'False'}
  - {type: C1, status: 'False'}
  - {type: C2, status: 'False'}
  - {type: C3, status: 'False'}
  - {type: C4, status: 'False'}
  - {type: C5, status: 'False'}
  - {type: C6, status: 'False'}
  - {type: C7, status: 'False'}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata: {name: hostile-1, labels: {crossplane.io/composition-name: hostile}}
spec:
  revision: 1
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
  - {step: compose, functionRef: {name: function-go-templating}, input: {source: Inline, inline: {template: '{{ setResourceNameAnnotation .name }}'}}}
  - {step: auto-ready, functionRef: {name: function-auto-ready}}
  - {step: always-ready, functionRef: {name: function-always-ready}}
---
{apiVersion: v1, kind: Event, metadata: {namespace: hostile}, involvedObject: {uid: hostile-it}, type: Warning, reason: "\e[2J\u202e\n", message: "\e]0;title\a", eventTime: '2026-01-01T00:00:00.000000Z'}
