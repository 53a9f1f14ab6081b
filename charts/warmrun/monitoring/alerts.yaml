# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
groups:
- name: warmrun
  rules:
  - alert: WarmrunCallsFailing
    expr: sum by (namespace, function) (rate(warmrun_invocations_total {code=~"Internal|ConnectionLost|OwnerUnreachable|NotReady|StartupFailed"}[5m]))
      / sum by (namespace, function) (rate(warmrun_invocations_total[5m])) > 0.05
    for: 5m
    labels:
      severity: warning
    annotations:
      summary: Over 5% of a Function's calls fail for a cause other than its handler or its load.
  - alert: WarmrunFunctionSaturated
    expr: sum by (namespace, function) (rate(warmrun_invocations_total{code=~"Busy|QueueFull|QueueTimeout"}[5m]))
      > 0
    for: 10m
    labels:
      severity: warning
    annotations:
      summary: A Function turns calls away. Raise its `maxWorkers` or its `replicas`.
  - alert: WarmrunFunctionAtMaxReplicas
    expr: max by (namespace, function) (warmrun_function_saturation) > 1
    for: 15m
    labels:
      severity: warning
    annotations:
      summary: A Function is asked for more than its `maxReplicas` can do, so its calls wait.
  - alert: WarmrunUpdateStalled
    expr: max by (namespace, function, reason) (warmrun_function_stalled) > 0
    for: 5m
    labels:
      severity: warning
    annotations:
      summary: A Function's new revision cannot start, or its canary was withdrawn. `krt history` says
        why.
  - alert: WarmrunReplicasMissing
    expr: max by (namespace, function) (warmrun_function_ready_replicas) < max by (namespace, function)
      (warmrun_function_wanted_replicas)
    for: 10m
    labels:
      severity: warning
    annotations:
      summary: A Function that scales has fewer Runs than it wants. Its `Updated` condition says why.
  - alert: WarmrunTrafficReportsFailing
    expr: sum(rate(warmrun_failed_traffic_reports_total[2m])) > 0
    for: 5m
    labels:
      severity: warning
    annotations:
      summary: Reports do not reach the controller, so Functions do not wake or scale, and canaries are
        not judged.
  - alert: WarmrunRollStopped
    expr: max by (namespace, runtime, reason) (warmrun_runtime_stopped{reason=~"RollStopped|ScalingStopped"})
      == 1
    for: 10m
    labels:
      severity: warning
    annotations:
      summary: A Runtime cannot replace or remove a Pod, since a Run there has no working successor. Its
        conditions say why.
  - alert: WarmrunRuntimeAtMaxReplicas
    expr: max by (namespace, runtime) (warmrun_runtime_stopped{reason="AtMaximum"}) == 1
    for: 10m
    labels:
      severity: warning
    annotations:
      summary: A Runtime needs more Pods than its `maxReplicas`.
  - alert: WarmrunMemoryLimitReached
    expr: sum by (namespace, function) (increase(warmrun_pool_memory_kills_total[15m])) > 0
    for: 1m
    labels:
      severity: warning
    annotations:
      summary: A Function loses workers because it passes its memory limit.
  - alert: WarmrunMemoryNearLimit
    expr: max by (namespace, function) (warmrun_pool_memory_bytes / (warmrun_pool_memory_limit_bytes >
      0)) > 0.9
    for: 15m
    labels:
      severity: warning
    annotations:
      summary: A Function uses over 90% of its memory limit.
  - alert: WarmrunWorkersCrashing
    expr: sum by (namespace, function) (increase(warmrun_pool_worker_crashes_total[10m])) > 5
    for: 5m
    labels:
      severity: warning
    annotations:
      summary: A Function's workers keep dying.
  - alert: WarmrunAuthorizationUnavailable
    expr: sum(rate(warmrun_http_errors_total{code="AuthorizationUnavailable"}[5m])) > 0
    for: 5m
    labels:
      severity: warning
    annotations:
      summary: Callers are refused because Kubernetes does not review their rights.
