# Two kinds named Role: the IAM one is waited for, and the RBAC one is marked.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: kcl
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Identity
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef:
      name: function-kcl
    input:
      apiVersion: krm.kcl.dev/v1alpha1
      kind: KCLInput
      spec:
        source: |
          import json

          xr = option("params").oxr.metadata
          account = "arn:aws:iam::123456789012"
          issuer = "oidc.example.org"

          named = lambda resource: str -> {str:} {
              {name = xr.name, annotations = {"krm.kcl.dev/composition-resource-name" = resource}}
          }

          trust = json.encode({
              Version = "2012-10-17"
              Statement = [{
                  Effect = "Allow"
                  Action = "sts:AssumeRoleWithWebIdentity"
                  Principal = {Federated = account + ":oidc-provider/" + issuer}
                  Condition = {StringEquals = {"oidc.example.org:sub" = "system:serviceaccount:" + xr.namespace + ":" + xr.name}}
              }]
          })

          items = [
              {
                  apiVersion = "iam.aws.m.upbound.io/v1beta1"
                  kind = "Role"
                  metadata = named("iam-role")
                  spec.forProvider.assumeRolePolicy = trust
              }
              {
                  apiVersion = "v1"
                  kind = "ServiceAccount"
                  metadata.name = xr.name
                  metadata.annotations = {
                      "krm.kcl.dev/composition-resource-name" = "service-account"
                      "eks.amazonaws.com/role-arn" = account + ":role/" + xr.name
                  }
              }
              {
                  apiVersion = "rbac.authorization.k8s.io/v1"
                  kind = "Role"
                  metadata = named("role")
                  rules = [{apiGroups = [""], resources = ["configmaps"], verbs = ["get"]}]
              }
              {
                  apiVersion = "rbac.authorization.k8s.io/v1"
                  kind = "RoleBinding"
                  metadata = named("role-binding")
                  roleRef = {apiGroup = "rbac.authorization.k8s.io", kind = "Role", name = xr.name}
                  subjects = [{kind = "ServiceAccount", name = xr.name, namespace = xr.namespace}]
              }
          ]
  - step: auto-ready
    functionRef:
      name: function-auto-ready
  - step: always-ready
    functionRef:
      name: function-always-ready
