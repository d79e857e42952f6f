# Inputs as users stored them under v1beta1, with the objects of objects.yaml that commit
# a6471c7 marked and some that it left, by reason. Change an entry only if it
# recorded a mistake, and then say in CHANGELOG.md what users must do.
- name: no input
  input: {}
  marked:
    NoConditions: [configmap, secret, serviceaccount, namespace, limitrange, resourcequota, podtemplate, endpoints, service, role,
      rolebinding, clusterrole, clusterrolebinding, networkpolicy, ingressclass, endpointslice, storageclass, csidriver,
      volumeattributesclass, mutatingwebhookconfiguration, validatingwebhookconfiguration, validatingadmissionpolicybinding,
      priorityclass, runtimeclass, lease, deviceclass, resourceclaimtemplate, environmentconfig, composition,
      deploymentruntimeconfig, imageconfig, controllerconfig, storeconfig, provider-config-aws, provider-config-legacy,
      annotated-true]
    ReadyTrue: [provider-config-ready]
  left:
    BadAnnotation: [annotated-ture]
    Excluded: [annotated-false]
    NotSelected: [provider-config-ceph]
    Terminating: [widget-deleted]
- name: detection off
  input: {autoDetect: None}
  marked:
    NoConditions: [annotated-true]
  left:
    BadAnnotation: [annotated-ture]
    Excluded: [annotated-false]
    NotSelected: [provider-config-ceph]
    Terminating: [widget-deleted]
- name: schemas
  input: {autoDetect: Schema, ttl: 5m, metadata: {name: a}, resources: null}
  marked:
    NoConditions: [configmap, secret, serviceaccount, namespace, limitrange, resourcequota, podtemplate, endpoints, service, role,
      rolebinding, clusterrole, clusterrolebinding, networkpolicy, ingressclass, endpointslice, storageclass, csidriver,
      volumeattributesclass, mutatingwebhookconfiguration, validatingwebhookconfiguration, validatingadmissionpolicybinding,
      priorityclass, runtimeclass, lease, deviceclass, resourceclaimtemplate, environmentconfig, composition,
      deploymentruntimeconfig, imageconfig, controllerconfig, storeconfig, provider-config-aws, provider-config-legacy,
      annotated-true]
    ReadyTrue: [provider-config-ready]
  left:
    BadAnnotation: [annotated-ture]
    Excluded: [annotated-false]
    NeedsSchema: [provider-config-ceph]
    Terminating: [widget-deleted]
- name: every field
  input: {apiVersion: alwaysready.fn.crossplane.io/v1beta1, kind: Input, autoDetect: KnownKinds, ttl: 5m, resources: [{apiVersion:
    traefik.io/v1alpha1, kind: Middleware}, {name: "provider-config-*"}, {labelSelector: {matchLabels: {example.org/static: "true"}}},
    {annotations: {example.org/source: "https://git.example.org/*"}}, {kind: PodDisruptionBudget, when: NoReadyCondition}], exclude:
    [{name: provider-config-legacy}]}
  marked:
    NoConditions: [configmap, secret, serviceaccount, namespace, limitrange, resourcequota, podtemplate, endpoints, service, role,
      rolebinding, clusterrole, clusterrolebinding, networkpolicy, ingressclass, endpointslice, storageclass, csidriver,
      volumeattributesclass, mutatingwebhookconfiguration, validatingwebhookconfiguration, validatingadmissionpolicybinding,
      priorityclass, runtimeclass, lease, deviceclass, resourceclaimtemplate, environmentconfig, composition,
      deploymentruntimeconfig, imageconfig, controllerconfig, storeconfig, provider-config-aws, provider-config-ceph,
      middleware, budget-new, budget, backup-failed, widget, widget-phase, annotated-true]
    NoReadyCondition: [budget-failed]
    ReadyTrue: [provider-config-ready, bucket-ready]
  left:
    BadAnnotation: [annotated-ture]
    Excluded: [provider-config-legacy, annotated-false]
    SelfReporting: [volume, bucket-new, gateway-class, gateway-class-new]
    Terminating: [widget-deleted]
- name: a wildcard
  input: {resources: [{name: "*", when: NoConditions}]}
  marked:
    NoConditions: [configmap, secret, serviceaccount, namespace, limitrange, resourcequota, podtemplate, endpoints, service, role,
      rolebinding, clusterrole, clusterrolebinding, networkpolicy, ingressclass, endpointslice, storageclass, csidriver,
      volumeattributesclass, mutatingwebhookconfiguration, validatingwebhookconfiguration, validatingadmissionpolicybinding,
      priorityclass, runtimeclass, lease, deviceclass, resourceclaimtemplate, environmentconfig, composition,
      deploymentruntimeconfig, imageconfig, controllerconfig, storeconfig, provider-config-aws, provider-config-legacy,
      provider-config-ceph, middleware, budget-new, budget, backup-failed, widget, widget-phase, annotated-true]
    ReadyTrue: [provider-config-ready, bucket-ready]
  left:
    BadAnnotation: [annotated-ture]
    Excluded: [annotated-false]
    NotReady: [widget-unready]
    OtherConditions: [budget-failed]
    SelfReporting: [provider, volume, balancer, bucket-new, gateway-class, gateway-class-new, activation, definition]
    Terminating: [widget-deleted]
    UnreadableConditions: [widget-garbled]
- name: a wildcard that ignores other conditions
  input: {resources: [{apiVersion: "*", when: NoReadyCondition}]}
  marked:
    NoConditions: [configmap, secret, serviceaccount, namespace, limitrange, resourcequota, podtemplate, endpoints, service, role,
      rolebinding, clusterrole, clusterrolebinding, networkpolicy, ingressclass, endpointslice, storageclass, csidriver,
      volumeattributesclass, mutatingwebhookconfiguration, validatingwebhookconfiguration, validatingadmissionpolicybinding,
      priorityclass, runtimeclass, lease, deviceclass, resourceclaimtemplate, environmentconfig, composition,
      deploymentruntimeconfig, imageconfig, controllerconfig, storeconfig, provider-config-aws, provider-config-legacy,
      provider-config-ceph, middleware, budget-new, budget, backup-failed, widget, widget-phase, annotated-true]
    NoReadyCondition: [budget-failed]
    ReadyTrue: [provider-config-ready, bucket-ready]
  left:
    BadAnnotation: [annotated-ture]
    Excluded: [annotated-false]
    NotReady: [widget-unready]
    SelfReporting: [provider, volume, balancer, bucket-new, gateway-class, gateway-class-new, activation, definition]
    Terminating: [widget-deleted]
    UnreadableConditions: [widget-garbled]
- name: a wildcard that ignores the status
  input: {resources: [{kind: "*", when: Exists}]}
  marked:
    Exists: [configmap, secret, serviceaccount, namespace, limitrange, resourcequota, podtemplate, endpoints, service, role,
      rolebinding, clusterrole, clusterrolebinding, networkpolicy, ingressclass, endpointslice, storageclass, csidriver,
      volumeattributesclass, mutatingwebhookconfiguration, validatingwebhookconfiguration, validatingadmissionpolicybinding,
      priorityclass, runtimeclass, lease, deviceclass, resourceclaimtemplate, environmentconfig, composition,
      deploymentruntimeconfig, imageconfig, controllerconfig, storeconfig, provider-config-aws, provider-config-ready,
      provider-config-legacy, provider-config-ceph, middleware, budget-new, budget, budget-failed, backup-failed,
      gateway-class, gateway-class-new, activation, definition, provider, volume, balancer, bucket-new, bucket-ready, widget,
      widget-phase, widget-unready, widget-garbled, annotated-true]
  left:
    BadAnnotation: [annotated-ture]
    Excluded: [annotated-false]
    Terminating: [widget-deleted]
- name: exact rules
  input: {resources: [{kind: persistentvolumeclaim}, {metadataName: balancer}, {apiVersion: s3.aws.upbound.io, kind: Bucket}, {apiVersion:
    "pkg.crossplane.io/*", kind: Provider, when: NoReadyCondition}]}
  marked:
    NoConditions: [volume, balancer, bucket-new, annotated-true]
    NoReadyCondition: [provider]
    ReadyTrue: [bucket-ready]
  left:
    BadAnnotation: [annotated-ture]
    Excluded: [annotated-false]
    NotSelected: [provider-config-ceph]
    Terminating: [widget-deleted]
- name: a namespace and an expression
  input: {resources: [{namespace: "w*", labelSelector: {matchExpressions: [{key: example.org/static, operator: In, values: ["true"]}]}}]}
  marked:
    NoConditions: [budget-new, backup-failed, widget-phase, annotated-true]
    ReadyTrue: [bucket-ready]
  left:
    BadAnnotation: [annotated-ture]
    Excluded: [annotated-false]
    NotSelected: [provider-config-ceph]
    SelfReporting: [volume, bucket-new, gateway-class, gateway-class-new]
    Terminating: [widget-deleted]
