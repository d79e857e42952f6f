autoReady: [iam-role, service-account]
marked: [role, role-binding]
renders:
- name: without our step
  withoutStep: true
  unready: [role, role-binding]
- name: with our step
- name: before the IAM Role has a status
  new: [iam-role]
  unready: [iam-role]
