---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: inputs.alwaysready.fn.crossplane.io
spec:
  group: alwaysready.fn.crossplane.io
  names:
    categories:
    - crossplane
    kind: Input
    listKind: InputList
    plural: inputs
    singular: input
  scope: Namespaced
  versions:
  - name: v1beta1
    schema:
      openAPIV3Schema:
        description: |-
          Input says which composed resources to mark ready although they have no Ready
          condition. It is optional: without it, the known kinds are marked.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          autoDetect:
            description: |-
              AutoDetect selects resources without a rule. KnownKinds selects kinds
              that never report, such as ProviderConfig, EnvironmentConfig and Role.
              Schema adds every kind whose schema has no status, and needs Crossplane
              2.2. The default is KnownKinds when resources is empty, and else None.
            enum:
            - None
            - KnownKinds
            - Schema
            type: string
          exclude:
            description: |-
              Exclude leaves resources to other steps, whatever selects them. It does
              not undo another step's verdict, and the XR still waits for them.
            items:
              description: |-
                A Selector matches the resources that match all of its fields, of which it
                needs at least one. A pattern matches the whole string, and its only special
                character is *, which stands for any text.
              minProperties: 1
              properties:
                annotations:
                  additionalProperties:
                    type: string
                  description: |-
                    Annotations maps exact keys to patterns for their values; "*" asks only
                    that the key is present. They are matched against the live annotations,
                    overlaid with the desired ones.
                  minProperties: 1
                  type: object
                apiVersion:
                  description: |-
                    APIVersion is a pattern: group/version, v1 for the core group, a group
                    alone or group/* for any of its versions, or * for any group.
                  minLength: 1
                  type: string
                kind:
                  description: Kind is a pattern. Letter case is ignored.
                  minLength: 1
                  type: string
                labelSelector:
                  description: |-
                    LabelSelector is matched against the live labels, overlaid with the
                    desired ones.
                  properties:
                    matchExpressions:
                      description: matchExpressions is a list of label selector requirements.
                        The requirements are ANDed.
                      items:
                        description: |-
                          A label selector requirement is a selector that contains values, a key, and an operator that
                          relates the key and values.
                        properties:
                          key:
                            description: key is the label key that the selector applies
                              to.
                            type: string
                          operator:
                            description: |-
                              operator represents a key's relationship to a set of values.
                              Valid operators are In, NotIn, Exists and DoesNotExist.
                            type: string
                          values:
                            description: |-
                              values is an array of string values. If the operator is In or NotIn,
                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                              the values array must be empty. This array is replaced during a strategic
                              merge patch.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                        required:
                        - key
                        - operator
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    matchLabels:
                      additionalProperties:
                        type: string
                      description: |-
                        matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                        map is equivalent to an element of matchExpressions, whose key field is "key", the
                        operator is "In", and the values array contains only "value". The requirements are ANDed.
                      type: object
                  type: object
                  x-kubernetes-map-type: atomic
                metadataName:
                  description: MetadataName is a pattern for the live object's metadata.name.
                  minLength: 1
                  type: string
                name:
                  description: |-
                    Name is a pattern for the composition resource name, which is the one
                    that Crossplane lists in "Unready resources".
                  minLength: 1
                  type: string
                namespace:
                  description: Namespace is a pattern for the live object's namespace.
                  minLength: 1
                  type: string
              type: object
            maxItems: 1000
            type: array
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          resources:
            description: Resources are the rules. Any one of them may select a resource.
            items:
              description: A Rule selects resources, and says when to mark them.
              minProperties: 1
              properties:
                annotations:
                  additionalProperties:
                    type: string
                  description: |-
                    Annotations maps exact keys to patterns for their values; "*" asks only
                    that the key is present. They are matched against the live annotations,
                    overlaid with the desired ones.
                  minProperties: 1
                  type: object
                apiVersion:
                  description: |-
                    APIVersion is a pattern: group/version, v1 for the core group, a group
                    alone or group/* for any of its versions, or * for any group.
                  minLength: 1
                  type: string
                kind:
                  description: Kind is a pattern. Letter case is ignored.
                  minLength: 1
                  type: string
                labelSelector:
                  description: |-
                    LabelSelector is matched against the live labels, overlaid with the
                    desired ones.
                  properties:
                    matchExpressions:
                      description: matchExpressions is a list of label selector requirements.
                        The requirements are ANDed.
                      items:
                        description: |-
                          A label selector requirement is a selector that contains values, a key, and an operator that
                          relates the key and values.
                        properties:
                          key:
                            description: key is the label key that the selector applies
                              to.
                            type: string
                          operator:
                            description: |-
                              operator represents a key's relationship to a set of values.
                              Valid operators are In, NotIn, Exists and DoesNotExist.
                            type: string
                          values:
                            description: |-
                              values is an array of string values. If the operator is In or NotIn,
                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                              the values array must be empty. This array is replaced during a strategic
                              merge patch.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                        required:
                        - key
                        - operator
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    matchLabels:
                      additionalProperties:
                        type: string
                      description: |-
                        matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                        map is equivalent to an element of matchExpressions, whose key field is "key", the
                        operator is "In", and the values array contains only "value". The requirements are ANDed.
                      type: object
                  type: object
                  x-kubernetes-map-type: atomic
                metadataName:
                  description: MetadataName is a pattern for the live object's metadata.name.
                  minLength: 1
                  type: string
                name:
                  description: |-
                    Name is a pattern for the composition resource name, which is the one
                    that Crossplane lists in "Unready resources".
                  minLength: 1
                  type: string
                namespace:
                  description: Namespace is a pattern for the live object's namespace.
                  minLength: 1
                  type: string
                readyConditions:
                  description: |-
                    ReadyConditions are patterns for the condition types that stand for Ready
                    on this kind. The rule marks a resource when each pattern matches one of
                    its conditions, all that match are "True", and it has no Ready condition
                    that isn't. A rule cannot have both this and when.
                  items:
                    minLength: 1
                    type: string
                  minItems: 1
                  type: array
                when:
                  description: |-
                    When to mark a selected resource that exists and is not being deleted.
                    NoConditions, the default: it has no conditions, or Ready=True.
                    NoReadyCondition: conditions of other types are ignored too.
                    Exists: its status is ignored, even Ready=False.
                  enum:
                  - NoConditions
                  - NoReadyCondition
                  - Exists
                  type: string
              type: object
            maxItems: 1000
            type: array
          ttl:
            description: |-
              TTL is how long Crossplane may cache the response, as a Go duration such
              as 5m. The default, 0, leaves the requeue interval to the other steps.
            type: string
        type: object
    served: true
    storage: true
