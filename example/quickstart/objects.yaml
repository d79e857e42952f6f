# One object for each rule of input.yaml, and one that a rule selects but must not mark.
apiVersion: example.org/v1
kind: FeatureFlag
metadata:
  name: shop-checkout
  annotations: {crossplane.io/composition-resource-name: flag}
---
apiVersion: example.org/v1
kind: Dashboard
metadata:
  name: shop-orders
  labels: {example.org/static: "true"}
  annotations: {crossplane.io/composition-resource-name: dashboard}
---
apiVersion: example.org/v1
kind: Settings
metadata:
  name: shop-web
  annotations: {crossplane.io/composition-resource-name: config-web}
---
apiVersion: example.org/v1
kind: Runbook
metadata:
  name: shop-outage
  annotations: {crossplane.io/composition-resource-name: runbook, example.org/source: git}
---
apiVersion: example.org/v1
kind: Database
metadata:
  name: shop-db
  annotations: {crossplane.io/composition-resource-name: config-db}
status:
  conditions:
  - {type: Ready, status: "False", reason: Creating}
