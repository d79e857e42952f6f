# What commit 00d5092 printed, and how it exited. "..." stands for prose, which may change. Change an entry only if it recorded a mistake.
- args: why app/ready -o json
  exit: 0
  rows:
  - {name: ready, apiVersion: example.org/v1, kind: App, namespace: default, metadataName: ready, marked: false, reason: Composite, message: '...', state: Ready, owner: ''}
  - {name: role, apiVersion: rbac.authorization.k8s.io/v1, kind: Role, namespace: default, metadataName: role, marked: true, reason: NoConditions, message: '...', state: Ready, owner: App/ready}
- args: why app/unready -o json
  exit: 2
  rows:
  - {name: unready, apiVersion: example.org/v1, kind: App, namespace: default, metadataName: unready, marked: false, reason: Composite, message: '...', state: Waiting, owner: ''}
  - {name: plain, apiVersion: example.org/v1, kind: Plain, namespace: default, metadataName: plain, marked: false, reason: NotSelected, message: '...', state: Stuck, fix: {apiVersion: example.org, kind: Plain}, owner: App/unready}
  - {name: absent, apiVersion: rbac.authorization.k8s.io/v1, kind: Role, namespace: default, metadataName: absent, marked: false, reason: NotObserved, message: '...', state: Missing, owner: App/unready}
  - {name: broken, apiVersion: rbac.authorization.k8s.io/v1, kind: Role, namespace: default, metadataName: broken, marked: false, reason: Unreadable, message: '...', state: Unknown, owner: App/unready}
  - {name: forbidden, apiVersion: rbac.authorization.k8s.io/v1, kind: Role, namespace: default, metadataName: forbidden, marked: false, reason: Forbidden, message: '...', state: Unknown, owner: App/unready}
  - {name: deleted, apiVersion: rbac.authorization.k8s.io/v1, kind: Role, namespace: default, metadataName: deleted, marked: false, reason: Terminating, message: '...', state: Waiting, owner: App/unready}
  - {name: installing, apiVersion: pkg.crossplane.io/v1, kind: Provider, namespace: default, metadataName: installing, marked: false, reason: AwaitingConditions, message: '...', state: Waiting, owner: App/unready}
  - {name: healthy, apiVersion: pkg.crossplane.io/v1, kind: Provider, namespace: default, metadataName: healthy, marked: true, reason: ReadyConditions, message: '...', state: Ready, owner: App/unready}
  - {name: role, apiVersion: rbac.authorization.k8s.io/v1, kind: Role, namespace: default, metadataName: role, marked: true, reason: NoConditions, message: '...', state: Ready, owner: App/unready}
  - {name: secret, apiVersion: v1, kind: Secret, namespace: default, metadataName: secret, marked: false, reason: AutoReady, message: '...', state: Ready, owner: App/unready}
- args: why app/incomplete -o json
  exit: 2
  rows:
  - {name: incomplete, apiVersion: example.org/v1, kind: App, namespace: default, metadataName: incomplete, marked: false, reason: Composite, message: '...', state: Ready, owner: ''}
  - {name: absent, apiVersion: rbac.authorization.k8s.io/v1, kind: Role, namespace: default, metadataName: absent, marked: false, reason: NotObserved, message: '...', state: Missing, owner: App/incomplete}
- args: why app/unassessed -o json
  exit: 2
  rows:
  - {name: unassessed, apiVersion: example.org/v1, kind: App, namespace: default, metadataName: unassessed, marked: false, reason: Composite, message: '...', state: Waiting, owner: ''}
  - {name: role, apiVersion: rbac.authorization.k8s.io/v1, kind: Role, namespace: default, metadataName: role, marked: false, reason: NotAssessed, message: '...', state: Unknown, owner: App/unassessed}
- args: why app/absent -o json
  exit: 1
- args: why -n other -o json
  exit: 0
- args: lint lint/errors.yaml -o json
  exit: 2
  rows:
  - {file: lint/errors.yaml, composition: invalid, step: ours, severity: error, reason: InvalidInput, message: '...', fix: '...'}
  - {file: lint/errors.yaml, composition: first, step: ours, severity: error, reason: StepIsFirst, message: '...', fix: '...'}
  - {file: lint/errors.yaml, composition: later, step: ours, severity: error, reason: ComposedLater, message: '...', fix: '...'}
  - {file: lint/errors.yaml, composition: early, step: ours, severity: warning, reason: BeforeAutoReady, message: '...', fix: '...'}
  - {file: lint/errors.yaml, composition: sequenced, step: ours, severity: error, reason: AfterSequencer, message: '...', fix: '...'}
  - {file: lint/errors.yaml, composition: mistyped, step: '', severity: error, reason: WrongKind, message: '...', fix: '...'}
- args: lint lint/warnings.yaml -o json
  exit: 0
  rows:
  - {file: lint/warnings.yaml, composition: alone, step: ours, severity: warning, reason: NoAutoReady, message: '...', fix: '...'}
  - {file: lint/warnings.yaml, composition: unmatchable, step: ours, severity: warning, reason: RuleMatchesNothing, message: '...', fix: '...'}
  - {file: lint/warnings.yaml, composition: annotated, step: compose, severity: warning, reason: ReadyAnnotation, message: '...', fix: '...'}
  - {file: lint/warnings.yaml, composition: unchecked, step: compose, severity: warning, reason: NoneCheck, message: '...', fix: '...'}
  - {file: lint/warnings.yaml, composition: legacy, step: '', severity: warning, reason: LegacyComposition, message: '...', fix: '...'}
- args: lint lint/without-our-step.yaml -o json
  exit: 1
- args: lint lint/unreadable.yaml -o json
  exit: 1
  rows:
  - {file: lint/unreadable.yaml, composition: '', step: '', severity: error, reason: Unreadable, message: '...', fix: '...'}
