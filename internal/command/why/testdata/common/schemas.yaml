# As much of the in-house kinds' CRDs as their schemas need.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.org
  names: {kind: Plain}
  versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {}}}}}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.org
  names: {kind: ClusterFlag}
  versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {}}}}}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.org
  names: {kind: Reporting}
  versions: [{name: v1, schema: {openAPIV3Schema: {properties: {status: {x-kubernetes-preserve-unknown-fields: true}}}}}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.org
  names: {kind: Phased}
  versions: [{name: v1, schema: {openAPIV3Schema: {properties: {status: {properties: {phase: {}}}}}}}]
