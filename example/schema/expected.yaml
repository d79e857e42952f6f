autoReady: [certificate]
marked: [compress, reader]
renders:
- name: without our step
  withoutStep: true
  unready: [compress, reader]
- name: with our step
- name: before the Certificate has a status
  new: [certificate]
  unready: [certificate]
