autoReady: [certificate, policy-database]
marked: [dns, egress, flag, limit, policy-ingress, tls]
renders:
- name: without our step
  withoutStep: true
  unready: [dns, egress, flag, limit, policy-ingress, tls]
- name: with our step
- name: before the Certificate, the Cilium policy and the Grant have a status
  new: [certificate, egress, policy-database]
  unready: [certificate, egress, policy-database]
