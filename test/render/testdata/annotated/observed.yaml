apiVersion: aws.m.upbound.io/v1beta1
kind: ProviderConfig
metadata: {name: config, namespace: shop, annotations: {crossplane.io/composition-resource-name: config}}
---
apiVersion: s3.aws.m.upbound.io/v1beta1
kind: Bucket
metadata: {name: bucket, namespace: shop, annotations: {crossplane.io/composition-resource-name: bucket}}
spec: {forProvider: {}}
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress, namespace: shop, annotations: {crossplane.io/composition-resource-name: ingress}}
status: {loadBalancer: {}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop, annotations: {crossplane.io/composition-resource-name: web}}
spec: {replicas: 0}
status:
  observedGeneration: 1
  conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True"}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report, namespace: shop, annotations: {crossplane.io/composition-resource-name: report}}
spec: {schedule: "0 0 1 * *", suspend: false}
status: {}
