autoReady: [credentials, folder]
marked: [provider-config]
renders:
- name: without our step the Folder is never created
  withoutStep: true
  missing: [folder]
  unready: [provider-config]
  withheld: [folder]
- name: the Folder waits for the ProviderConfig
  missing: [folder, provider-config]
  unready: [provider-config]
  withheld: [folder]
- name: the Folder waits for the credentials
  missing: [credentials, folder]
  unready: [credentials]
  withheld: [folder]
- name: the Folder is created once both exist
  missing: [folder]
  unready: [folder]
- name: all exist
- name: the Folder stays when both are lost
  missing: [credentials, provider-config]
  unready: [credentials, provider-config]
