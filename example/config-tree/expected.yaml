autoReady: []
marked: [activation, environment, provider-config, runtime]
renders:
- name: without our step
  withoutStep: true
  unready: [activation, environment, provider-config, runtime]
- name: with our step
- name: before the activation policy is Healthy
  new: [activation]
  unready: [activation]
