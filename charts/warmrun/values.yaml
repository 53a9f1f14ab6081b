# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.

# The one image of every server.
image:
  # Where you pushed it.
  repository: warmrun
  # The chart's version if empty.
  tag: ''
  # When nodes pull it.
  pullPolicy: IfNotPresent
  # Secrets that exist in the chart's namespace and in each served one.
  pullSecrets: []

# The served namespaces, which must exist. Each gets the Runtimes below, caller and deployer
# Roles, and a ConfigMap with the gateway's URL and CA.
namespaces: [default]

# Environment variables for every server, such as `OTEL_EXPORTER_OTLP_ENDPOINT`.
env: []

# Whether Runtime Pods and function Pods name their user and groups. Set it to false where
# the cluster assigns them, as OpenShift does.
fixedUser: true

# The CustomResourceDefinitions. Helm upgrades them, and never deletes them.
crds:
  # Whether the chart installs them.
  install: true

# The controller.
controller:
  # If false, nothing for Runs, Functions and Runtimes is installed, the gateway included.
  enabled: true
  # One leads, and the others stand by.
  replicas: 2
  # The container's resources.
  resources: {requests: {cpu: 100m, memory: 192Mi}, limits: {memory: 1Gi}}
  # The nodes that its Pods may use.
  nodeSelector: {}
  # The taints that its Pods tolerate.
  tolerations: []
  # Its Pods' affinity. They spread over nodes without any.
  affinity: {}
  # The PriorityClass of its Pods.
  priorityClassName: ''

# The gateway.
gateway:
  # If false, tasks still run, but no function can be called.
  enabled: true
  # Each is one process and uses at most one core.
  replicas: 2
  # The namespaces whose Pods may connect, beside the served ones and the chart's.
  allowedNamespaces: []
  # The names that an MCP request's `Host` and `Origin` may have, beside the Service's and
  # loopback's.
  mcpHosts: []
  # The container's resources.
  resources: {requests: {cpu: 100m, memory: 192Mi}, limits: {memory: 1Gi}}
  # The nodes that its Pods may use.
  nodeSelector: {}
  # The taints that its Pods tolerate.
  tolerations: []
  # Its Pods' affinity. They spread over nodes without any.
  affinity: {}
  # The PriorityClass of its Pods.
  priorityClassName: ''

# Spawned calls and call records. Their limits are settings, which go in `env`.
calls:
  # The PostgreSQL database that holds them.
  database:
    # A Secret in the chart's namespace with its URL. If empty, spawns are refused.
    secret: ''
    # The key of the URL in that Secret.
    key: uri

# The dispatcher, which is installed if `calls.database.secret` is set.
dispatcher:
  # They share out the Functions.
  replicas: 2
  # The container's resources.
  resources: {requests: {cpu: 100m, memory: 192Mi}, limits: {memory: 1Gi}}
  # The nodes that its Pods may use.
  nodeSelector: {}
  # The taints that its Pods tolerate.
  tolerations: []
  # Its Pods' affinity. They spread over nodes without any.
  affinity: {}
  # The PriorityClass of its Pods.
  priorityClassName: ''

# The gateway's public listener, which serves web apps to callers with no token.
public:
  # The namespaces whose Functions may be public. With none, the listener is off.
  namespaces: []
  # Where callers reach it, such as `https://apps.example.com`. Its Service if empty.
  url: ''
  # Apps with a host of their own, such as `shop.example.com: default/shop`.
  hosts: {}
  # The namespaces whose Pods may connect, such as your ingress controller's. If there are
  # none, anyone may.
  allowedNamespaces: []
  # An Ingress for the host of `url`, and for `hosts`.
  ingress:
    # Whether to make it.
    enabled: false
    # Its class. The cluster's default if empty.
    className: ''
    # Its annotations.
    annotations: {}
    # A Secret in the chart's namespace with a certificate for those hosts.
    tlsSecret: ''
  # An HTTPRoute of the Gateway API, for the same hosts.
  httpRoute:
    # Whether to make it.
    enabled: false
    # The Gateways that it attaches to.
    parentRefs: []

# Certificates. The gateway's comes from warmrun's own CA, unless `existingSecret` or
# `certManager` is set.
tls:
  # How long the certificates of warmrun's CA last. They are renewed when a third is left.
  certificateLifetime: 720h
  # A Secret in the chart's namespace with `tls.crt`, `tls.key` and, for a private issuer,
  # `ca.crt`.
  existingSecret: ''
  # A cert-manager Certificate for the gateway.
  certManager:
    # Whether to ask for one.
    enabled: false
    # The `name`, `kind` and `group` of its issuer.
    issuerRef: {}

# The sidecar of every Runtime Pod.
runtimed:
  # The container's resources.
  resources: {requests: {cpu: 100m, memory: 192Mi}, limits: {memory: 1Gi}}

# The built-in Runtimes of each served namespace. The controller makes them, and they go
# with the chart.
runtimes:
  # The Runtime `python`.
  python:
    # Whether to make it.
    enabled: true
    # Its Pods in each namespace. With null, upgrades leave that to an HPA or KEDA.
    replicas: 1
    # Its `spec.scaling`, such as `{minReplicas: 0}`. If empty, `replicas` holds.
    scaling: {}
    # The Runs that each Pod holds.
    runs: 100
    # Its single-use Pods, for isolated sandboxes: `warmPods` and `maxPods`.
    isolation: {}
    # The memory that each Pod offers to Runs. If empty, the limit in `resources` less
    # `serverMemoryBytes`.
    memory: ''
    # An image built on warmrun's. warmrun's own if empty.
    image: ''
    # What handlers may ask of the host.
    hostCapabilities: []
    # Whether what Runs print also goes to the container's stdout.
    exportLogs: true
    # The Runtime Server's environment, such as the `POOL_*` settings.
    env: []
    # The resources of the Runtime Server and its workers.
    resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {cpu: '2', memory: 2Gi}}
    # The nodes that its Pods may use.
    nodeSelector: {}
    # The taints that its Pods tolerate.
    tolerations: []
    # Its Pods' affinity. They spread over nodes without any.
    affinity: {}
    # The PriorityClass of its Pods.
    priorityClassName: ''
  # The Runtime `bash`.
  bash:
    # Whether to make it.
    enabled: true
    # Its Pods in each namespace. With null, upgrades leave that to an HPA or KEDA.
    replicas: 1
    # Its `spec.scaling`, such as `{minReplicas: 0}`. If empty, `replicas` holds.
    scaling: {}
    # The Runs that each Pod holds.
    runs: 100
    # Its single-use Pods, for isolated sandboxes: `warmPods` and `maxPods`.
    isolation: {}
    # The memory that each Pod offers to Runs. If empty, the limit in `resources` less
    # `serverMemoryBytes`.
    memory: ''
    # An image built on warmrun's. warmrun's own if empty.
    image: ''
    # What handlers may ask of the host.
    hostCapabilities: []
    # Whether what Runs print also goes to the container's stdout.
    exportLogs: true
    # The Runtime Server's environment, such as the `POOL_*` settings.
    env: []
    # The resources of the Runtime Server and its workers.
    resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {cpu: '2', memory: 2Gi}}
    # The nodes that its Pods may use.
    nodeSelector: {}
    # The taints that its Pods tolerate.
    tolerations: []
    # Its Pods' affinity. They spread over nodes without any.
    affinity: {}
    # The PriorityClass of its Pods.
    priorityClassName: ''

# NetworkPolicies for what enters warmrun's Pods.
networkPolicy:
  # Whether to make them.
  enabled: true

# Objects for the Prometheus Operator and Grafana.
monitoring:
  # Whether to make a PodMonitor for every server.
  podMonitor: false
  # Whether to make a PrometheusRule with the alerts.
  alerts: false
  # The labels by which your Prometheus selects both.
  labels: {}
  # Whether to make a ConfigMap with a Grafana dashboard, labelled for Grafana's sidecar.
  dashboard: false

# The evaluator of KRM functions. With `controller.enabled` false, it is installed alone.
evaluator:
  # Whether to install it.
  enabled: false
  # Whether Porch owns the FunctionConfig CRD and those objects' status. Then neither is
  # touched. `helm install` finds that out by itself, but `helm template` cannot.
  besidePorch: false
  # The namespaces whose Pods may use the plaintext gRPC port, which asks for no token.
  allowedNamespaces: []
  # If there are any, all other images are refused.
  allowedImagePrefixes: []
  # Where a bare image name points.
  defaultImagePrefix: ghcr.io/kptdev/krm-functions-catalog
  # The evaluators to leave out of the chain.
  disableRuntimes: []
  # The folder with executables, in an image that you built on warmrun's.
  functions: ''
  # The `host:port` of a separate service that runs the executables.
  runnerAddress: ''
  # How long an evaluation may take.
  timeout: 5m
  # The calls of each built-in that run at once.
  builtinWorkers: 4
  # Where FunctionConfigs and function Pods are. It must exist. The chart's namespace if
  # empty.
  podNamespace: ''
  # How long a function's Pod may stay idle.
  podTtl: 30m
  # The time between two searches for idle Pods.
  scanInterval: 1m
  # How long a function's Pod may take to start.
  podStartTimeout: 1m
  # The calls in each of an image's Pods at which another starts.
  maxWaitlistLength: 2
  # The most Pods of one image.
  maxParallelPodsPerFunction: 1
  # The most function Pods.
  maxPods: 100
  # Whether to start a Pod for each `podExecutor` that lists a tag.
  warmUpPodCache: true
  # The resources of a function's container.
  podResources: {requests: {cpu: 50m, memory: 128Mi}, limits: {memory: 1Gi}}
  # Image pull Secrets in `podNamespace`, beside `image.pullSecrets`.
  pullSecrets: []
  # For a registry, the URL at which the evaluator reads it, if not at its own name over
  # HTTPS.
  registryMirrors: {}
  # More certificates to trust for registries, as PEM.
  registryCa: ''
  # They share the function Pods, but each counts only its own calls.
  replicas: 1
  # The resources of the evaluator and its workers.
  resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 4Gi}}
  # The nodes that its Pods may use.
  nodeSelector: {}
  # The taints that its Pods tolerate.
  tolerations: []
  # Its Pods' affinity. They spread over nodes without any.
  affinity: {}
  # The PriorityClass of its Pods.
  priorityClassName: ''
