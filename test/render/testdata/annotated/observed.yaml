apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop, annotations: {crossplane.io/composition-resource-name: web}}
spec: {replicas: 1}
status:
  replicas: 1
  updatedReplicas: 1
  availableReplicas: 1
  conditions: [{type: Available, status: "True"}]
---
apiVersion: s3.aws.m.upbound.io/v1beta1
kind: Bucket
metadata: {name: bucket, namespace: shop, annotations: {crossplane.io/composition-resource-name: bucket}}
spec: {forProvider: {}}
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: aws.m.upbound.io/v1beta1
kind: ProviderConfig
metadata: {name: config, namespace: shop, annotations: {crossplane.io/composition-resource-name: config}}
---
apiVersion: example.org/v1
kind: FeatureFlag
metadata: {name: flag, namespace: shop, annotations: {crossplane.io/composition-resource-name: flag}}
---
apiVersion: cilium.io/v2
kind: CiliumNetworkPolicy
metadata: {name: egress, namespace: shop, annotations: {crossplane.io/composition-resource-name: egress}}
status:
  conditions: [{type: Valid, status: "True"}]
