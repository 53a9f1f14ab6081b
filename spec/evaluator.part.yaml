limits:
  resourceListBytes: {value: 6291456, doc: "A ResourceList, on its way in or out."}
  evaluationBodyBytes: {value: 13631488, doc: "A ResourceList as a JSON string, with the rest of its request or reply."}
  evaluationLogBytes: {value: 65536, doc: The tail of a KRM function's log that reaches the caller.}
  concurrentEvaluations: {value: 128, doc: The evaluations that one server or function Pod takes at once.}
  builtinMemoryBytes: {value: 2147483648, doc: The memory of a worker that runs built-in KRM functions. Only Linux enforces it.}
  registryReplyBytes: {value: 4194304, doc: "A manifest, an image's configuration or a page of tags."}
  registrySeconds: {value: 15, doc: One request to an image registry.}
  evaluatorConnectSeconds: {value: 5, doc: Connecting to the evaluator or to a function's Pod.}
  cachedImages: {value: 1024, doc: The images whose digest and entrypoint the evaluator remembers.}

names:
  evaluatorService: {value: warmrun-evaluator, doc: "The evaluator's Service and Deployment, and the Role that owns its function Pods."}
  functionPodLabel: {value: kruntimes.io/krm-function, doc: "On the Pod and Service of a KRM function: the Pod's name."}
  functionImageAnnotation: {value: kruntimes.io/krm-image, doc: "On the Pod of a KRM function: the image that was asked for."}
  functionTemplateAnnotation: {value: kruntimes.io/krm-template, doc: "On the Pod of a KRM function: a digest of the settings that shaped it."}

scalars:
  ImageName:
    doc: an image name, such as set-namespace:v0.4 or example.com/team/function:v1
    type: string
    maxLength: 512
    pattern: '^([A-Za-z0-9][A-Za-z0-9.-]*(:[0-9]{1,5})?/)?([a-z0-9][a-z0-9._-]*/)*[a-z0-9][a-z0-9._-]*(:[A-Za-z0-9_][A-Za-z0-9_.-]*)?(@sha256:[0-9a-f]{64})?$'
    example: set-namespace:v0.4

enums:
  EvaluatorKind:
    doc: What ran a KRM function.
    values: {builtin: Code that is part of warmrun., exec: An executable that a FunctionConfig names., pod: "The image itself, in a Pod."}

types:
  EvaluationRequest:
    doc: A call of a KRM function.
    fields:
      image: {type: ImageName, required: true, doc: The function.}
      resourceList: {type: string, required: true, doc: "Its input, as YAML or JSON text."}
      allowFailure: {type: boolean, assumed: false, doc: "Answer 200 even if the function fails, with its output and exit code."}
  EvaluationResult:
    doc: What a KRM function returned.
    fields:
      resourceList: {type: string, required: true, doc: Its output.}
      log: {type: string, required: true, doc: The tail of what it wrote to stderr.}
      evaluator: {type: EvaluatorKind, required: true, doc: What ran it.}
      exitCode: {type: int32, required: true, doc: "0, unless the request allowed a failure."}
  FunctionConfigSpec:
    doc: How one KRM function is evaluated.
    fields:
      image: {type: string, required: true, minLength: 1, maxLength: 253, doc: "The image's last path segment, without registry or tag."}
      prefixes: {list: string, assumed: [], doc: "The registry paths that it may come from. An empty one is the default prefix, and none means any."}
      goExecutor: {type: GoExecutor, doc: Maps tags to a built-in.}
      binaryExecutor: {type: BinaryExecutor, doc: Maps tags to an executable.}
      podExecutor: {type: PodExecutor, doc: Tunes the function's Pods.}
    rules:
      - atLeastOneOf: [goExecutor, binaryExecutor, podExecutor]
  GoExecutor:
    doc: A built-in that stands in for an image.
    fields:
      tags: {list: string, required: true, minItems: 1, doc: Tags or version constraints.}
      id: {type: string, doc: The built-in. `spec.image` if unset.}
  BinaryExecutor:
    doc: An executable that stands in for an image.
    fields:
      tags: {list: string, required: true, minItems: 1, doc: Tags or version constraints.}
      path: {type: string, required: true, minLength: 1, doc: "Absolute, or inside the functions folder."}
  PodExecutor:
    doc: The Pods of an image. The evaluator's settings fill in what is unset or 0.
    fields:
      tags: {list: string, assumed: [], doc: "The first is started ahead of any call, with the first prefix."}
      timeToLive: {type: string, doc: "How long a Pod may stay idle, such as `30m`."}
      maxParallelExecutions: {type: int32, minimum: 0, assumed: 0, doc: The most Pods.}
      preferredMaxQueueLength: {type: int32, minimum: 0, assumed: 0, doc: The calls in each Pod at which another Pod starts.}
      templateOverrides: {type: TemplateOverrides, assumed: {}, doc: Changes to the Pod.}
  TemplateOverrides:
    doc: Changes to the Pod of a KRM function.
    fields:
      serviceAccountName: {type: string, doc: The Pod's ServiceAccount. Without one it gets no token.}
      securityContext: {type: object, doc: Merged into the Pod's security context.}
      initContainer: {type: ContainerOverrides, assumed: {}, doc: Changes to the container that copies the wrapper.}
      container: {type: ContainerOverrides, assumed: {}, doc: Changes to the function's container.}
  ContainerOverrides:
    doc: Changes to a container.
    fields:
      resources: {type: object, doc: Its requests and limits.}
      env: {list: object, doc: Its environment variables.}
      envFrom: {list: object, doc: Its sources of environment variables.}
  FunctionConfigStatus:
    doc: Who has applied a FunctionConfig.
    fields:
      apiServerObservedGeneration: {type: int64, doc: Written only by Porch.}
      controllerObservedGeneration: {type: int64, doc: Written only by Porch.}
      functionRunnerObservedGeneration: {type: int64, doc: The generation that the evaluator has read.}
      error: {type: string, doc: Why the object is ignored.}

resources:
  FunctionConfig:
    doc: Says how a KRM function is evaluated. The fields are those of Porch.
    apiVersion: config.porch.kpt.dev/v1alpha1
    plural: functionconfigs
    name: Name
    spec: FunctionConfigSpec
    status: FunctionConfigStatus
    columns: {Server Applied: status.apiServerObservedGeneration, FnRunner Applied: status.functionRunnerObservedGeneration, Controller Applied: status.controllerObservedGeneration}
    example:
      image: set-labels
      binaryExecutor: {tags: [v0.2], path: set-labels}

errors:
  ExecutableRefused: {status: 403, grpc: UNKNOWN, executed: "no", doc: No FunctionConfig names the executable that was asked for.}
  ResourceListTooLarge: {status: 413, grpc: RESOURCE_EXHAUSTED, executed: "no", doc: The ResourceList is over its limit.}
  FunctionFailed: {status: 500, grpc: INTERNAL, executed: "yes", handler: true, doc: "The KRM function exited with a code other than 0, or wrote no ResourceList."}
  ImagePullFailed: {status: 502, grpc: UNKNOWN, executed: "no", handler: true, doc: The KRM function's image cannot be read from its registry.}
  LaunchFailed: {status: 503, grpc: UNKNOWN, executed: "no", handler: true, doc: The KRM function's Pod or executable could not start.}
  EvaluatorUnreachable: {status: 503, grpc: UNAVAILABLE, executed: "no", doc: The evaluator or the function's Pod cannot be reached.}

grpc:
  evaluator:
    doc: Evaluates KRM functions. The names and numbers are those of Porch.
    services:
      FunctionEvaluator:
        doc: What Porch calls a Function Runner.
        methods:
          EvaluateFunction:
            doc: Runs one function on one ResourceList.
            request: [1 resource_list bytes, 2 image, 3 Tag, 4 exec_path]
            response: [1 resource_list bytes, 2 log bytes]

http:
  routes:
    evaluate:
      doc: Runs a KRM function on a ResourceList. Needs `create` on `functions/evaluate`.
      group: krm
      method: POST
      path: /v1/namespaces/{namespace}/krm:evaluate
      parameters: [timeout]
      body: {type: EvaluationRequest, maxBytes: $evaluationBodyBytes}
      reply: EvaluationResult
      errors: [request, body, ResourceListTooLarge, QueueFull, QueueTimeout, StartupFailed, EvaluatorUnreachable, ExecutableRefused, ImagePullFailed, LaunchFailed, FunctionFailed, InvalidOutput, ConnectionLost, ExecutionTimeout]

settings:
  Evaluator:
    doc: The evaluator of KRM functions. Each setting is also a flag, such as `--pod-ttl`.
    fields:
      host: {env: EVALUATOR_HOST, type: string, default: 127.0.0.1, doc: The address that it listens on.}
      port: {env: EVALUATOR_PORT, type: int32, minimum: 0, maximum: 65535, default: &evaluatorPort 9445, doc: Its gRPC port. 0 picks a free one.}
      functions: {env: EVALUATOR_FUNCTIONS, type: string, default: "", doc: "A folder with executables, and perhaps with FunctionConfigs in files."}
      disableRuntimes: {env: EVALUATOR_DISABLE_RUNTIMES, list: EvaluatorKind, doc: The evaluators to leave out of the chain.}
      executablesOnly: {env: EVALUATOR_EXECUTABLES_ONLY, type: boolean, default: false, doc: "Be the separate service for executables, which runs `exec_path` and nothing else."}
      runnerAddress: {env: EVALUATOR_RUNNER_ADDRESS, type: string, default: "", doc: "The `host:port` of such a service. If empty, executables run in the evaluator."}
      defaultImagePrefix: {env: EVALUATOR_DEFAULT_IMAGE_PREFIX, type: string, default: &defaultImagePrefix ghcr.io/kptdev/krm-functions-catalog, doc: Where a bare image name points.}
      allowedImagePrefixes: {env: EVALUATOR_ALLOWED_IMAGE_PREFIXES, list: string, doc: "If there are any, all other images are refused."}
      timeout: {env: EVALUATOR_TIMEOUT, type: Duration, default: &evaluationTimeout 5m, doc: "How long an evaluation may take, a Pod's start included."}
      builtinWorkers: {env: EVALUATOR_BUILTIN_WORKERS, type: int32, minimum: 1, default: &builtinWorkers 4, doc: The calls of each built-in that run at once.}
      podNamespace: {env: EVALUATOR_POD_NAMESPACE, type: string, default: "", doc: "Where FunctionConfigs and function Pods are. If empty, it needs no cluster."}
      writeStatus: {env: EVALUATOR_WRITE_STATUS, type: boolean, default: false, doc: Whether to write the status of FunctionConfigs. Not where Porch does.}
      wrapperServerImage: {env: WRAPPER_SERVER_IMAGE, type: string, default: "", doc: "warmrun's image, from which Pods copy the wrapper. If empty, there are no Pods."}
      podTtl: {env: EVALUATOR_POD_TTL, type: Duration, default: &podTtl 30m, doc: How long a Pod may stay idle.}
      scanInterval: {env: EVALUATOR_SCAN_INTERVAL, type: Duration, default: &scanInterval 1m, doc: The time between two searches for idle Pods.}
      podStartTimeout: {env: EVALUATOR_POD_START_TIMEOUT, type: Duration, default: &podStartTimeout 1m, doc: How long a Pod may take to start.}
      maxWaitlistLength: {env: EVALUATOR_MAX_WAITLIST_LENGTH, type: int32, minimum: 1, default: &maxWaitlistLength 2, doc: The calls in each of an image's Pods at which another starts.}
      maxParallelPodsPerFunction: {env: EVALUATOR_MAX_PARALLEL_PODS_PER_FUNCTION, type: int32, minimum: 1, default: &maxParallelPods 1, doc: The most Pods of one image.}
      maxPods: {env: EVALUATOR_MAX_PODS, type: int32, minimum: 1, default: &maxFunctionPods 100, doc: The most Pods of all images together.}
      warmUpPodCache: {env: EVALUATOR_WARM_UP_POD_CACHE, type: boolean, default: true, doc: Whether to start a Pod for each `podExecutor` that lists a tag.}
      podResources: {env: EVALUATOR_POD_RESOURCES, type: string, default: "{}", doc: "The resources of a function's container, as JSON."}
      pullSecrets: {env: EVALUATOR_PULL_SECRETS, list: string, doc: Image pull Secrets in the Pods' namespace.}
      registryMirrors: {env: EVALUATOR_REGISTRY_MIRRORS, list: string, doc: "Where to read a registry, as `REGISTRY=URL`, if not at its own name over HTTPS."}
      registryCa: {env: EVALUATOR_REGISTRY_CA, type: string, default: "", doc: "More certificates to trust for registries, as PEM."}
  GatewayEvaluator:
    doc: Where the gateway sends KRM functions. The chart sets it.
    fields:
      address: {env: EVALUATOR_ADDRESS, type: string, default: "", doc: The evaluator's `host:port`. Empty if there is none.}

metrics:
  evaluations: {kind: counter, labels: [evaluator, code], doc: "KRM evaluations. `code` is `OK` or an error's name, and `evaluator` is empty if none gave an output."}
  evaluationDurationSeconds: {kind: histogram, labels: [evaluator], buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60], doc: How long they took.}

components:
  evaluator:
    doc: Evaluates KRM functions, for Porch and for the gateway.
    settings: [Evaluator]
    ports:
      grpc: {number: *evaluatorPort, doc: "Porch's `FunctionEvaluator` and gRPC health, in plaintext."}
      status: {number: 9090, doc: "Probes and Prometheus metrics, over plain HTTP."}
  wrapper:
    doc: Runs the entrypoint of a KRM function's image, in that image.
    ports:
      grpc: {number: 9446, doc: "Calls from the evaluator, in plaintext."}

chart:
  roles:
    evaluator:
      doc: The evaluator, in the namespace of function Pods. It may also `get` the pull Secrets that values name.
      rights:
        - {group: config.porch.kpt.dev, resources: [functionconfigs], verbs: [list, watch]}
        - {resources: [pods], verbs: [get, list, watch, create, delete]}
        - {resources: [services], verbs: [get, create]}
        - {resources: [events], verbs: [list, watch]}
        - {group: rbac.authorization.k8s.io, resources: [roles], verbs: [get], only: [evaluatorService]}
    evaluatorStatus:
      doc: The evaluator, in the same namespace, unless Porch is installed.
      rights:
        - {group: config.porch.kpt.dev, resources: [functionconfigs/status], verbs: [patch]}
  values:
    evaluator:
      doc: The evaluator of KRM functions. With `controller.enabled` false, it is installed alone.
      fields:
        enabled: {type: boolean, default: false, doc: Whether to install it.}
        besidePorch: {type: boolean, default: false, doc: "Whether Porch owns the FunctionConfig CRD and those objects' status. Then neither is touched. `helm install` finds that out by itself, but `helm template` cannot."}
        allowedNamespaces: {list: Label, default: [], doc: "The namespaces whose Pods may use the plaintext gRPC port, which asks for no token."}
        allowedImagePrefixes: {list: string, default: [], doc: "If there are any, all other images are refused."}
        defaultImagePrefix: {type: string, minLength: 1, default: *defaultImagePrefix, doc: Where a bare image name points.}
        disableRuntimes: {list: EvaluatorKind, default: [], doc: The evaluators to leave out of the chain.}
        functions: {type: string, default: "", doc: "The folder with executables, in an image that you built on warmrun's."}
        runnerAddress: {type: string, default: "", doc: "The `host:port` of a separate service that runs the executables."}
        timeout: {type: Duration, default: *evaluationTimeout, doc: How long an evaluation may take.}
        builtinWorkers: {type: int32, minimum: 1, default: *builtinWorkers, doc: The calls of each built-in that run at once.}
        podNamespace: {type: string, default: "", doc: "Where FunctionConfigs and function Pods are. It must exist. The chart's namespace if empty."}
        podTtl: {type: Duration, default: *podTtl, doc: How long a function's Pod may stay idle.}
        scanInterval: {type: Duration, default: *scanInterval, doc: The time between two searches for idle Pods.}
        podStartTimeout: {type: Duration, default: *podStartTimeout, doc: How long a function's Pod may take to start.}
        maxWaitlistLength: {type: int32, minimum: 1, default: *maxWaitlistLength, doc: The calls in each of an image's Pods at which another starts.}
        maxParallelPodsPerFunction: {type: int32, minimum: 1, default: *maxParallelPods, doc: The most Pods of one image.}
        maxPods: {type: int32, minimum: 1, default: *maxFunctionPods, doc: The most function Pods.}
        warmUpPodCache: {type: boolean, default: true, doc: Whether to start a Pod for each `podExecutor` that lists a tag.}
        podResources: {type: object, default: {requests: {cpu: 50m, memory: 128Mi}, limits: {memory: 1Gi}}, doc: The resources of a function's container.}
        pullSecrets: {list: Name, default: [], doc: "Image pull Secrets in `podNamespace`, beside `image.pullSecrets`."}
        registryMirrors: {map: string, default: {}, doc: "For a registry, the URL at which the evaluator reads it, if not at its own name over HTTPS."}
        registryCa: {type: string, default: "", doc: "More certificates to trust for registries, as PEM."}
        replicas: {type: int32, minimum: 1, default: 1, doc: "They share the function Pods, but each counts only its own calls."}
        resources: {type: object, default: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 4Gi}}, doc: The resources of the evaluator and its workers.}
        nodeSelector: {map: string, default: {}, doc: The nodes that its Pods may use.}
        tolerations: {list: object, default: [], doc: The taints that its Pods tolerate.}
