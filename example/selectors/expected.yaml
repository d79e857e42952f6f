autoReady: [certificate, policy-database]
marked: [alerts, budget, compress, metrics, policy-ingress, tls]
renders:
- name: without our step
  withoutStep: true
  unready: [alerts, budget, compress, metrics, policy-ingress, tls]
- name: with our step
- name: before the Certificate and the Grant have a status
  new: [certificate, policy-database]
  unready: [certificate, policy-database]
