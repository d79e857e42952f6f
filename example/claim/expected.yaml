marked: [environment, provider-config]
renders:
- name: without our step
  withoutStep: true
  unready: [environment, provider-config]
- name: with our step
