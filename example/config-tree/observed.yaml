apiVersion: aws.m.upbound.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: production
  annotations:
    crossplane.io/composition-resource-name: provider-config
spec:
  credentials: {source: IRSA}
status:
  users: 3
---
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: production
  annotations:
    crossplane.io/composition-resource-name: environment
data:
  region: eu-west-1
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: provider-aws
  annotations:
    crossplane.io/composition-resource-name: runtime
spec:
  serviceAccountTemplate:
    metadata: {name: provider-aws}
---
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: storage
  annotations:
    crossplane.io/composition-resource-name: activation
spec:
  activate: [buckets.s3.aws.m.upbound.io]
status:
  activated: [buckets.s3.aws.m.upbound.io]
  conditions:
  - {type: Healthy, status: "True", reason: Healthy, lastTransitionTime: "2026-01-01T00:00:00Z"}
