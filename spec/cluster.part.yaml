limits:
  grantCacheSeconds: {value: 30, doc: How long a caller's right is remembered on a cluster. Never past its token's expiry.}
  refusalCacheSeconds: {value: 5, doc: How long a refusal is remembered on a cluster.}
  cachedDecisions: {value: 10000, doc: "The rights that one server remembers, and likewise the refusals."}
  pendingReviews: {value: 1000, doc: The reviews that one server waits for at once.}
  reviewSeconds: {value: 5, doc: How long Kubernetes may take to review a caller's rights.}
  kubernetesRequestSeconds: {value: 15, doc: How long Kubernetes may take to answer a read or a write.}
  watchSilenceSeconds: {value: 75, doc: How long a watch may stay silent before it is opened again.}
  leaseSeconds: {value: 15, doc: How long the controller's leader may stay silent before another takes over.}
  podGraceSeconds: {value: 330, doc: "How long a gateway or Runtime Pod may take to finish its calls, once it is told to stop."}

names:
  connectionConfigMap: {value: warmrun, doc: "In each served namespace: the ConfigMap that says how to reach the gateway."}
  connectionUrlKey: {value: url, doc: "In that ConfigMap: the gateway's URL, whose host is `SERVICE.NAMESPACE.svc`."}
  connectionCaKey: {value: ca.crt, doc: "In that ConfigMap: the certificates to trust, as PEM. Absent if the gateway's issuer is a public one."}
  callerRole: {value: warmrun-caller, doc: "In each served namespace: a Role that may call Functions and Runs, and a ServiceAccount that has it."}
  deployerRole: {value: warmrun-deployer, doc: "In each served namespace: a Role that may also manage them, and a ServiceAccount that has it."}
  gatewayService: {value: runtime-gateway, doc: "The gateway's Service and Deployment, in the chart's namespace."}
  componentLabel: {value: app.kubernetes.io/component, doc: "On a Pod or another part: the program that it belongs to."}
  partOfLabel: {value: app.kubernetes.io/part-of, doc: "On all that the chart or the controller makes, with the value `warmrun`."}
  controllerName: {value: warmrun-controller, doc: "The controller's Deployment, ServiceAccount, roles and Lease."}
  authoritySecret: {value: warmrun-ca, doc: "In the chart's namespace: warmrun's certificate authority."}
  gatewayIdentitySecret: {value: warmrun-gateway-identity, doc: "In the chart's namespace: the gateway's mTLS identity."}
  gatewayServingSecret: {value: warmrun-gateway-tls, doc: "In the chart's namespace: the gateway's HTTPS certificate, if warmrun's CA issues it."}
  gatewayCaKey: {value: gateway-ca.crt, doc: "In a Runtime's identity Secret: what its Runs publish as `caBundle`."}
  identityFolder: {value: /var/run/warmrun/identity, doc: Where the gateway and runtimed find their mTLS identity.}
  servingFolder: {value: /var/run/warmrun/serving, doc: Where the gateway finds its HTTPS certificate.}
  serverFolder: {value: /var/run/warmrun/server, doc: "In a Runtime Pod: holds the built-in Runtime Server's socket."}
  workspaceFolder: {value: /workspace, doc: "In a Runtime Pod: holds the Runs' sources."}
  drainedPath: {value: /drained, doc: "On runtimed's status port: answers once it has drained. The Runtime Server is stopped only then."}
  chartDigestAnnotation: {value: kruntimes.io/chart-digest, doc: "On a Runtime that comes from the chart's values: a digest of those values."}

scalars:
  ImageTag:
    doc: an image's tag, which may be a build number
    type: integer-or-string
    maxLength: 200
    pattern: '^([A-Za-z0-9_][A-Za-z0-9_.@:-]*)?$'
    example: 0.1.0

enums:
  RuntimeReason:
    doc: Why a Runtime's `Ready` condition is as it is.
    values:
      PodsReady: At least one Pod is ready.
      NoReadyPod: No Pod is ready yet.
      NamespaceNotServed: The chart's `namespaces` value does not name the Runtime's namespace.
      Refused: "The Runtime's parts cannot be made as it asks. Pods that it already has go on."
  PullPolicy:
    doc: When a node pulls an image.
    values: {Always: For each container., IfNotPresent: When it lacks the image., Never: Never.}

settings:
  Pod:
    doc: The Pod that a program runs in. The chart and the controller set these.
    fields:
      name: {env: POD_NAME, type: string, required: true, doc: The Pod's name.}
      namespace: {env: POD_NAMESPACE, type: string, required: true, doc: The Pod's namespace.}
      uid: {env: POD_UID, type: string, required: true, doc: The Pod's UID.}
  Controller:
    doc: What the controller installs. The chart sets these from its values.
    fields:
      namespaces: {env: KRT_NAMESPACES, list: string, doc: The namespaces whose Runtimes get Pods.}
      runtimes: {env: KRT_RUNTIMES, type: string, default: "{}", doc: "The Runtimes that each of them gets, as JSON: specs by name."}
      daemonContainer: {env: KRT_DAEMON_CONTAINER, type: string, default: "{}", doc: "The image, resources and environment of runtimed, as JSON."}
      pullSecrets: {env: KRT_PULL_SECRETS, list: string, doc: The image pull Secrets of every Runtime Pod.}
      gatewayUrl: {env: KRT_GATEWAY_URL, type: string, default: "", doc: The gateway's URL. Empty if there is no gateway.}
      gatewayHosts: {env: KRT_GATEWAY_HOSTS, list: string, doc: The names in the gateway's HTTPS certificate.}
      servingSecret: {env: KRT_SERVING_SECRET, type: string, default: "", doc: The Secret with an HTTPS certificate that somebody else issues.}
      certificateLifetime: {env: KRT_CERTIFICATE_LIFETIME, type: Duration, default: &certificateLifetime 720h, doc: How long the certificates that it issues last.}
      networkPolicies: {env: KRT_NETWORK_POLICIES, type: boolean, default: true, doc: Whether each Runtime gets a NetworkPolicy.}
  RuntimePod:
    doc: What the two containers of a Runtime Pod serve. The controller sets these from the Runtime.
    fields:
      runtime: {env: KRT_RUNTIME, type: string, required: true, doc: The Runtime's name.}
      builtin: {env: KRT_BUILTIN, type: Language, doc: "The language of the built-in Runtime Server. Unset for a custom one."}
      serverPort: {env: KRT_SERVER_PORT, type: int32, doc: Where a custom Runtime Server listens.}
      gatewayUrl: {env: KRT_GATEWAY_URL, type: string, default: "", doc: The start of each Run's endpoint.}

components:
  controller:
    doc: Schedules and recovers Runs, and reconciles Functions and Runtimes. One replica leads at a time.
    settings: [Pod, Controller]
    ports:
      status: &statusPort {number: 9090, doc: "Probes and Prometheus metrics, over plain HTTP."}
  gateway:
    doc: Serves the HTTPS API, and passes each call to the Pod that holds its Run.
    settings: [Pod]
    ports:
      https: {number: 8443, doc: The API. Its Service offers it on 443.}
      status: *statusPort
  runtimed:
    doc: The sidecar of a Runtime Pod. It owns the Pod's Runs, and authorizes each call.
    settings: [Pod, RuntimePod, Host]
    ports:
      grpc: {number: 9093, doc: "Calls from the gateway and from peers, over mTLS."}
      status: *statusPort
  server:
    doc: The built-in Runtime Server, which runs the users' code.
    settings: [Pod, RuntimePod, Pool, Host]
    ports:
      status: {number: 9095, doc: "Probes and Prometheus metrics, over plain HTTP."}

chart:
  doc: Warm Python and Bash functions over HTTPS
  version: 0.1.0
  kubeVersion: ">=1.30.0-0"
  roles:
    controllerCluster:
      doc: The controller, in every namespace, so that it can free a Run whose namespace is going.
      rights:
        - {group: kruntimes.io, resources: [runs], verbs: [get, list, watch, create, patch, delete]}
        - {group: kruntimes.io, resources: [functions, runtimes], verbs: [get, list, watch]}
        - {group: kruntimes.io, resources: [runs/status, functions/status, runtimes/status], verbs: [patch]}
        - {resources: [pods], verbs: [get, list, watch]}
        - {group: discovery.k8s.io, resources: [endpointslices], verbs: [list]}
        - {resources: [events], verbs: [create]}
    controllerHome:
      doc: The controller, in the chart's namespace.
      rights:
        - {group: coordination.k8s.io, resources: [leases], verbs: [create]}
        - {group: coordination.k8s.io, resources: [leases], verbs: [get, patch], only: [controllerName]}
        - {resources: [secrets], verbs: [create]}
        - {resources: [secrets], verbs: [get, patch], only: [authoritySecret, gatewayIdentitySecret, gatewayServingSecret]}
    controllerServed:
      doc: The controller, in each served namespace. Kubernetes lets it grant only rights that it has.
      includes: [runtimed]
      rights:
        - {group: kruntimes.io, resources: [runtimes], verbs: [create, patch, delete]}
        - {group: apps, resources: [deployments], verbs: [get, list, watch, create, patch]}
        - {resources: [services, serviceaccounts], verbs: [get, create, patch]}
        - {group: rbac.authorization.k8s.io, resources: [roles, rolebindings], verbs: [get, create, patch]}
        - {group: policy, resources: [poddisruptionbudgets], verbs: [get, create, patch]}
        - {group: networking.k8s.io, resources: [networkpolicies], verbs: [get, create, patch, delete]}
        - {resources: [pods], verbs: [delete]}
        - {resources: [secrets], verbs: [get, list, watch, create, patch]}
        - {resources: [configmaps], verbs: [get, list, watch]}
        - {resources: [configmaps], verbs: [patch], only: [connectionConfigMap]}
    gateway:
      doc: The gateway, in every namespace. All else that it does, it does with the caller's token.
      rights:
        - {group: kruntimes.io, resources: [runs, functions], verbs: [list, watch]}
        - {group: discovery.k8s.io, resources: [endpointslices], verbs: [list, watch]}
    runtimed:
      doc: runtimed, in its namespace. It may also `get` each Secret and ConfigMap that is labelled for its Runtime.
      rights:
        - {group: kruntimes.io, resources: [runs], verbs: [get, list, watch, patch]}
        - {group: kruntimes.io, resources: [runs/status], verbs: [patch]}
        - {resources: [pods], verbs: [get, list, watch]}
        - {resources: [pods/status], verbs: [patch]}
        - {resources: [events], verbs: [create]}
    caller:
      doc: Whoever is bound to the caller Role of a served namespace.
      rights:
        - {group: kruntimes.io, resources: [functions/invoke], verbs: [create]}
        - {group: kruntimes.io, resources: [runs, functions], verbs: [get]}
        - {resources: [configmaps], verbs: [get], only: [connectionConfigMap]}
    deployer:
      doc: Whoever is bound to the deployer Role of a served namespace.
      includes: [caller]
      rights:
        - {group: kruntimes.io, resources: [runs, functions], verbs: [list, watch, create, update, patch, delete]}
        - {group: kruntimes.io, resources: [functions/scale], verbs: [get, update, patch]}
        - {group: kruntimes.io, resources: [functions/evaluate], verbs: [create]}
        - {group: kruntimes.io, resources: [runtimes], verbs: [get, list, watch]}
        - {resources: [secrets, configmaps], verbs: [get, create, patch, delete]}
        - {resources: [events], verbs: [list, watch]}
    editor:
      doc: Whoever has Kubernetes' own `edit` or `admin` role. `view` gets nothing, since `get` on a Run allows calling it.
      rights:
        - {group: kruntimes.io, resources: [runs, functions, runtimes], verbs: [get, list, watch, create, update, patch, delete]}
        - {group: kruntimes.io, resources: [functions/scale], verbs: [get, update, patch]}
        - {group: kruntimes.io, resources: [functions/invoke, functions/evaluate], verbs: [create]}
    portForward:
      doc: Whoever is bound to the Role `warmrun-port-forward` in the chart's namespace, for `krt --context`.
      rights:
        - {resources: [services], verbs: [get], only: [gatewayService]}
        - {resources: [pods], verbs: [list]}
        - {resources: [pods/portforward], verbs: [get, create]}
  alerts:
    WarmrunCallsFailing:
      doc: Over 5% of a Function's calls fail for a cause other than its handler or its load.
      when: >-
        sum by (namespace, function) (rate(warmrun_invocations_total{code=~"Internal|ConnectionLost|OwnerUnreachable|NotReady|StartupFailed"}[5m]))
        / sum by (namespace, function) (rate(warmrun_invocations_total[5m])) > 0.05
      lasting: 5m
    WarmrunFunctionSaturated:
      doc: A Function turns calls away. Raise its `maxWorkers` or its `replicas`.
      when: sum by (namespace, function) (rate(warmrun_invocations_total{code=~"Busy|QueueFull|QueueTimeout"}[5m])) > 0
      lasting: 10m
    WarmrunWorkersCrashing:
      doc: A Function's workers keep dying.
      when: sum by (namespace, function) (increase(warmrun_pool_worker_crashes_total[10m])) > 5
      lasting: 5m
    WarmrunAuthorizationUnavailable:
      doc: Callers are refused because Kubernetes does not review their rights.
      when: sum(rate(warmrun_http_errors_total{code="AuthorizationUnavailable"}[5m])) > 0
      lasting: 5m
  values:
    image:
      doc: The one image of every server.
      fields:
        repository: {type: string, minLength: 1, default: warmrun, doc: Where you pushed it.}
        tag: {type: ImageTag, default: "", doc: The chart's version if empty.}
        pullPolicy: {type: PullPolicy, default: IfNotPresent, doc: When nodes pull it.}
        pullSecrets: {list: Name, default: [], doc: Secrets that exist in the chart's namespace and in each served one.}
    namespaces: {list: Label, default: [default], doc: "The served namespaces, which must exist. Each gets the Runtimes below, caller and deployer Roles, and a ConfigMap with the gateway's URL and CA."}
    env: {list: object, default: [], doc: "Environment variables for every server, such as `OTEL_EXPORTER_OTLP_ENDPOINT`."}
    crds:
      doc: The CustomResourceDefinitions. Helm upgrades them, and never deletes them.
      fields:
        install: {type: boolean, default: true, doc: "Whether to install those of Run, Function and Runtime."}
    controller:
      doc: The controller.
      fields:
        enabled: {type: boolean, default: true, doc: "If false, nothing for Runs, Functions and Runtimes is installed, the gateway included."}
        replicas: {type: int32, minimum: 1, default: 2, doc: "One leads, and the others stand by."}
        resources: &serverResources {type: object, default: {requests: {cpu: 100m, memory: 192Mi}, limits: {memory: 1Gi}}, doc: The container's resources.}
        nodeSelector: &nodeSelector {map: string, default: {}, doc: The nodes that its Pods may use.}
        tolerations: &tolerations {list: object, default: [], doc: The taints that its Pods tolerate.}
    gateway:
      doc: The gateway.
      fields:
        enabled: {type: boolean, default: true, doc: "If false, tasks still run, but no function can be called."}
        replicas: {type: int32, minimum: 1, default: 2, doc: Each is one process and uses at most one core.}
        allowedNamespaces: {list: Label, default: [], doc: "The namespaces whose Pods may connect, beside the served ones and the chart's."}
        resources: *serverResources
        nodeSelector: *nodeSelector
        tolerations: *tolerations
    tls:
      doc: Certificates. The gateway's comes from warmrun's own CA, unless `existingSecret` or `certManager` is set.
      fields:
        certificateLifetime: {type: Duration, default: *certificateLifetime, doc: How long the certificates of warmrun's CA last. They are renewed when a third is left.}
        existingSecret: {type: string, default: "", doc: "A Secret in the chart's namespace with `tls.crt`, `tls.key` and, for a private issuer, `ca.crt`."}
        certManager:
          doc: A cert-manager Certificate for the gateway.
          fields:
            enabled: {type: boolean, default: false, doc: Whether to ask for one.}
            issuerRef: {map: string, default: {}, doc: "The `name`, `kind` and `group` of its issuer."}
    runtimed:
      doc: The sidecar of every Runtime Pod.
      fields:
        resources: *serverResources
    runtimes:
      doc: The built-in Runtimes of each served namespace. The controller makes them, and they go with the chart.
      fields:
        python:
          doc: The Runtime `python`.
          fields: &runtimeValues
            enabled: {type: boolean, default: true, doc: Whether to make it.}
            replicas: {type: int32, minimum: 1, default: 1, doc: Its Pods in each namespace.}
            runs: {type: int32, minimum: 1, default: 100, doc: The Runs that each Pod holds.}
            image: {type: string, default: "", doc: An image built on warmrun's. warmrun's own if empty.}
            hostCapabilities: {list: HostCapability, default: [], doc: What handlers may ask of the host.}
            env: {list: object, default: [], doc: "The Runtime Server's environment, such as the `POOL_*` settings."}
            resources: {type: object, default: {requests: {cpu: 250m, memory: 256Mi}, limits: {cpu: "2", memory: 2Gi}}, doc: The resources of the Runtime Server and its workers.}
            nodeSelector: *nodeSelector
            tolerations: *tolerations
        bash:
          doc: The Runtime `bash`.
          fields: *runtimeValues
    networkPolicy:
      doc: NetworkPolicies for what enters warmrun's Pods.
      fields:
        enabled: {type: boolean, default: true, doc: Whether to make them.}
    monitoring:
      doc: Objects for the Prometheus Operator.
      fields:
        podMonitor: {type: boolean, default: false, doc: Whether to make a PodMonitor for every server.}
        alerts: {type: boolean, default: false, doc: Whether to make a PrometheusRule with a few alerts.}
        labels: {map: string, default: {}, doc: The labels by which your Prometheus selects both.}
