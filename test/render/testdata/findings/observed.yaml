# A Secret that has no token yet, a Role, and a Bucket that fails.
apiVersion: v1
kind: Secret
metadata: {name: token, namespace: shop, annotations: {crossplane.io/composition-resource-name: token}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: role, namespace: shop, annotations: {crossplane.io/composition-resource-name: role}}
---
apiVersion: s3.aws.m.upbound.io/v1beta1
kind: Bucket
metadata: {name: bucket, namespace: shop, annotations: {crossplane.io/composition-resource-name: bucket}}
spec: {forProvider: {}}
status:
  conditions: [{type: Ready, status: "False"}]
