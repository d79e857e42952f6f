# A cluster-scoped XR that configures Crossplane itself.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: config-tree
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Platform
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          apiVersion: aws.m.upbound.io/v1beta1
          kind: ClusterProviderConfig
          metadata:
            name: production
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: provider-config
          spec:
            credentials: {source: IRSA}
          ---
          apiVersion: apiextensions.crossplane.io/v1beta1
          kind: EnvironmentConfig
          metadata:
            name: production
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: environment
          data:
            region: eu-west-1
          ---
          apiVersion: pkg.crossplane.io/v1beta1
          kind: DeploymentRuntimeConfig
          metadata:
            name: provider-aws
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: runtime
          spec:
            serviceAccountTemplate:
              metadata: {name: provider-aws}
          ---
          apiVersion: apiextensions.crossplane.io/v1alpha1
          kind: ManagedResourceActivationPolicy
          metadata:
            name: storage
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: activation
          spec:
            activate: [buckets.s3.aws.m.upbound.io]
  - step: auto-ready
    functionRef:
      name: function-auto-ready
  - step: always-ready
    functionRef:
      name: function-always-ready
    input:
      apiVersion: alwaysready.fn.crossplane.io/v1beta1
      kind: Input
      # A list of resources turns detection off unless it is set.
      autoDetect: KnownKinds
      resources:
      # It reports Healthy, never Ready.
      - apiVersion: apiextensions.crossplane.io
        kind: ManagedResourceActivationPolicy
        readyConditions: [Healthy]
