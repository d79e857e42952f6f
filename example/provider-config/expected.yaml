marked: [provider-config]
renders:
- name: without our step
  withoutStep: true
  unready: [provider-config]
- name: with our step
- name: with our step, before the ProviderConfig exists
  missing: [provider-config]
  unready: [provider-config]
