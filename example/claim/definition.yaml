# A v1 XRD with a claim. Its XR is cluster-scoped, on Crossplane 1.x and 2.x alike.
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xtenants.example.org
spec:
  group: example.org
  names: {kind: XTenant, plural: xtenants}
  claimNames: {kind: Tenant, plural: tenants}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              region: {type: string}
