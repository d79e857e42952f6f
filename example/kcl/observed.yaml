apiVersion: iam.aws.m.upbound.io/v1beta1
kind: Role
metadata:
  name: shop
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: iam-role
spec:
  forProvider: {}
status:
  conditions:
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: shop
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: service-account
    eks.amazonaws.com/role-arn: arn:aws:iam::123456789012:role/shop
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: shop
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: role
rules:
- {apiGroups: [""], resources: [configmaps], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: shop
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: role-binding
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: shop}
subjects:
- {kind: ServiceAccount, name: shop, namespace: shop}
