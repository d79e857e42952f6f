# Inputs as users stored them under v1beta1, with the objects of objects.yaml that commit 00d5092
# marked and some that it left, by reason. Change an entry only if it recorded a mistake.
- name: no input
  input: {}
  marked:
    NoConditions: [configmap, secret, serviceaccount, namespace, limitrange, resourcequota, podtemplate, endpoints, service,
      mutatingwebhookconfiguration, validatingwebhookconfiguration, validatingadmissionpolicy, validatingadmissionpolicybinding,
      mutatingadmissionpolicy, mutatingadmissionpolicybinding, clustertrustbundle, lease, endpointslice,
      prioritylevelconfiguration, referencegrant, networkpolicy, ingressclass, runtimeclass, poddisruptionbudget, role,
      rolebinding, clusterrole, clusterrolebinding, deviceclass, resourceclaimtemplate, priorityclass, volumesnapshotclass,
      storageclass, csidriver, volumeattributesclass, environmentconfig, composition, deploymentruntimeconfig, imageconfig,
      controllerconfig, storeconfig, appproject, workflowtemplate, objectstore, backendconfig, metrictemplate, password,
      triggerauthentication, clustertriggerauthentication, ipaddresspool, l2advertisement, bgpadvertisement, servicemonitor,
      podmonitor, prometheusrule, probe, scrapeconfig, alertmanagerconfig, virtualservice, destinationrule, gateway,
      clusterimagecatalog, scheduledbackup, peerauthentication, middleware, ingressroute, ingressroutetcp, serverstransport,
      tlsoption, budget-no-pods]
  left:
    NotSelected: [budget-sync-failed, backup-error]
- name: readyConditions
  input: {resources: [{apiVersion: pkg.crossplane.io, kind: Provider, readyConditions: [Installed, Healthy]}, {kind: Widget, readyConditions: ["*/Applied"]}]}
  marked:
    ReadyConditions: [provider-healthy, applied]
  left:
    AwaitingConditions: [provider-installed, provider-unhealthy, provider-new, partly-applied, only-ready, string-status]
    NotReady: [applied-unready]
    UnreadableConditions: [garbled]
- name: readyConditions beside another rule
  input: {resources: [{kind: Widget}, {name: "*applied", readyConditions: [a/Applied]}]}
  marked:
    NoConditions: [string-status]
    ReadyConditions: [applied, partly-applied]
    ReadyTrue: [only-ready]
  left:
    NotReady: [applied-unready]
    UnreadableConditions: [garbled]
