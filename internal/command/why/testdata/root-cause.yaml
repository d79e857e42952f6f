# why app/shop -n root-cause
# why -n root-cause
# The root cause comes first, no message comes twice, and what is over is left out.
apiVersion: example.org/v1
kind: App
metadata: {name: shop, namespace: root-cause, uid: shop}
spec:
  crossplane:
    compositionRef: {name: app}
    compositionRevisionRef: {name: app-2}
    resourceRefs:
    - {apiVersion: net.example.org/v1, kind: Subnet, name: a}
    - {apiVersion: net.example.org/v1, kind: Subnet, name: b}
    - {apiVersion: helm.m.crossplane.io/v1beta1, kind: Release, name: chart}
    - {apiVersion: net.example.org/v1, kind: Network, name: network}
status:
  conditions:
  - {type: Synced, status: 'True'}
  - {type: Ready, status: 'False', message: 'Unready resources: a, b, chart, and 1 more', lastTransitionTime: '2026-01-01T00:50:00Z'}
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
apiVersion: net.example.org/v1
kind: Subnet
metadata: {name: a, namespace: root-cause, uid: a, annotations: {crossplane.io/composition-resource-name: a}}
spec: {forProvider: {password: spec-canary}}
status: {conditions: [{type: Synced, status: 'False', reason: ReconcileError, message: 'cannot resolve references: the network is not ready'}]}
---
apiVersion: net.example.org/v1
kind: Subnet
metadata: {name: b, namespace: root-cause, uid: b, annotations: {crossplane.io/composition-resource-name: b}}
spec: {forProvider: {password: spec-canary}}
status: {conditions: [{type: Synced, status: 'False', reason: ReconcileError, message: 'cannot resolve references: the network is not ready'}]}
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata: {name: chart, namespace: root-cause, uid: chart, annotations: {crossplane.io/composition-resource-name: chart}}
spec: {forProvider: {welcomeMessage: spec-canary}}
status:
  conditions: [{type: Ready, status: 'False', reason: Unavailable}]
  atProvider: {state: failed, releaseDescription: the hook did not finish, welcomeMessage: spec-canary, terraformState: '{"a": "state-canary"}', outputs: {message: output-canary}}
---
apiVersion: net.example.org/v1
kind: Network
metadata: {name: network, namespace: root-cause, uid: network, annotations: {crossplane.io/composition-resource-name: network}}
spec: {forProvider: {password: spec-canary}}
status: {conditions: [{type: Synced, status: 'True'}]}
---
{apiVersion: v1, kind: Event, metadata: {name: e1, namespace: root-cause}, involvedObject: {uid: network}, type: Normal, reason: UpdatedExternalResource, message: 'asked for an update', lastTimestamp: '2026-01-01T00:59:00Z', count: 61}
---
{apiVersion: v1, kind: Event, metadata: {name: e2, namespace: root-cause}, involvedObject: {uid: network}, type: Normal, reason: CreatedExternalResource, message: 'created', lastTimestamp: '2026-01-01T00:20:00Z'}
---
{apiVersion: v1, kind: Event, metadata: {name: e3, namespace: root-cause}, involvedObject: {uid: shop}, type: Warning, reason: ComposeResources, message: 'Pipeline step "compose": long over', lastTimestamp: '2026-01-01T00:30:00Z'}
---
{apiVersion: v1, kind: Event, metadata: {name: e4, namespace: root-cause}, involvedObject: {uid: shop}, type: Warning, reason: ComposeResources, message: '(combined from similar events): Pipeline step "compose": this still holds', lastTimestamp: '2026-01-01T00:46:00Z'}
---
{apiVersion: v1, kind: Event, metadata: {name: e5, namespace: root-cause}, involvedObject: {uid: a}, type: Warning, reason: CannotConnect, message: 'long over', lastTimestamp: '2026-01-01T00:30:00Z'}
