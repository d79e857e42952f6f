autoReady: [certificate]
marked: [reader, traffic]
renders:
- name: without our step
  withoutStep: true
  unready: [reader, traffic]
- name: with our step
- name: before the Certificate has a status
  new: [certificate]
  unready: [certificate]
