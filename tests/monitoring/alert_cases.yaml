# For each alert, its series: first as they are in the failure, then in health.
# Each is START+STEP, with one step a minute.
WarmrunCallsFailing:
  warmrun_invocations_total{function="f",code="OK"}: [0+90, 0+90]
  warmrun_invocations_total{function="f",code="NotReady"}: [0+10, 0+1]
  warmrun_invocations_total{function="f",code="HandlerError"}: [0+0, 0+50]
WarmrunFunctionSaturated:
  warmrun_invocations_total{function="f",code="QueueFull"}: [0+1, 7+0]
WarmrunFunctionAtMaxReplicas:
  warmrun_function_saturation{function="f"}: [1.5+0, 0.9+0]
WarmrunReplicasMissing:
  warmrun_function_wanted_replicas{function="f"}: [4+0, 0+0]
  warmrun_function_ready_replicas{function="f"}: [3+0, 0+0]
WarmrunTrafficReportsFailing:
  warmrun_failed_traffic_reports_total: [0+60, 15+0]
WarmrunMemoryLimitReached:
  warmrun_pool_memory_kills_total{function="f",run="r"}: [0+1, 3+0]
WarmrunMemoryNearLimit:
  warmrun_pool_memory_bytes{function="f",run="r"}: [95+0, 50+0]
  warmrun_pool_memory_limit_bytes{function="f",run="r"}: [100+0, 100+0]
  warmrun_pool_memory_bytes{function="unlimited",run="u"}: [95+0, 95+0]
  warmrun_pool_memory_limit_bytes{function="unlimited",run="u"}: [0+0, 0+0]
WarmrunWorkersCrashing:
  warmrun_pool_worker_crashes_total{function="f",run="r"}: [0+1, 9+0]
WarmrunAuthorizationUnavailable:
  warmrun_http_errors_total{code="AuthorizationUnavailable"}: [0+1, 2+0]
  warmrun_http_errors_total{code="Forbidden"}: [0+0, 0+9]
WarmrunRollStopped:
  warmrun_runtime_stopped{runtime="r",reason="RollStopped"}: [1+0, 0+0]
  warmrun_runtime_stopped{runtime="r",reason="AtMaximum"}: [0+0, 1+0]
WarmrunRuntimeAtMaxReplicas:
  warmrun_runtime_stopped{runtime="r",reason="AtMaximum"}: [1+0, 0+0]
  warmrun_runtime_stopped{runtime="r",reason="RollStopped"}: [0+0, 1+0]
WarmrunUpdateStalled:
  warmrun_function_stalled{function="f",reason="RevisionFailed"}: [1+0, 0+0]
