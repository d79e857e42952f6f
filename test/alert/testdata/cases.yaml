rule_files: [rules.yaml]
tests:
- name: a resource that is counted every minute
  interval: 1m
  input_series:
  - series: function_always_ready_stuck_resources_total{group="example.org", kind="Widget"}
    values: 1+1x30 31x30
  alert_rule_test:
  - {eval_time: 10m, alertname: ComposedResourceStuck}
  - eval_time: 20m
    alertname: ComposedResourceStuck
    exp_alerts:
    - exp_labels: {group: example.org, kind: Widget, severity: warning}
      exp_annotations:
        summary: "A composed Widget keeps an XR from turning Ready. Run: function-always-ready why -A"
  - {eval_time: 45m, alertname: ComposedResourceStuck}
- name: a new resource that gets its status after a few reconciles
  interval: 1m
  input_series:
  - series: function_always_ready_stuck_resources_total{group="example.org", kind="Widget"}
    values: 1 2 3x40
  alert_rule_test:
  - {eval_time: 17m, alertname: ComposedResourceStuck}
  - {eval_time: 30m, alertname: ComposedResourceStuck}
