autoReady: [certificate, policy-database]
marked: [dns, egress, limit, policy-ingress, tls, traffic]
renders:
- name: without our step
  withoutStep: true
  unready: [dns, egress, limit, policy-ingress, tls, traffic]
- name: with our step
- name: before the Certificate, the Cilium policy and the Grant have a status
  new: [certificate, egress, policy-database]
  unready: [certificate, egress, policy-database]
