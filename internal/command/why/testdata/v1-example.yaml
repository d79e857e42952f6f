# why tenant/shop -n default
# Recorded on Crossplane 1.20.11 from example/claim, and trimmed.
apiVersion: example.org/v1
kind: Tenant
metadata: {creationTimestamp: '2026-12-26T09:32:19Z', name: shop, namespace: default, uid: default-0}
spec:
  compositeDeletePolicy: Background
  compositionRef: {name: tenant}
  compositionRevisionRef: {name: tenant-d6ac582}
  region: eu-west-1
  resourceRef: {apiVersion: example.org/v1, kind: XTenant, name: shop-fmx8z}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: example.org/v1
kind: XTenant
metadata: {creationTimestamp: '2026-12-26T09:32:19Z', name: shop-fmx8z, uid: default-1}
spec:
  claimRef: {apiVersion: example.org/v1, kind: Tenant, name: shop, namespace: default}
  compositionRef: {name: tenant}
  compositionRevisionRef: {name: tenant-d6ac582}
  compositionUpdatePolicy: Automatic
  region: eu-west-1
  resourceRefs:
  - {apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, name: shop-fmx8z}
  - {apiVersion: helm.crossplane.io/v1beta1, kind: ProviderConfig, name: shop-fmx8z}
status:
  conditions:
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: ReconcileSuccess, status: 'True', type: Synced}
  - {lastTransitionTime: '2026-12-26T09:32:19Z', reason: Available, status: 'True', type: Ready}
---
apiVersion: apiextensions.crossplane.io/v1beta1
data: {region: eu-west-1}
kind: EnvironmentConfig
metadata:
  annotations: {crossplane.io/composition-resource-name: environment}
  creationTimestamp: '2026-12-26T09:32:19Z'
  name: shop-fmx8z
  ownerReferences:
  - {controller: true, uid: default-1}
  uid: default-2
---
apiVersion: helm.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  annotations: {crossplane.io/composition-resource-name: provider-config}
  creationTimestamp: '2026-12-26T09:32:19Z'
  name: shop-fmx8z
  ownerReferences:
  - {controller: true, uid: default-1}
  uid: default-3
spec:
  credentials: {source: InjectedIdentity}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  labels: {crossplane.io/composition-name: tenant}
  name: tenant-d6ac582
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XTenant}
  mode: Pipeline
  pipeline:
  - functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          apiVersion: helm.crossplane.io/v1beta1
          kind: ProviderConfig
          metadata:
            name: {{ .observed.composite.resource.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: provider-config
          spec:
            credentials: {source: InjectedIdentity}
          ---
          apiVersion: apiextensions.crossplane.io/v1beta1
          kind: EnvironmentConfig
          metadata:
            name: {{ .observed.composite.resource.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: environment
          data:
            region: {{ .observed.composite.resource.spec.region | quote }}
      kind: GoTemplate
      source: Inline
    step: compose
  - functionRef: {name: function-auto-ready}
    step: auto-ready
  - functionRef: {name: function-always-ready}
    step: always-ready
  revision: 1
