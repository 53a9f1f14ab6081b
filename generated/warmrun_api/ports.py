# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The ports that a cluster's programs listen on."""

from typing import Final

CONTROLLER_STATUS: Final = 9090
"""Probes and Prometheus metrics, over plain HTTP."""

CONTROLLER_REPORTS: Final = 9096
"""Traffic reports from gateways and dispatchers, over mTLS. Only the leader listens."""

GATEWAY_HTTPS: Final = 8443
"""The API. Its Service offers it on 443."""

GATEWAY_PUBLIC: Final = 8080
"""Public web apps, over plain HTTP. Closed unless `public.namespaces` names any."""

GATEWAY_STATUS: Final = 9090
"""Probes and Prometheus metrics, over plain HTTP."""

DISPATCHER_STATUS: Final = 9090
"""Probes and Prometheus metrics, over plain HTTP."""

RUNTIMED_GRPC: Final = 9093
"""Logs, metrics and calls from the gateway and from peers, over mTLS."""

RUNTIMED_CALLS: Final = 9094
"""The call stream of `grpc`, on a plain mTLS socket, which is faster."""

RUNTIMED_STATUS: Final = 9090
"""Probes and Prometheus metrics, over plain HTTP."""

SERVER_STATUS: Final = 9095
"""Probes and Prometheus metrics, over plain HTTP."""

EVALUATOR_GRPC: Final = 9445
"""Porch's `FunctionEvaluator` and gRPC health, in plaintext."""

EVALUATOR_STATUS: Final = 9090
"""Probes and Prometheus metrics, over plain HTTP."""

WRAPPER_GRPC: Final = 9446
"""Calls from the evaluator, in plaintext."""
