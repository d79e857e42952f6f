autoReady: [certificate]
marked: [flag, reader]
renders:
- name: without our step
  withoutStep: true
  unready: [flag, reader]
- name: with our step
- name: before the Certificate has a status
  new: [certificate]
  unready: [certificate]
