apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: stacks.example.org
spec:
  # A namespaced XR could not compose an EnvironmentConfig.
  scope: Cluster
  group: example.org
  names: {kind: Stack, plural: stacks}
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
              source: {type: string, default: Secret}
              poke: {type: string}
          status:
            type: object
            properties:
              seen:
                description: The resourceVersion of each resource that the pipeline last observed.
                type: object
                additionalProperties: {type: string}
---
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: apps.example.org
spec:
  scope: Namespaced
  group: example.org
  names: {kind: App, plural: apps, shortNames: [xapp]}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object}
          status: {type: object, properties: {record: {type: string, description: What the last step saw.}}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xlegacies.example.org
spec:
  group: example.org
  names: {kind: XLegacy, plural: xlegacies}
  claimNames: {kind: Legacy, plural: legacies}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema: {type: object, properties: {spec: {type: object}}}
