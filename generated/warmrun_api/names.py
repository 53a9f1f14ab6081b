# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Labels, annotations and other names that programs agree on."""

from typing import Final

CLEANUP_FINALIZER: Final = "kruntimes.io/registration-cleanup"
"""Keeps a Run until its Pod has let go of it."""

RUNTIME_LABEL: Final = "runtime"
"""On a Pod: the Runtime that it belongs to."""

APP_LABEL: Final = "app"
"""On a Pod: the app prefix, then the name of its Runtime."""

APP_PREFIX: Final = "kruntimes-"
"""Starts the value of the app label."""

RUNTIME_PREFIX: Final = "runtime-"
"""Starts the names of a Runtime's Deployment, Service and other parts."""

CAPACITY_ANNOTATION_PREFIX: Final = "kruntimes.io/capacity."
"""On a Pod, before a resource's name: how much of it the Pod offers."""

HEARTBEAT_CONDITION: Final = "kruntimes.io/RuntimedReady"
"""The Pod condition that runtimed keeps fresh."""

RUNS_RESOURCE: Final = "runs"
"""The capacity of which every Run takes at least one unit."""

MEMORY_RESOURCE: Final = "memory"
"""The capacity that a Run's memory takes, in bytes."""

POD_TEMPLATE_LABEL: Final = "kruntimes.io/template"
"""On a Runtime's Pod: a digest of the template that it was made from."""

POD_ROLE_LABEL: Final = "kruntimes.io/role"
"""On a Runtime's Pod, while the Runtime rolls or scales in: its `PodRole`."""

REPLACES_ANNOTATION: Final = "kruntimes.io/replaces"
"""On a Run: the UID of the Run that serves until this one is Ready, and whose Pod is
going.
"""

FUNCTION_LABEL: Final = "kruntimes.io/function"
"""On a Run: the Function that made it."""

REVISION_LABEL: Final = "kruntimes.io/revision"
"""On a Run: the revision of its Function."""

FAILURES_ANNOTATION: Final = "kruntimes.io/failures"
"""On a Run: how many Runs of its revision failed in a row before it."""

RETIRED_ANNOTATION: Final = "kruntimes.io/retired"
"""On a Run that its Function deletes: it stays until its spawned calls have ended."""

RESTART_ANNOTATION: Final = "kruntimes.io/restart"
"""On a Function: a new value makes new Runs, which read their Secrets afresh."""

VALUES_ANNOTATION: Final = "kruntimes.io/values"
"""On a Run of a Function with `restartOnChange`: a salted digest of the values that it
reads from Secrets and ConfigMaps.
"""

TRIGGER_ANNOTATION: Final = "kruntimes.io/trigger"
"""On a Schedule: a new value spawns one call now."""

GRANT_LABEL_PREFIX: Final = "runtime.kruntimes.io/"
"""On a Secret or ConfigMap, before a Runtime's name: lets that Runtime's Runs read it."""

GRANT_LABEL_VALUE: Final = "allowed"
"""The value of a grant label."""

OUTPUTS_VARIABLE: Final = "KRUNTIME_OUTPUTS"
"""Holds the path of the outputs file."""

ALL_TOOLS: Final = "*"
"""In a handler, in place of a function: every tool of the module."""

TOOL_NAME_PATTERN: Final = "^[A-Za-z0-9_-]{1,128}$"
"""What a tool may be named."""

TOOL_SEPARATOR: Final = "_"
"""Joins the name of a Function to that of one of its tools."""

ERROR_HEADER: Final = "X-Kruntime-Error"
"""On each of warmrun's own failures, and on no reply of a web app: the error's code."""

REVISION_HEADER: Final = "X-Kruntime-Revision"
"""On the reply to a call that reached a Function's Run: the revision of that Run."""

INLINE_TASK_FILE: Final = "script"
"""The file that holds a task's inline source."""

SANDBOX_LABEL: Final = "kruntimes.io/sandbox"
"""On a Run: it is a sandbox. The value is the version of its tools."""

SANDBOX_VERSION: Final = "v1"
"""The value of the sandbox label."""

SANDBOX_HANDLER: Final = "warmrun_sandbox.handler"
"""The handler of a sandbox that copies its requirements only once it may change them."""

SANDBOX_ALIVE_FILE: Final = ".alive-until"
"""In a sandbox's workspace: its modification time says until when a process needs it."""

RAW_STREAM_TYPE: Final = "application/vnd.warmrun.bytes"
"""In `Accept`: send a generator's items as plain bytes, with nothing between them."""

LENT_PACKAGES_VARIABLE: Final = "KRT_LENT_PACKAGES"
"""Under bubblewrap: the read-only environment that holds the Run's requirements."""

UV_VARIABLE: Final = "KRT_UV"
"""In a sandbox: the path of the server's `uv`."""

SINGLE_USE_LABEL: Final = "kruntimes.io/single-use"
"""On a Pod: it takes one isolated Run, and no other."""

USED_BY_LABEL: Final = "kruntimes.io/used-by"
"""On a single-use Pod: the UID of the Run that it was given to."""

OFFLINE_ANNOTATION: Final = "kruntimes.io/offline"
"""On a Run with no network: the UID of its Pod, which has all that it needs from outside."""

ENV_SECRET_SUFFIX: Final = ".env"
"""After the name of a Function or Run: the Secret that holds the values of its `--env-
file`.
"""

CONNECTION_CONFIG_MAP: Final = "warmrun"
"""In each served namespace: the ConfigMap that says how to reach the gateway."""

CONNECTION_URL_KEY: Final = "url"
"""In that ConfigMap: the gateway's URL, whose host is `SERVICE.NAMESPACE.svc`."""

CONNECTION_CA_KEY: Final = "ca.crt"
"""In that ConfigMap: the certificates to trust, as PEM. Absent if the gateway's issuer is
a public one.
"""

CALLER_ROLE: Final = "warmrun-caller"
"""In each served namespace: a Role that may call Functions and Runs, and a ServiceAccount
that has it.
"""

DEPLOYER_ROLE: Final = "warmrun-deployer"
"""In each served namespace: a Role that may also manage them, and a ServiceAccount that
has it.
"""

CALLER_TOKEN_ROLE: Final = "warmrun-caller-token"
"""In each served namespace: a Role that may borrow the token of the ServiceAccount
`warmrun-caller`.
"""

GATEWAY_SERVICE: Final = "runtime-gateway"
"""The gateway's Service and Deployment, in the chart's namespace."""

PUBLIC_SERVICE: Final = "runtime-gateway-public"
"""The public listener's Service, and its Ingress or HTTPRoute, in the chart's namespace."""

COMPONENT_LABEL: Final = "app.kubernetes.io/component"
"""On a Pod or another part: the program that it belongs to."""

PART_OF_LABEL: Final = "app.kubernetes.io/part-of"
"""On all that the chart or the controller makes, with the value `warmrun`."""

CONTROLLER_NAME: Final = "warmrun-controller"
"""The controller's Deployment, ServiceAccount, roles and Lease."""

REPORTS_SERVICE: Final = "warmrun-reports"
"""In the chart's namespace: the Service by which gateways and dispatchers find the
controller.
"""

DISPATCHER_NAME: Final = "warmrun-dispatcher"
"""The dispatcher's Deployment, ServiceAccount and role."""

AUTHORITY_SECRET: Final = "warmrun-ca"
"""In the chart's namespace: warmrun's certificate authority."""

GATEWAY_IDENTITY_SECRET: Final = "warmrun-gateway-identity"
"""In the chart's namespace: the gateway's mTLS identity."""

DISPATCHER_IDENTITY_SECRET: Final = "warmrun-dispatcher-identity"
"""The certificate by which Runtime Pods know a dispatcher."""

GATEWAY_SERVING_SECRET: Final = "warmrun-gateway-tls"
"""In the chart's namespace: the gateway's HTTPS certificate, if warmrun's CA issues it."""

GATEWAY_CA_KEY: Final = "gateway-ca.crt"
"""In a Runtime's identity Secret: what its Runs publish as `caBundle`."""

IDENTITY_FOLDER: Final = "/var/run/warmrun/identity"
"""Where the gateway and runtimed find their mTLS identity."""

SERVING_FOLDER: Final = "/var/run/warmrun/serving"
"""Where the gateway finds its HTTPS certificate."""

SERVER_FOLDER: Final = "/var/run/warmrun/server"
"""In a Runtime Pod: holds the built-in Runtime Server's socket."""

RELAY_FOLDER: Final = "/var/run/warmrun/relay"
"""In a Runtime Pod that grants `invoke`: holds the socket on which runtimed takes
handlers' calls to Functions.
"""

WORKSPACE_FOLDER: Final = "/workspace"
"""In a Runtime Pod: holds the Runs' sources."""

DRAINED_PATH: Final = "/drained"
"""On runtimed's status port: answers once it has drained. The Runtime Server is stopped
only then.
"""

CHART_DIGEST_ANNOTATION: Final = "kruntimes.io/chart-digest"
"""On a Runtime that comes from the chart's values: a digest of those values."""

EVALUATOR_SERVICE: Final = "warmrun-evaluator"
"""The evaluator's Service and Deployment, and the Role that owns its function Pods."""

FUNCTION_POD_LABEL: Final = "kruntimes.io/krm-function"
"""On the Pod and Service of a KRM function: the Pod's name."""

FUNCTION_IMAGE_ANNOTATION: Final = "kruntimes.io/krm-image"
"""On the Pod of a KRM function: the image that was asked for."""

FUNCTION_TEMPLATE_ANNOTATION: Final = "kruntimes.io/krm-template"
"""On the Pod of a KRM function: a digest of the settings that shaped it."""
