# yaml-language-server: $schema=schema.json
#
# The single source of warmrun's contract. `make generate` checks this file and writes everything
# that follows from it. `$name` stands for the value of the limit of that name.

info:
  title: warmrun
  version: v1
  doc: Warm Python and Bash functions over HTTPS, on a laptop or on Kubernetes.

limits:
  requestBodyBytes: {value: 1048576, doc: The input of one call.}
  outputBytes: {value: 1048576, doc: "The output of one call, or one item of a stream."}
  invocationIdBytes: {value: 128, doc: An invocation ID.}
  objectBodyBytes: {value: 1441792, doc: A request that writes an object.}
  storedObjectBytes: {value: 1572864, doc: "An object with its status, locally and in a default etcd."}
  inlineSourceChars: {value: 262144, doc: Inline source.}
  archiveChars: {value: 1048576, doc: "A source archive, as base64."}
  unpackedSourceBytes: {value: 104857600, doc: "An archive or a Git checkout, once unpacked."}
  unpackedSourceFiles: {value: 20000, doc: The entries of an archive.}
  gitSeconds: {value: 45, doc: Fetching and checking out a Git source.}
  pathChars: {value: 4096, doc: A path inside a source.}
  urlChars: {value: 2048, doc: A URL or an image name.}
  caBundleChars: {value: 16384, doc: "An endpoint's CA bundle, as base64."}
  messageChars: {value: 4096, doc: A status message.}
  envVars: {value: 256, doc: The environment variables of a Run.}
  envValueChars: {value: 32768, doc: The value of an environment variable.}
  outputsKeys: {value: 64, doc: The keys of an outputs file.}
  outputsKeyBytes: {value: 128, doc: One key of an outputs file.}
  outputsValueBytes: {value: 8192, doc: One value of an outputs file.}
  outputsTotalBytes: {value: 65536, doc: All keys and values of an outputs file.}
  functionReplicas: {value: 100, doc: The replicas of a Function.}
  retryBackoffSeconds: {value: 60, doc: The longest wait between two attempts of a Run.}
  firstRevisionRetrySeconds: {value: 10, doc: The wait before a Function tries a failed revision again. It doubles each time.}
  revisionRetrySeconds: {value: 300, doc: The longest such wait.}
  drainSeconds: {value: 30, doc: How long calls in flight may go on once their Run is cancelled or expired.}
  longestDrainSeconds: {value: 300, doc: How long calls in flight may go on once their Run is deleted or replaced.}
  secretWaitSeconds: {value: 10, doc: How long a Run waits for a Secret or ConfigMap that it cannot read yet.}
  maskedSecretChars: {value: 6, doc: The length from which a Secret's value is masked in a Run's status.}
  runtimeServerWaitSeconds: {value: 120, doc: How long a Run waits for a Runtime Server that is away.}
  heartbeatSeconds: {value: 5, doc: The time between two heartbeats of a Runtime Pod.}
  schedulableHeartbeatSeconds: {value: 15, doc: The age of a heartbeat at which a Pod gets no new Run.}
  dispatchHeartbeatSeconds: {value: 25, doc: The age of its own heartbeat at which a Pod starts no call.}
  staleHeartbeatSeconds: {value: 30, doc: The age of a heartbeat at which a Pod is deleted and its Runs move.}
  defaultRunsPerPod: {value: 2, doc: The capacity of a Runtime that states none.}
  localRunsPerPod: {value: 10000, doc: The capacity of each Runtime of `krt dev`.}
  localRestoreSeconds: {value: 10, doc: How long `krt dev` waits for its functions to load again before it serves.}

names:
  cleanupFinalizer: {value: kruntimes.io/registration-cleanup, doc: Keeps a Run until its Pod has let go of it.}
  runtimeLabel: {value: runtime, doc: "On a Pod: the Runtime that it belongs to."}
  appLabel: {value: app, doc: "On a Pod: the app prefix, then the name of its Runtime."}
  appPrefix: {value: kruntimes-, doc: Starts the value of the app label.}
  runtimePrefix: {value: runtime-, doc: "Starts the names of a Runtime's Deployment, Service and other parts."}
  capacityAnnotationPrefix: {value: kruntimes.io/capacity., doc: "On a Pod, before a resource's name: how much of it the Pod offers."}
  heartbeatCondition: {value: kruntimes.io/RuntimedReady, doc: The Pod condition that runtimed keeps fresh.}
  runsResource: {value: runs, doc: The capacity of which every Run takes at least one unit.}
  functionLabel: {value: kruntimes.io/function, doc: "On a Run: the Function that made it."}
  revisionLabel: {value: kruntimes.io/revision, doc: "On a Run: the revision of its Function."}
  failuresAnnotation: {value: kruntimes.io/failures, doc: "On a Run: how many Runs of its revision failed in a row before it."}
  restartAnnotation: {value: kruntimes.io/restart, doc: "On a Function: a new value makes new Runs, which read their Secrets afresh."}
  grantLabelPrefix: {value: runtime.kruntimes.io/, doc: "On a Secret or ConfigMap, before a Runtime's name: lets that Runtime's Runs read it."}
  grantLabelValue: {value: allowed, doc: The value of a grant label.}
  outputsVariable: {value: KRUNTIME_OUTPUTS, doc: Holds the path of the outputs file.}
  inlineTaskFile: {value: script, doc: The file that holds a task's inline source.}

scalars:
  Label:
    doc: at most 63 lowercase letters, digits and dashes, with a letter or digit at each end
    type: string
    maxLength: 63
    pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'
    example: default
  Name:
    doc: lowercase letters, digits, dashes and dots, with a letter or digit at each end
    type: string
    maxLength: 253
    pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
    example: hello
  LabelValue:
    doc: at most 63 letters, digits, dashes, dots and underscores, with a letter or digit at each end
    type: string
    maxLength: 63
    pattern: '^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$'
    example: python
  LabelText:
    doc: empty, or at most 63 letters, digits, dashes, dots and underscores, with a letter or digit at each end
    type: string
    maxLength: 63
    pattern: '^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$'
    example: team-a
  LabelKey:
    doc: a name of at most 63 letters, digits, dashes, dots and underscores, which may follow a domain and a slash
    type: string
    maxLength: 317
    pattern: '^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'
    example: example.com/team
  Duration:
    doc: a duration above zero, such as 500ms, 30s or 1h30m
    type: string
    maxLength: 32
    pattern: '^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$'
    rejects: '^[^1-9]*$'
    example: 30s
  Quantity:
    doc: a whole quantity, such as 4 or 512Mi
    type: integer-or-string
    minimum: 0
    maxLength: 20
    pattern: '^[0-9]+(k|M|G|T|Ki|Mi|Gi|Ti)?$'
    example: 512Mi
  RelativePath:
    doc: a relative path with no empty, "." or ".." segment
    type: string
    maxLength: $pathChars
    pattern: '^[^/\x00]+(/[^/\x00]+)*$'
    rejects: '(^|/)\.\.?(/|$)'
    example: app/main.py
  Entrypoint:
    doc: a relative path with no ".." segment
    type: string
    maxLength: $pathChars
    pattern: '^[^/\x00][^\x00]*$'
    rejects: '(^|/)\.\.(/|$)'
    example: ./main.py
  RepoURL:
    doc: "a Git URL that starts with https://, ssh:// or git@host:"
    type: string
    maxLength: $urlChars
    pattern: '^(https://|ssh://|git@[A-Za-z0-9][A-Za-z0-9.-]*:)[!-~]+$'
    example: https://example.com/team/functions.git
  GitRef:
    doc: a commit, branch or tag
    type: string
    maxLength: 256
    pattern: '^[A-Za-z0-9_][A-Za-z0-9_./+@-]*$'
    example: main
  Archive:
    doc: a gzipped tar file, as base64
    type: string
    maxLength: $archiveChars
    pattern: '^[A-Za-z0-9+/]+={0,2}$'
    example: H4sIAAAAAAAAA+3BAQ0AAADCoPdPbQ43oAAAAAAAAAAAAIA3A5reHScAKAAA
  EnvName:
    doc: printable ASCII with no space and no "="
    type: string
    maxLength: 256
    pattern: '^[!-<>-~]+$'
    example: API_KEY
  Time:
    doc: a time in RFC 3339 form
    type: string
    format: date-time
    example: "2030-01-01T00:00:00Z"

enums:
  ConditionStatus:
    doc: Whether a condition holds.
    values: {"True": It holds., "False": It does not hold., Unknown: Nobody knows yet.}
  EndpointProtocol:
    doc: How an endpoint is spoken to.
    values: {HTTPS: The only protocol that warmrun serves., HTTP: Written only by kruntimes.}
  Language:
    doc: What the built-in Runtime Server runs.
    values: {python: Python handlers and scripts., bash: Bash functions and scripts.}
  HostCapability:
    doc: A call that a handler may make through `context.host`.
    values:
      userInfo: The caller's verified identity.
      uploadFile: Stores a file and returns its URL.
      accessToken: A named credential that the host holds.
  RestartPolicy:
    doc: A Runtime Pod's containers always restart.
    values: {Always: The only policy.}
  RunReason:
    doc: Why a Run is where it is. A failure's reason may be named in `retryPolicy.retryableReasons`.
    values:
      NoPod: The Runtime has no ready Pod.
      NoCapacity: No ready Pod has room for the Run.
      Assigned: The scheduler chose a Pod.
      Declined: The chosen Pod was full or draining.
      Claimed: The Pod took the Run.
      Preparing: The source or its dependencies are being set up.
      Retrying: A later attempt has begun.
      FunctionRegistered: The handler is loaded and takes calls.
      Reregistering: The registration was lost in a restart, and is being made again.
      RunCompleted: The task exited with code 0.
      Completed: The task is no longer running, because it succeeded.
      Cancelled: A user asked for it.
      Timeout: "`spec.timeout` ran out."
      IdleTimeout: "`idleTimeoutSeconds` went by with no call."
      PrepareSource: The source or the environment could not be set up.
      RuntimeExecute: The Runtime Server could not load the handler or start the task.
      RuntimeError: The task exited with a code other than 0.
      ExecutionLost: The Runtime Server restarted under the task.
      OutputsInvalid: The outputs file is malformed.
      OutputsTooLarge: The outputs file is over a limit.
      PodGone: The Pod no longer exists.
      PodTerminating: The Pod is being deleted, and has let go of the Run.
      PodUnhealthy: The Pod's heartbeat went stale, and it was deleted.
  FunctionReason:
    doc: Why a Function's conditions are as they are, where no Run's reason says it better.
    values:
      Serving: At least one Run takes calls.
      Starting: Runs of the current revision are on their way.
      ScaledToZero: "`replicas` is 0."
      RolledOut: Every replica runs the current revision.
      RevisionFailed: A Run of the current revision failed. Older Runs go on serving.
      Unschedulable: A Run of the current revision has no Pod or cannot be created, or its `pool` does not fit. What served goes on serving.

types:
  ObjectMeta:
    doc: What Kubernetes keeps about every object.
    fields:
      name: {type: Name, assumed: "", doc: Unique among the objects of its kind in a namespace.}
      generateName: {type: string, maxLength: 253, pattern: '^[a-z0-9][-a-z0-9.]*$', doc: "With no name: the start of a generated one."}
      namespace: {type: Label, assumed: "", doc: The namespace that holds the object.}
      uid: {type: string, assumed: "", doc: "Set by the server, and never used again."}
      resourceVersion: {type: string, assumed: "", doc: "Changes on every write. If a write names one, it must be current."}
      generation: {type: int64, assumed: 0, doc: Rises when the spec changes.}
      creationTimestamp: {type: Time, doc: Set by the server.}
      deletionTimestamp: {type: Time, doc: Set once the object is being deleted.}
      deletionGracePeriodSeconds: {type: int64, doc: Set by the server.}
      labels: {map: LabelText, keys: LabelKey, assumed: {}, doc: For selecting objects.}
      annotations: {map: string, keys: LabelKey, assumed: {}, doc: For notes and tools.}
      finalizers: {list: LabelKey, assumed: [], doc: Deletion waits until none is left.}
      ownerReferences: {list: OwnerReference, assumed: [], doc: The object goes when its owners are gone.}
      managedFields: {list: object, doc: Kept by Kubernetes.}
  OwnerReference:
    doc: Names the object that owns another.
    fields:
      apiVersion: {type: string, required: true, doc: The owner's API version.}
      kind: {type: string, required: true, doc: The owner's kind.}
      name: {type: string, required: true, doc: The owner's name.}
      uid: {type: string, required: true, doc: The owner's UID.}
      controller: {type: boolean, doc: Whether this owner manages the object.}
      blockOwnerDeletion: {type: boolean, doc: Whether a foreground deletion of the owner waits for the object.}
  Condition:
    doc: One fact about an object, with its reason.
    fields:
      type: {type: string, required: true, maxLength: 316, doc: Which fact.}
      status: {type: ConditionStatus, required: true, doc: Whether it holds.}
      reason: {type: string, required: true, maxLength: 1024, doc: "Why, in one word."}
      message: {type: string, assumed: "", maxLength: $messageChars, doc: "Why, for people."}
      lastTransitionTime: {type: Time, required: true, doc: When `status` last changed.}
      observedGeneration: {type: int64, doc: The generation that this speaks of.}
  Endpoint:
    doc: Where to send calls. It may stay while the object is not ready.
    fields:
      protocol: {type: EndpointProtocol, required: true, doc: How to speak to the URL.}
      url: {type: string, required: true, maxLength: $urlChars, doc: Takes a POST for each call.}
      caBundle: {type: string, maxLength: $caBundleChars, doc: "The certificates to trust, as base64 of PEM."}
  Source:
    doc: Where the code comes from.
    fields:
      inline: {type: string, maxLength: $inlineSourceChars, doc: The text of one file.}
      inlinePath: {type: RelativePath, doc: The name of a function's inline file.}
      archive: {type: Archive, doc: "A folder, as `krt deploy` packs it."}
      repoURL: {type: RepoURL, doc: A Git repository.}
      commitSHA: {type: GitRef, doc: What to check out. The default branch if unset.}
    rules:
      - atMostOneOf: [inline, archive, repoURL]
      - requires: {when: [commitSHA], then: repoURL}
      - requires: {when: [inlinePath], then: inline}
  EnvVar:
    doc: An environment variable.
    fields:
      name: {type: EnvName, required: true, doc: Its name.}
      value: {type: string, maxLength: $envValueChars, doc: Its value. Empty if unset.}
      valueFrom: {type: EnvVarSource, doc: Where to read its value.}
    rules:
      - atMostOneOf: [value, valueFrom]
  EnvVarSource:
    doc: A key of an object that is labelled for the Run's Runtime.
    fields:
      secretKeyRef: {type: KeySelector, doc: A key of a Secret.}
      configMapKeyRef: {type: KeySelector, doc: A key of a ConfigMap.}
      fieldRef: {type: object, refused: true, doc: Fields of the Pod.}
      resourceFieldRef: {type: object, refused: true, doc: Resources of the container.}
    rules:
      - exactlyOneOf: [secretKeyRef, configMapKeyRef]
  KeySelector:
    doc: One key of a Secret or ConfigMap in the same namespace.
    fields:
      name: {type: Name, required: true, doc: The object.}
      key: {type: string, required: true, minLength: 1, maxLength: 253, doc: The key.}
      optional: {type: boolean, doc: Leave the variable unset if the key cannot be read.}
  Pool:
    doc: The workers behind a function. The Runtime Server's `POOL_*` settings fill in what is unset.
    fields:
      minWorkers: {type: int32, minimum: 0, doc: Workers that stay warm while idle.}
      maxWorkers: {type: int32, minimum: 1, doc: "The most workers, starting ones included."}
      maxConcurrentRequestsPerWorker: {type: int32, minimum: 1, doc: "Calls at once in one worker. If unset, a plain `def` or Bash handler gets 1."}
      maxRequestsPerWorker: {type: int32, minimum: 0, doc: Calls after which a worker is replaced. 0 means never.}
      maxQueueSize: {type: int32, minimum: 0, doc: Calls that may wait for a worker.}
      executionTimeout: {type: Duration, doc: How long a call may run.}
      queueTimeout: {type: Duration, doc: How long a call may wait for a worker.}
      idleTimeout: {type: Duration, doc: How long a worker above `minWorkers` may stay idle.}
      readyTimeout: {type: Duration, doc: How long a worker may take to import the handler.}
    rules:
      - ordered: [minWorkers, maxWorkers]
  ResourceRequests:
    doc: The capacity that a Run holds on its Pod.
    fields:
      requests: {map: Quantity, assumed: {}, maxItems: 32, doc: Amounts by name. `runs` is 1 if absent or 0.}

  RunSpec:
    doc: What to run.
    fields:
      runtime: {type: LabelValue, required: true, doc: The Runtime whose Pods may take the Run.}
      mode: {type: RunMode, required: true, doc: A task or a function.}
      source: {type: Source, doc: The code.}
      env: {list: EnvVar, assumed: [], maxItems: $envVars, doc: The code's environment.}
      timeout: {type: Duration, doc: "The Run's longest life, from `startTime`. None if unset."}
      retryPolicy: {type: RetryPolicy, assumed: {}, doc: What to do after a failure.}
      resources: {type: ResourceRequests, assumed: {}, doc: The capacity that the Run holds.}
      pool: {type: Pool, doc: "A function's workers. If unset: one worker, one call at a time, no queue."}
      cancelRequested: {type: boolean, assumed: false, doc: Ends the Run and keeps the object.}
      ttlSecondsAfterFinished: {type: int32, minimum: 0, doc: Deletes the Run this long after it ends. Unset or 0 keeps it.}
      affinity: {type: object, refused: true, doc: Run affinity.}
      workspace: {type: object, refused: true, doc: Persistent workspaces.}
      artifactInputs: {list: object, refused: true, doc: Artifact stores.}
    rules:
      - immutable: [runtime, mode, source, env, timeout, retryPolicy, resources]
      - oneWay: cancelRequested
      - requires: {when: [source.inline, mode.function], then: source.inlinePath}
      - requires: {when: [source.inlinePath], then: mode.function}
      - requires: {when: [pool], then: mode.function}
  RunMode:
    doc: How the code is run.
    fields:
      task: {type: TaskMode, doc: "Once, to its end."}
      function: {type: FunctionMode, doc: "Kept warm, and called over HTTPS."}
      session: {type: object, refused: true, doc: Session mode.}
    rules:
      - exactlyOneOf: [task, function]
  TaskMode:
    doc: A program that runs once.
    fields:
      entrypoint: {type: Entrypoint, doc: The file to run. Ignored with inline source.}
      args: {list: string, assumed: [], maxItems: 256, maxLength: 8192, doc: "The file's arguments, or the command if there is no file."}
  FunctionMode:
    doc: A handler that is kept warm.
    fields:
      handler: {type: string, maxLength: 512, doc: "`module.function` in Python, `file.function` in Bash."}
      idleTimeoutSeconds: {type: int32, minimum: 1, doc: Ends the Run after this long with no call. Never if unset.}
  RetryPolicy:
    doc: How often a Run is tried. A failed call spends no attempt.
    fields:
      maxAttempts: {type: int32, minimum: 1, maximum: 100, assumed: 1, doc: "Tries in all, the first included."}
      backoff: {type: Duration, assumed: 1s, doc: "The wait before the second try. It doubles each time, up to $retryBackoffSeconds s."}
      retryableReasons: {list: string, assumed: [], maxItems: 32, maxLength: 128, doc: The reasons worth another try. All if empty.}
  RunStatus:
    doc: Where a Run is in its life.
    fields:
      phase: {type: RunPhase, default: Pending, doc: The Run's state.}
      assignedPod: {type: string, maxLength: 253, doc: The Pod that holds the Run.}
      assignedPodUID: {type: string, maxLength: 253, doc: Tells that Pod from a later one of the same name.}
      endpoint: {type: Endpoint, doc: "Calls this Run, and never another."}
      message: {type: string, assumed: "", maxLength: $messageChars, doc: "What happened last, for people."}
      startTime: {type: Time, doc: When the Pod took the Run.}
      completionTime: {type: Time, doc: When the Run ended.}
      attempt: {type: int32, minimum: 1, assumed: 1, doc: "The try that is under way, or is next."}
      retryTime: {type: Time, doc: When the next try may begin.}
      observedGeneration: {type: int64, doc: The generation whose `pool` the Runtime Server has applied or refused.}
      poolError: {type: string, maxLength: $messageChars, doc: Why it refused. The earlier settings stay in force.}
      exitCode: {type: int32, doc: A task's exit code.}
      outputs: {map: string, assumed: {}, maxItems: $outputsKeys, doc: What a task wrote to its outputs file.}
      conditions: {list: Condition, key: type, assumed: [], maxItems: 16, doc: "`Scheduled`, `Running`, `Ready` and `Completed`."}

  FunctionSpec:
    doc: What a Function serves. An edit of `pool` or `replicas` keeps its Runs; any other replaces them.
    fields:
      runtime: {type: LabelValue, required: true, doc: The Runtime whose Pods hold the Runs.}
      source: {type: Source, doc: The code.}
      handler: {type: string, required: true, minLength: 1, maxLength: 512, doc: "`module.function` in Python, `file.function` in Bash."}
      env: {list: EnvVar, assumed: [], maxItems: $envVars, doc: The handler's environment.}
      pool: {type: Pool, assumed: {}, doc: The workers of each Run.}
      replicas: {type: int32, minimum: 0, maximum: $functionReplicas, default: 1, doc: "Runs to keep Ready, spread over Pods."}
    rules:
      - requires: {when: [source.inline], then: source.inlinePath}
  FunctionStatus:
    doc: The Runs behind a Function.
    fields:
      observedGeneration: {type: int64, assumed: 0, doc: The generation that this status speaks of.}
      revision: {type: string, assumed: "", maxLength: 63, doc: A digest of what the current Runs are made from.}
      readyRevision: {type: string, assumed: "", maxLength: 63, doc: The last revision that had a Ready Run. It is kept serving while a later one fails.}
      replicas: {type: int32, assumed: 0, doc: Live Runs of any revision.}
      readyReplicas: {type: int32, assumed: 0, doc: Runs that take calls.}
      selector: {type: string, maxLength: 256, doc: The label selector of the Function's Runs.}
      runs: {list: FunctionRun, assumed: [], maxItems: 1000, doc: The Runs that are not being deleted.}
      endpoint: {type: Endpoint, doc: "Calls the Function, whichever Runs serve it."}
      conditions: {list: Condition, key: type, assumed: [], maxItems: 16, doc: "`Ready`: calls are served. `Updated`: by `replicas` Runs of the current revision, and no others."}
  FunctionRun:
    doc: One Run of a Function.
    fields:
      name: {type: Name, required: true, doc: The Run's name.}
      uid: {type: string, required: true, maxLength: 253, doc: The Run's UID.}
      revision: {type: string, required: true, maxLength: 63, doc: The revision that it runs.}
      phase: {type: RunPhase, required: true, doc: Its phase.}
      serving: {type: boolean, required: true, doc: Whether calls by name go to it.}

  RuntimeSpec:
    doc: The Pods to keep warm.
    fields:
      template: {type: PodTemplate, required: true, doc: "The Pod, to which runtimed is added."}
      builtin: {type: Language, doc: "Runs warmrun's own Runtime Server. If unset, the image brings one that listens on `port`."}
      port: {type: int32, minimum: 1, maximum: 65535, default: 9091, doc: Where a custom Runtime Server listens.}
      replicas: {type: int32, minimum: 1, default: 1, doc: The number of Pods.}
      daemonImage: {type: string, maxLength: $urlChars, doc: The image of runtimed. The chart's if unset.}
      capacity: {type: Capacity, assumed: {}, doc: What each Pod offers.}
      workspace: {type: object, doc: A volume source for `/workspace`. An emptyDir if unset.}
      hostCapabilities: {list: HostCapability, assumed: [], maxItems: 16, doc: What handlers may ask of the host.}
      artifactStore: {type: object, refused: true, doc: Artifact stores.}
  Capacity:
    doc: What one Pod offers to Runs.
    fields:
      resources: {map: Quantity, assumed: {}, maxItems: 32, doc: Amounts by name. `runs` is $defaultRunsPerPod if absent.}
  PodTemplate:
    doc: A Kubernetes Pod template.
    fields:
      metadata: {type: object, doc: Labels and annotations for the Pods.}
      spec: {type: PodSpec, required: true, doc: The Pod.}
  PodSpec:
    doc: A Kubernetes Pod spec.
    open: true
    fields:
      containers: {list: Container, required: true, minItems: 1, maxItems: 16, doc: The first is the Runtime Server.}
      restartPolicy: {type: RestartPolicy, doc: How containers restart.}
      ephemeralContainers: {list: object, refused: true, doc: Ephemeral containers.}
    rules:
      - firstNamed: {list: containers, name: runtime}
  Container:
    doc: A Kubernetes container.
    open: true
    fields:
      name: {type: Label, required: true, doc: Its name.}
      image: {type: string, required: true, minLength: 1, maxLength: $urlChars, doc: Its image.}
  RuntimeStatus:
    doc: The state of a Runtime's Pods.
    fields:
      readyReplicas: {type: int32, assumed: 0, doc: Pods that are ready.}
      conditions: {list: Condition, key: type, assumed: [], maxItems: 16, doc: "`Ready`."}

resources:
  Run:
    doc: One task, or one registration of a function on one Pod.
    apiVersion: kruntimes.io/v1alpha1
    plural: runs
    shortNames: [rn]
    name: Name
    spec: RunSpec
    status: RunStatus
    columns: {Phase: status.phase, Assigned Pod: status.assignedPod, Runtime: spec.runtime}
    example:
      runtime: python
      mode: {function: {handler: hello.handler}}
      source: {inlinePath: hello.py, inline: "def handler(event):\n    return event\n"}
  Function:
    doc: A stable name and URL over Runs, which are its versions.
    apiVersion: kruntimes.io/v1alpha1
    plural: functions
    shortNames: [fn]
    name: Label
    spec: FunctionSpec
    status: FunctionStatus
    scale: {spec: spec.replicas, status: status.replicas, selector: status.selector}
    columns: {Ready: status.readyReplicas, Replicas: spec.replicas, Runtime: spec.runtime, Revision: status.revision}
    example:
      runtime: python
      handler: hello.handler
      source: {inlinePath: hello.py, inline: "def handler(event):\n    return event\n"}
  Runtime:
    doc: A set of warm Pods that take Runs.
    apiVersion: kruntimes.io/v1alpha1
    plural: runtimes
    shortNames: [rt]
    name: Label
    spec: RuntimeSpec
    status: RuntimeStatus
    columns: {Image: "spec.template.spec.containers[0].image", Replicas: spec.replicas, Ready: status.readyReplicas}
    example:
      builtin: python
      template: {spec: {containers: [{name: runtime, image: example.com/warmrun:1}]}}

machines:
  Run:
    doc: The life of a Run. Each actor tries its moves in this order, and makes the first that applies.
    resource: Run
    reasons: RunReason
    neverRetried: [Cancelled, Timeout, IdleTimeout, OutputsInvalid, OutputsTooLarge]
    initial: Pending
    phases:
      Pending: Waits for a Pod with room.
      Scheduled: Has a Pod, which has not taken it yet.
      Running: A task runs, or a function is being prepared and registered.
      Ready: The function takes calls.
      Succeeded: The task exited with code 0.
      Failed: The last attempt failed.
      Timeout: The lifetime or the idle time ran out.
      Cancelled: A user ended it.
    terminal: [Succeeded, Failed, Timeout, Cancelled]
    sets:
      holdingCapacity: [Scheduled, Running, Ready]
    actors:
      scheduler: Gives each pending Run a Pod.
      owner: The runtimed of the assigned Pod.
      recovery: Acts for an owner that is fenced off.
    # Every move sets these conditions, unless it says otherwise.
    conditions: {Ready: false}
    transitions:
      - event: Withdrawn
        doc: The Run was cancelled before it had a Pod.
        by: scheduler
        from: [Pending]
        to: Cancelled
        reason: Cancelled
        stamps: [completionTime]
        conditions: {Completed: false}
      - event: Assigned
        doc: A ready Pod has room.
        by: scheduler
        from: [Pending]
        to: Scheduled
        reason: Assigned
        sets: [assignedPod, assignedPodUID]
        clears: [retryTime]
        conditions: {Scheduled: true}
      - event: Unschedulable
        doc: No Pod can take the Run yet.
        by: scheduler
        from: [Pending]
        to: Pending
        warning: true
        conditions: {Scheduled: false}
      - event: Cancelled
        doc: The Run was cancelled, and its Pod has let go of it.
        by: owner
        from: [Scheduled, Running, Ready]
        to: Cancelled
        reason: Cancelled
        stamps: [completionTime]
        conditions: {Running: false, Completed: false}
      - event: Declined
        doc: The Pod is full or draining.
        by: owner
        from: [Scheduled]
        to: Pending
        reason: Declined
        clears: [assignedPod, assignedPodUID]
        conditions: {Scheduled: false}
      - event: Claimed
        doc: The Pod takes the Run.
        by: owner
        from: [Scheduled]
        to: Running
        reason: Claimed
        sets: [attempt]
        stamps: [startTime]
        conditions: {Running: true}
      - event: Succeeded
        doc: The task exited with code 0.
        by: owner
        from: [Running]
        to: Succeeded
        reason: RunCompleted
        sets: [exitCode, outputs]
        stamps: [completionTime]
        conditions: {Running: {status: false, reason: Completed}, Completed: true}
      - event: Expired
        doc: The lifetime or the idle time ran out.
        by: owner
        from: [Running, Ready]
        to: Timeout
        warning: true
        stamps: [completionTime]
        conditions: {Running: false, Completed: false}
      - event: Registered
        doc: The Runtime Server has loaded the handler.
        by: owner
        from: [Running]
        to: Ready
        reason: FunctionRegistered
        sets: [endpoint?, observedGeneration?]
        conditions: {Ready: true}
      - event: BackedOff
        doc: The attempt failed, and the retry policy allows another.
        by: owner
        from: [Running, Ready]
        to: Running
        warning: true
        sets: [attempt, retryTime]
        conditions: {Running: false}
      - event: Failed
        doc: The last attempt failed.
        by: owner
        from: [Running, Ready]
        to: Failed
        warning: true
        sets: [exitCode?]
        stamps: [completionTime]
        conditions: {Running: false, Completed: false}
      - event: Retried
        doc: The wait before the next attempt is over.
        by: owner
        from: [Running]
        to: Running
        reason: Retrying
        clears: [retryTime]
        conditions: {Running: true}
      - event: RegistrationLost
        doc: A restart lost the registration. Making it again spends no attempt.
        by: owner
        from: [Ready]
        to: Running
        reason: Reregistering
      - event: Reconfigured
        doc: The Runtime Server has applied or refused an edit of `pool`.
        by: owner
        from: [Ready]
        to: Ready
        reason: FunctionRegistered
        sets: [observedGeneration, poolError?]
        conditions: {Ready: true}
      - event: Progressed
        doc: A slow step has begun, such as installing dependencies.
        by: owner
        from: [Running]
        to: Running
        reason: Preparing
      - event: Abandoned
        doc: The Run was cancelled, and its Pod is lost.
        by: recovery
        from: [Scheduled, Running, Ready]
        to: Cancelled
        reason: Cancelled
        stamps: [completionTime]
        conditions: {Running: false, Completed: false}
      - event: Requeued
        doc: The Pod is lost, and the Run had not begun or may be tried again.
        by: recovery
        from: [Scheduled, Running, Ready]
        to: Pending
        warning: true
        sets: [attempt, retryTime?]
        clears: [assignedPod, assignedPodUID, startTime]
        conditions: {Scheduled: false, Running: false}
      - event: Lost
        doc: The Pod is lost, and no attempt is left.
        by: recovery
        from: [Running, Ready]
        to: Failed
        warning: true
        stamps: [completionTime]
        conditions: {Running: false, Completed: false}

errors:
  InvalidRequest: {status: 400, grpc: INVALID_ARGUMENT, executed: "no", doc: "The body, a header or a parameter is malformed."}
  Unauthenticated: {status: 401, grpc: UNAUTHENTICATED, executed: "no", doc: "The bearer token is missing, wrong or expired."}
  Forbidden: {status: 403, grpc: PERMISSION_DENIED, executed: "no", doc: The caller may not do this.}
  NotFound: {status: 404, grpc: NOT_FOUND, executed: "no", doc: There is no such object or route.}
  MethodNotAllowed: {status: 405, grpc: UNIMPLEMENTED, executed: "no", doc: The route does not take this method.}
  RequestTimeout: {status: 408, grpc: DEADLINE_EXCEEDED, executed: "no", doc: The request arrived too slowly.}
  AlreadyExists: {status: 409, grpc: ALREADY_EXISTS, executed: "no", doc: The name is taken.}
  Conflict: {status: 409, grpc: FAILED_PRECONDITION, executed: "no", doc: The object has changed since it was read.}
  WatchExpired: {status: 410, grpc: OUT_OF_RANGE, executed: "no", doc: The watch began too far back. List again.}
  RequestTooLarge: {status: 413, grpc: INVALID_ARGUMENT, executed: "no", doc: The body is over its limit.}
  UnsupportedMediaType: {status: 415, grpc: INVALID_ARGUMENT, executed: "no", doc: The body is not JSON.}
  Busy: {status: 429, grpc: RESOURCE_EXHAUSTED, executed: "no", retryAfter: 1, doc: "The Run or the server is at its limit, and has no queue."}
  QueueFull: {status: 429, grpc: RESOURCE_EXHAUSTED, executed: "no", retryAfter: 1, doc: The Run's queue is full.}
  HeadersTooLarge: {status: 431, grpc: INVALID_ARGUMENT, executed: "no", doc: The request line and headers are over their limit.}
  NotReady: {status: 503, grpc: FAILED_PRECONDITION, executed: "no", doc: "The Run is starting, draining or over."}
  OwnerUnreachable: {status: 503, grpc: UNAVAILABLE, executed: "no", doc: The Pod that holds the Run cannot be reached.}
  QueueTimeout: {status: 503, grpc: UNAVAILABLE, executed: "no", doc: No worker came free in time.}
  StartupFailed: {status: 503, grpc: UNAVAILABLE, executed: "no", doc: No worker could load the handler.}
  AuthorizationUnavailable: {status: 503, grpc: UNAVAILABLE, executed: "no", doc: The caller's rights could not be checked.}
  StoreUnavailable: {status: 503, grpc: UNAVAILABLE, executed: unknown, doc: Objects cannot be read or written. A write may have been applied.}
  HandlerError: {status: 500, grpc: INTERNAL, executed: "yes", handler: true, doc: "The handler raised, or exited with a code other than 0."}
  InvalidOutput: {status: 500, grpc: RESOURCE_EXHAUSTED, executed: "yes", handler: true, doc: "The output is too large, or has no JSON form."}
  Internal: {status: 500, grpc: INTERNAL, executed: unknown, doc: A fault in warmrun itself.}
  WorkerCrashed: {status: 502, grpc: INTERNAL, executed: unknown, handler: true, doc: The worker died during the call.}
  ConnectionLost: {status: 502, grpc: UNAVAILABLE, executed: unknown, doc: A connection broke after the call was sent.}
  Cancelled: {status: 502, grpc: CANCELLED, executed: unknown, doc: The Run ended during the call.}
  ExecutionTimeout: {status: 504, grpc: DEADLINE_EXCEEDED, executed: unknown, handler: true, doc: The call ran out of time.}

# A field is "NUMBER NAME TYPE", and a string where it has no type. A method X takes XRequest and
# returns XResponse, unless it names other messages.
grpc:
  executor.v1:
    doc: What a Runtime Server offers. The names and numbers are those of kruntimes.
    enums:
      ExecutionState: [UNSPECIFIED, PENDING, RUNNING, SUCCEEDED, FAILED]
      FunctionRegistrationState: [UNSPECIFIED, REGISTERING, READY, DRAINING, FAILED]
    messages:
      FunctionRegistration: [1 run_uid, 2 registration_id]
    services:
      Runtime:
        doc: Runs tasks.
        methods:
          Execute:
            doc: Starts a task and returns at once.
            request: [1 id, 2 args repeated string, 3 env map, 4 timeout_seconds int64, 5 working_dir, 6 entrypoint, 7 handler]
            response: [1 id]
          Status:
            doc: Reports a task's state and output.
            request: [1 id]
            response: [1 id, 2 state ExecutionState, 3 exit_code int32, 4 stdout, 5 stderr, 6 error_message]
          List:
            doc: Reports every task that has not been forgotten.
            request: []
            response: [1 entries repeated StatusResponse]
          Cancel:
            doc: Stops a task and forgets it.
            request: [1 id]
            response: []
          Forget:
            doc: Forgets a task that has ended.
            request: [1 id]
            response: []
          Health:
            doc: Says whether the server can take work.
            request: []
            response: [1 healthy bool, 2 message]
      FunctionRuntime:
        doc: Keeps functions warm.
        methods:
          RegisterFunction:
            doc: Loads a handler. The same attempt and digest give the same ID; a higher attempt replaces it.
            request: [1 run_uid, 2 registration_attempt int32, 3 working_dir, 4 handler, 5 env map, 6 idle_timeout_seconds int64, 7 registration_digest]
            response: [1 registration FunctionRegistration, 2 state FunctionRegistrationState]
          FunctionStatus:
            doc: Reports a registration's state and last activity.
            request: [1 registration FunctionRegistration]
            response: [1 registration FunctionRegistration, 2 state FunctionRegistrationState, 3 in_flight int32, 4 last_activity_unix_nano int64, 5 fatal_error]
          InvokeFunction:
            doc: Makes one call.
            request: [1 registration FunctionRegistration, 2 invocation_id, 3 input bytes, 4 content_type, 5 timeout_millis int64]
            response: [1 registration FunctionRegistration, 2 invocation_id, 3 output bytes, 4 content_type, 5 outputs map]
          UnregisterFunction:
            doc: Drains and releases a registration. An unknown Run is no error.
            request: [1 registration FunctionRegistration, 2 cancel_in_flight bool, 3 drain_timeout_millis int64]
            response: [1 registration FunctionRegistration]

# Each group becomes a class in warmrun_api.settings, filled from the environment.
settings:
  Local:
    doc: "`krt dev`."
    fields:
      logLevel: {env: KRT_LOG_LEVEL, type: string, pattern: '^(debug|info|warning|error)$', default: warning, doc: "`debug`, `info`, `warning` or `error`."}
