# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
{{- if and .Values.controller.enabled .Values.crds.install }}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: runs.kruntimes.io
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
spec:
  group: kruntimes.io
  scope: Namespaced
  names:
    kind: Run
    plural: runs
    singular: run
    shortNames:
    - rn
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Phase
      type: string
      jsonPath: .status.phase
    - name: Assigned Pod
      type: string
      jsonPath: .status.assignedPod
    - name: Runtime
      type: string
      jsonPath: .spec.runtime
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: One task, or one registration of a function on one Pod.
        type: object
        required:
        - apiVersion
        - kind
        - metadata
        - spec
        properties:
          apiVersion:
            description: The group and version.
            type: string
          kind:
            description: The kind.
            type: string
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
          spec:
            description: What is wanted.
            type: object
            required:
            - runtime
            - mode
            properties:
              runtime:
                description: The Runtime whose Pods may take the Run.
                type: string
                maxLength: 63
                pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
              mode:
                description: A task or a function.
                type: object
                properties:
                  task:
                    description: Once, to its end.
                    type: object
                    properties:
                      entrypoint:
                        description: The file to run. Ignored with inline source.
                        type: string
                        maxLength: 4096
                        pattern: ^[^/\x00][^\x00]*$
                        not:
                          pattern: (^|/)\.\.(/|$)
                      args:
                        description: The file's arguments, or the command if there is no file.
                        type: array
                        items:
                          type: string
                          maxLength: 8192
                        maxItems: 256
                  function:
                    description: Kept warm, and called over HTTPS.
                    type: object
                    properties:
                      handler:
                        description: '`module.function` in Python, or `module.*` for its tools. `file.function`
                          in Bash.'
                        type: string
                        maxLength: 512
                      interface:
                        description: Serves the handler as a web app.
                        type: string
                        enum:
                        - asgi
                        - wsgi
                      preload:
                        description: Imports the handler once, and forks each worker from that process.
                        type: boolean
                      sharedCache:
                        description: Gives it the cache folder that the namespace's Functions share on
                          its server.
                        type: boolean
                      idleTimeoutSeconds:
                        description: Ends the Run after this long with no call. Never if unset.
                        type: integer
                        format: int32
                        minimum: 1
                        maximum: 2147483647
                      isolation:
                        description: 'Keeps the code apart from all else: in bubblewrap locally, and in
                          a single-use Pod on a cluster. A Run that cannot have this fails.'
                        type: object
                        properties:
                          network:
                            description: Whether it may open connections to others.
                            type: boolean
                            default: true
                  session:
                    description: Session mode.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - rule: '!has(self.session)'
                  message: session is not supported (session mode)
                - rule: '(has(self.task) ? 1 : 0) + (has(self.__function__) ? 1 : 0) == 1'
                  message: exactly one of task and function must be set
              source:
                description: The code.
                type: object
                properties:
                  inline:
                    description: The text of one file.
                    type: string
                    maxLength: 262144
                  inlinePath:
                    description: The name of a function's inline file.
                    type: string
                    maxLength: 4096
                    pattern: ^[^/\x00]+(/[^/\x00]+)*$
                    not:
                      pattern: (^|/)\.\.?(/|$)
                  archive:
                    description: A folder, as `krt deploy` packs it.
                    type: string
                    maxLength: 1048576
                    pattern: ^[A-Za-z0-9+/]+={0,2}$
                  repoURL:
                    description: A Git repository.
                    type: string
                    maxLength: 2048
                    pattern: ^(https://|ssh://|git@[A-Za-z0-9][A-Za-z0-9.-]*:)[!-~]+$
                  commitSHA:
                    description: What to check out. The default branch if unset.
                    type: string
                    maxLength: 256
                    pattern: ^[A-Za-z0-9_][A-Za-z0-9_./+@-]*$
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - rule: '(has(self.inline) ? 1 : 0) + (has(self.archive) ? 1 : 0) + (has(self.repoURL)
                    ? 1 : 0) <= 1'
                  message: at most one of inline, archive and repoURL must be set
                - rule: '!has(self.commitSHA) || has(self.repoURL)'
                  message: repoURL must be set with commitSHA
                - rule: '!has(self.inlinePath) || has(self.inline)'
                  message: inline must be set with inlinePath
              sourceRevision:
                description: The Revision that holds the code, in place of `source`.
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
              env:
                description: The code's environment.
                type: array
                items:
                  type: object
                  required:
                  - name
                  properties:
                    name:
                      description: Its name.
                      type: string
                      maxLength: 256
                      pattern: ^[!-<>-~]+$
                    value:
                      description: Its value. Empty if unset.
                      type: string
                      maxLength: 32768
                    valueFrom:
                      description: Where to read its value.
                      type: object
                      properties:
                        secretKeyRef:
                          description: A key of a Secret.
                          type: object
                          required:
                          - name
                          - key
                          properties:
                            name:
                              description: The object.
                              type: string
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            key:
                              description: The key.
                              type: string
                              minLength: 1
                              maxLength: 253
                            optional:
                              description: Leave the variable unset if the key cannot be read.
                              type: boolean
                        configMapKeyRef:
                          description: A key of a ConfigMap.
                          type: object
                          required:
                          - name
                          - key
                          properties:
                            name:
                              description: The object.
                              type: string
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            key:
                              description: The key.
                              type: string
                              minLength: 1
                              maxLength: 253
                            optional:
                              description: Leave the variable unset if the key cannot be read.
                              type: boolean
                        fieldRef:
                          description: Fields of the Pod.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        resourceFieldRef:
                          description: Resources of the container.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-map-type: atomic
                      x-kubernetes-validations:
                      - rule: '!has(self.fieldRef)'
                        message: fieldRef is not supported (fields of the Pod)
                      - rule: '!has(self.resourceFieldRef)'
                        message: resourceFieldRef is not supported (resources of the container)
                      - rule: '(has(self.secretKeyRef) ? 1 : 0) + (has(self.configMapKeyRef) ? 1 : 0)
                          == 1'
                        message: exactly one of secretKeyRef and configMapKeyRef must be set
                  x-kubernetes-map-type: atomic
                  x-kubernetes-validations:
                  - rule: '(has(self.value) ? 1 : 0) + (has(self.valueFrom) ? 1 : 0) <= 1'
                    message: at most one of value and valueFrom must be set
                maxItems: 256
              timeout:
                description: The Run's longest life, from `startTime`. None if unset.
                type: string
                maxLength: 32
                pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                not:
                  pattern: ^[^1-9]*$
              retryPolicy:
                description: What to do after a failure.
                type: object
                properties:
                  maxAttempts:
                    description: Tries in all, the first included.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 100
                  backoff:
                    description: The wait before the second try. It doubles each time, up to 60 s.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                  retryableReasons:
                    description: The reasons worth another try. All if empty.
                    type: array
                    items:
                      type: string
                      maxLength: 128
                    maxItems: 32
              resources:
                description: The capacity that the Run holds.
                type: object
                properties:
                  requests:
                    description: Amounts by name. `runs` is 1 if absent or 0, and `memory` is its limit
                      if absent.
                    type: object
                    additionalProperties:
                      maxLength: 20
                      minimum: 0
                      pattern: ^[0-9]+(k|M|G|T|Ki|Mi|Gi|Ti)?$
                      anyOf:
                      - type: integer
                      - type: string
                      x-kubernetes-int-or-string: true
                    maxProperties: 32
                  limits:
                    description: What a function's Run may use at most.
                    type: object
                    properties:
                      memory:
                        description: Of its workers and their children together, with shared pages counted
                          once.
                        maxLength: 20
                        minimum: 0
                        pattern: ^[0-9]+(k|M|G|T|Ki|Mi|Gi|Ti)?$
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
              pool:
                description: 'A function''s workers. If unset: one worker, one call at a time, no queue.'
                type: object
                properties:
                  minWorkers:
                    description: Workers that stay warm while idle.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  maxWorkers:
                    description: The most workers, starting ones included.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 2147483647
                  maxConcurrentRequestsPerWorker:
                    description: Calls at once in one worker. If unset, a plain `def` or Bash handler
                      gets 1.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 2147483647
                  maxRequestsPerWorker:
                    description: Calls after which a worker is replaced. 0 means never.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  maxQueueSize:
                    description: Calls that may wait for a worker.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  executionTimeout:
                    description: How long a call may run.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                  queueTimeout:
                    description: How long a call may wait for a worker.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                  idleTimeout:
                    description: How long a worker above `minWorkers` may stay idle.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                  readyTimeout:
                    description: How long a worker may take to import the handler.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                x-kubernetes-validations:
                - rule: '!has(self.minWorkers) || !has(self.maxWorkers) || self.minWorkers <= self.maxWorkers'
                  message: minWorkers must not be above maxWorkers
              public:
                description: Whether its Pod takes calls from the public listener. Its Function sets it.
                type: boolean
              cancelRequested:
                description: Ends the Run and keeps the object.
                type: boolean
              ttlSecondsAfterFinished:
                description: Deletes the Run this long after it ends. Unset or 0 keeps it.
                type: integer
                format: int32
                minimum: 0
                maximum: 2147483647
              affinity:
                description: Run affinity.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              workspace:
                description: Persistent workspaces.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              artifactInputs:
                description: Artifact stores.
                type: array
                items:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
            x-kubernetes-validations:
            - rule: '!has(self.affinity)'
              message: affinity is not supported (run affinity)
            - rule: '!has(self.workspace)'
              message: workspace is not supported (persistent workspaces)
            - rule: '!has(self.artifactInputs)'
              message: artifactInputs is not supported (artifact stores)
            - rule: has(self.runtime) == has(oldSelf.runtime) && (!has(self.runtime) || self.runtime ==
                oldSelf.runtime)
              message: runtime cannot be changed
            - rule: has(self.mode) == has(oldSelf.mode) && (!has(self.mode) || self.mode == oldSelf.mode)
              message: mode cannot be changed
            - rule: has(self.source) == has(oldSelf.source) && (!has(self.source) || self.source == oldSelf.source)
              message: source cannot be changed
            - rule: has(self.env) == has(oldSelf.env) && (!has(self.env) || self.env == oldSelf.env)
              message: env cannot be changed
            - rule: has(self.timeout) == has(oldSelf.timeout) && (!has(self.timeout) || self.timeout ==
                oldSelf.timeout)
              message: timeout cannot be changed
            - rule: has(self.retryPolicy) == has(oldSelf.retryPolicy) && (!has(self.retryPolicy) || self.retryPolicy
                == oldSelf.retryPolicy)
              message: retryPolicy cannot be changed
            - rule: has(self.resources) == has(oldSelf.resources) && (!has(self.resources) || self.resources
                == oldSelf.resources)
              message: resources cannot be changed
            - rule: has(self.sourceRevision) == has(oldSelf.sourceRevision) && (!has(self.sourceRevision)
                || self.sourceRevision == oldSelf.sourceRevision)
              message: sourceRevision cannot be changed
            - rule: '!has(self.sourceRevision) || (has(self.mode) && has(self.mode.__function__))'
              message: mode.function must be set with sourceRevision
            - rule: '!(has(oldSelf.cancelRequested) && oldSelf.cancelRequested) || (has(self.cancelRequested)
                && self.cancelRequested)'
              message: cancelRequested cannot go back to false
            - rule: '!(has(self.source) && has(self.source.inline)) || !(has(self.mode) && has(self.mode.__function__))
                || (has(self.source) && has(self.source.inlinePath))'
              message: source.inlinePath must be set with source.inline and mode.function
            - rule: '!(has(self.source) && has(self.source.inlinePath)) || (has(self.mode) && has(self.mode.__function__))'
              message: mode.function must be set with source.inlinePath
            - rule: '!has(self.pool) || (has(self.mode) && has(self.mode.__function__))'
              message: mode.function must be set with pool
            - rule: '!(has(self.resources) && has(self.resources.limits)) || (has(self.mode) && has(self.mode.__function__))'
              message: mode.function must be set with resources.limits
          status:
            description: What is. Set by the server.
            type: object
            properties:
              phase:
                description: The Run's state.
                type: string
                enum:
                - Pending
                - Scheduled
                - Running
                - Ready
                - Succeeded
                - Failed
                - Timeout
                - Cancelled
                default: Pending
              assignedPod:
                description: The Pod that holds the Run.
                type: string
                maxLength: 253
              assignedPodUID:
                description: Tells that Pod from a later one of the same name.
                type: string
                maxLength: 253
              endpoint:
                description: Calls this Run, and never another.
                type: object
                required:
                - protocol
                - url
                properties:
                  protocol:
                    description: How to speak to the URL.
                    type: string
                    enum:
                    - HTTPS
                    - HTTP
                  url:
                    description: Takes a POST for each call.
                    type: string
                    maxLength: 2048
                  caBundle:
                    description: The certificates to trust, as base64 of PEM.
                    type: string
                    maxLength: 21848
              message:
                description: What happened last, for people.
                type: string
                maxLength: 4096
              startTime:
                description: When the Pod took the Run.
                type: string
                format: date-time
              completionTime:
                description: When the Run ended.
                type: string
                format: date-time
              attempt:
                description: The try that is under way, or is next.
                type: integer
                format: int32
                minimum: 1
                maximum: 2147483647
              retryTime:
                description: When the next try may begin.
                type: string
                format: date-time
              observedGeneration:
                description: The generation whose `pool` the Runtime Server has applied or refused.
                type: integer
                format: int64
              poolError:
                description: Why it refused. The earlier settings stay in force.
                type: string
                maxLength: 4096
              toolsJson:
                description: 'The handler''s tools: a JSON array of `Tool`. As text, a schema keeps its
                  order and its nulls.'
                type: string
                maxLength: 65536
              concurrency:
                description: The calls that its pool can run at once. Absent if its Runtime Server does
                  not say.
                type: integer
                format: int32
                minimum: -2147483648
                maximum: 2147483647
              isolation:
                description: 'What isolates the Run, once it is Ready: `bubblewrap` or `pod`.'
                type: string
                maxLength: 63
              exitCode:
                description: A task's exit code.
                type: integer
                format: int32
                minimum: -2147483648
                maximum: 2147483647
              outputs:
                description: What a task wrote to its outputs file.
                type: object
                additionalProperties:
                  type: string
                maxProperties: 64
              conditions:
                description: '`Scheduled`, `Running`, `Ready` and `Completed`.'
                type: array
                items:
                  type: object
                  required:
                  - type
                  - status
                  - reason
                  - lastTransitionTime
                  properties:
                    type:
                      description: Which fact.
                      type: string
                      maxLength: 316
                    status:
                      description: Whether it holds.
                      type: string
                      enum:
                      - 'True'
                      - 'False'
                      - Unknown
                    reason:
                      description: Why, in one word.
                      type: string
                      maxLength: 1024
                    message:
                      description: Why, for people.
                      type: string
                      maxLength: 4096
                    lastTransitionTime:
                      description: When `status` last changed.
                      type: string
                      format: date-time
                    observedGeneration:
                      description: The generation that this speaks of.
                      type: integer
                      format: int64
                maxItems: 16
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
            default: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: functions.kruntimes.io
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
spec:
  group: kruntimes.io
  scope: Namespaced
  names:
    kind: Function
    plural: functions
    singular: function
    shortNames:
    - fn
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
      scale:
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
        labelSelectorPath: .status.selector
    additionalPrinterColumns:
    - name: Ready
      type: integer
      jsonPath: .status.readyReplicas
    - name: Replicas
      type: integer
      jsonPath: .spec.replicas
    - name: Runtime
      type: string
      jsonPath: .spec.runtime
    - name: Revision
      type: string
      jsonPath: .status.revision
    - name: State
      type: string
      jsonPath: .status.conditions[?(@.type=="Updated")].reason
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: A stable name and URL over Runs, which are its versions.
        type: object
        required:
        - apiVersion
        - kind
        - metadata
        - spec
        properties:
          apiVersion:
            description: The group and version.
            type: string
          kind:
            description: The kind.
            type: string
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
          spec:
            description: What is wanted.
            type: object
            required:
            - runtime
            - handler
            properties:
              runtime:
                description: The Runtime whose Pods hold the Runs.
                type: string
                maxLength: 63
                pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
              source:
                description: The code.
                type: object
                properties:
                  inline:
                    description: The text of one file.
                    type: string
                    maxLength: 262144
                  inlinePath:
                    description: The name of a function's inline file.
                    type: string
                    maxLength: 4096
                    pattern: ^[^/\x00]+(/[^/\x00]+)*$
                    not:
                      pattern: (^|/)\.\.?(/|$)
                  archive:
                    description: A folder, as `krt deploy` packs it.
                    type: string
                    maxLength: 1048576
                    pattern: ^[A-Za-z0-9+/]+={0,2}$
                  repoURL:
                    description: A Git repository.
                    type: string
                    maxLength: 2048
                    pattern: ^(https://|ssh://|git@[A-Za-z0-9][A-Za-z0-9.-]*:)[!-~]+$
                  commitSHA:
                    description: What to check out. The default branch if unset.
                    type: string
                    maxLength: 256
                    pattern: ^[A-Za-z0-9_][A-Za-z0-9_./+@-]*$
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - rule: '(has(self.inline) ? 1 : 0) + (has(self.archive) ? 1 : 0) + (has(self.repoURL)
                    ? 1 : 0) <= 1'
                  message: at most one of inline, archive and repoURL must be set
                - rule: '!has(self.commitSHA) || has(self.repoURL)'
                  message: repoURL must be set with commitSHA
                - rule: '!has(self.inlinePath) || has(self.inline)'
                  message: inline must be set with inlinePath
              handler:
                description: '`module.function` in Python, or `module.*` for its tools. `file.function`
                  in Bash.'
                type: string
                minLength: 1
                maxLength: 512
              interface:
                description: Serves the handler as a web app.
                type: string
                enum:
                - asgi
                - wsgi
              preload:
                description: Imports the handler once for each Run, and forks its workers from that process.
                type: boolean
              sharedCache:
                description: Gives it the cache folder that the namespace's Functions share on each server.
                type: boolean
              resources:
                description: What each Run holds on its Pod, and may use at most.
                type: object
                properties:
                  requests:
                    description: Amounts by name. `runs` is 1 if absent or 0, and `memory` is its limit
                      if absent.
                    type: object
                    additionalProperties:
                      maxLength: 20
                      minimum: 0
                      pattern: ^[0-9]+(k|M|G|T|Ki|Mi|Gi|Ti)?$
                      anyOf:
                      - type: integer
                      - type: string
                      x-kubernetes-int-or-string: true
                    maxProperties: 32
                  limits:
                    description: What a function's Run may use at most.
                    type: object
                    properties:
                      memory:
                        description: Of its workers and their children together, with shared pages counted
                          once.
                        maxLength: 20
                        minimum: 0
                        pattern: ^[0-9]+(k|M|G|T|Ki|Mi|Gi|Ti)?$
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
              public:
                description: Also serves the app to anyone, with no token.
                type: boolean
              env:
                description: The handler's environment.
                type: array
                items:
                  type: object
                  required:
                  - name
                  properties:
                    name:
                      description: Its name.
                      type: string
                      maxLength: 256
                      pattern: ^[!-<>-~]+$
                    value:
                      description: Its value. Empty if unset.
                      type: string
                      maxLength: 32768
                    valueFrom:
                      description: Where to read its value.
                      type: object
                      properties:
                        secretKeyRef:
                          description: A key of a Secret.
                          type: object
                          required:
                          - name
                          - key
                          properties:
                            name:
                              description: The object.
                              type: string
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            key:
                              description: The key.
                              type: string
                              minLength: 1
                              maxLength: 253
                            optional:
                              description: Leave the variable unset if the key cannot be read.
                              type: boolean
                        configMapKeyRef:
                          description: A key of a ConfigMap.
                          type: object
                          required:
                          - name
                          - key
                          properties:
                            name:
                              description: The object.
                              type: string
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            key:
                              description: The key.
                              type: string
                              minLength: 1
                              maxLength: 253
                            optional:
                              description: Leave the variable unset if the key cannot be read.
                              type: boolean
                        fieldRef:
                          description: Fields of the Pod.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        resourceFieldRef:
                          description: Resources of the container.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-map-type: atomic
                      x-kubernetes-validations:
                      - rule: '!has(self.fieldRef)'
                        message: fieldRef is not supported (fields of the Pod)
                      - rule: '!has(self.resourceFieldRef)'
                        message: resourceFieldRef is not supported (resources of the container)
                      - rule: '(has(self.secretKeyRef) ? 1 : 0) + (has(self.configMapKeyRef) ? 1 : 0)
                          == 1'
                        message: exactly one of secretKeyRef and configMapKeyRef must be set
                  x-kubernetes-map-type: atomic
                  x-kubernetes-validations:
                  - rule: '(has(self.value) ? 1 : 0) + (has(self.valueFrom) ? 1 : 0) <= 1'
                    message: at most one of value and valueFrom must be set
                maxItems: 256
              pool:
                description: The workers of each Run.
                type: object
                properties:
                  minWorkers:
                    description: Workers that stay warm while idle.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  maxWorkers:
                    description: The most workers, starting ones included.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 2147483647
                  maxConcurrentRequestsPerWorker:
                    description: Calls at once in one worker. If unset, a plain `def` or Bash handler
                      gets 1.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 2147483647
                  maxRequestsPerWorker:
                    description: Calls after which a worker is replaced. 0 means never.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  maxQueueSize:
                    description: Calls that may wait for a worker.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  executionTimeout:
                    description: How long a call may run.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                  queueTimeout:
                    description: How long a call may wait for a worker.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                  idleTimeout:
                    description: How long a worker above `minWorkers` may stay idle.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                  readyTimeout:
                    description: How long a worker may take to import the handler.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                x-kubernetes-validations:
                - rule: '!has(self.minWorkers) || !has(self.maxWorkers) || self.minWorkers <= self.maxWorkers'
                  message: minWorkers must not be above maxWorkers
              replicas:
                description: Runs to keep Ready, spread over Pods.
                type: integer
                format: int32
                minimum: 0
                maximum: 100
                default: 1
              scaling:
                description: Lets demand decide the number of Runs. Of `replicas`, only 0 then has an
                  effect.
                type: object
                properties:
                  minReplicas:
                    description: The Runs that stay while it is idle. With 0, a call wakes it.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 100
                  maxReplicas:
                    description: 'The most Runs. If unset: 10, or `minReplicas` if that is more.'
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 100
                  scaleDownDelay:
                    description: How long a Run stays once demand no longer needs it. 300 s if unset.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                x-kubernetes-validations:
                - rule: '!has(self.minReplicas) || !has(self.maxReplicas) || self.minReplicas <= self.maxReplicas'
                  message: minReplicas must not be above maxReplicas
              attempts:
                description: How often a spawned call may run, if it fails or its outcome is lost. Once
                  if unset.
                type: integer
                format: int32
                minimum: 1
                maximum: 100
              keepInputs:
                description: Whether the record of a failed ordinary call keeps its input, for a replay.
                type: boolean
              canary:
                description: Gives a new revision only a share of the calls. Remove it to promote that
                  revision.
                type: object
                required:
                - percent
                properties:
                  percent:
                    description: Its share of the calls by name.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 99
              restartOnChange:
                description: Replaces the Runs when a value that `env` reads from a Secret or ConfigMap
                  changes.
                type: boolean
            x-kubernetes-validations:
            - rule: '!(has(self.source) && has(self.source.inline)) || (has(self.source) && has(self.source.inlinePath))'
              message: source.inlinePath must be set with source.inline
            - rule: '!has(self.public) || has(self.interface)'
              message: interface must be set with public
          status:
            description: What is. Set by the server.
            type: object
            properties:
              observedGeneration:
                description: The generation that this status speaks of.
                type: integer
                format: int64
              revision:
                description: A digest of what the current Runs are made from.
                type: string
                maxLength: 63
              readyRevision:
                description: The last revision that had a Ready Run, other than as a canary. It is kept
                  serving while a later one fails.
                type: string
                maxLength: 63
              canary:
                description: Present while `revision` is a canary of `readyRevision`.
                type: object
                required:
                - percent
                properties:
                  percent:
                    description: The share of calls that it takes now. 0 while it has no Ready Run.
                    type: integer
                    format: int32
                    minimum: -2147483648
                    maximum: 2147483647
                  withdrawn:
                    description: Why it was withdrawn, if it was.
                    type: string
                    maxLength: 4096
              replicas:
                description: Live Runs of any revision.
                type: integer
                format: int32
                minimum: -2147483648
                maximum: 2147483647
              readyReplicas:
                description: Runs that take calls.
                type: integer
                format: int32
                minimum: -2147483648
                maximum: 2147483647
              scaling:
                description: 'With `spec.scaling`: the last decision.'
                type: object
                required:
                - wantedReplicas
                - reason
                - message
                - lastScaleTime
                properties:
                  wantedReplicas:
                    description: The Runs that it should have.
                    type: integer
                    format: int32
                    minimum: -2147483648
                    maximum: 2147483647
                  reason:
                    description: Why, in one word.
                    type: string
                    maxLength: 63
                  message:
                    description: Why, for people.
                    type: string
                    maxLength: 4096
                  lastScaleTime:
                    description: When that was decided.
                    type: string
                    format: date-time
                  concurrency:
                    description: The calls that one Run takes at once, as last seen.
                    type: integer
                    format: int32
                    minimum: -2147483648
                    maximum: 2147483647
              selector:
                description: The label selector of the Function's Runs.
                type: string
                maxLength: 256
              runs:
                description: The Runs that are not being deleted.
                type: array
                items:
                  type: object
                  required:
                  - name
                  - uid
                  - revision
                  - phase
                  - serving
                  properties:
                    name:
                      description: The Run's name.
                      type: string
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    uid:
                      description: The Run's UID.
                      type: string
                      maxLength: 253
                    revision:
                      description: The revision that it runs.
                      type: string
                      maxLength: 63
                    phase:
                      description: Its phase.
                      type: string
                      enum:
                      - Pending
                      - Scheduled
                      - Running
                      - Ready
                      - Succeeded
                      - Failed
                      - Timeout
                      - Cancelled
                    serving:
                      description: Whether calls by name go to it.
                      type: boolean
                maxItems: 1000
              toolsJson:
                description: The tools of `readyRevision`, as in a Run's status.
                type: string
                maxLength: 65536
              endpoint:
                description: Calls the Function, whichever Runs serve it.
                type: object
                required:
                - protocol
                - url
                properties:
                  protocol:
                    description: How to speak to the URL.
                    type: string
                    enum:
                    - HTTPS
                    - HTTP
                  url:
                    description: Takes a POST for each call.
                    type: string
                    maxLength: 2048
                  caBundle:
                    description: The certificates to trust, as base64 of PEM.
                    type: string
                    maxLength: 21848
              webUrl:
                description: Where its web app answers callers with a token.
                type: string
                maxLength: 2048
              publicUrl:
                description: Where it answers anyone. Absent unless the public listener serves it.
                type: string
                maxLength: 2048
              conditions:
                description: '`Ready`: calls are served. `Updated`: by `replicas` Runs of the current
                  revision, and no others. `Reconciling`: the spec is not met yet. `Stalled`: it will
                  not be, as it stands.'
                type: array
                items:
                  type: object
                  required:
                  - type
                  - status
                  - reason
                  - lastTransitionTime
                  properties:
                    type:
                      description: Which fact.
                      type: string
                      maxLength: 316
                    status:
                      description: Whether it holds.
                      type: string
                      enum:
                      - 'True'
                      - 'False'
                      - Unknown
                    reason:
                      description: Why, in one word.
                      type: string
                      maxLength: 1024
                    message:
                      description: Why, for people.
                      type: string
                      maxLength: 4096
                    lastTransitionTime:
                      description: When `status` last changed.
                      type: string
                      format: date-time
                    observedGeneration:
                      description: The generation that this speaks of.
                      type: integer
                      format: int64
                maxItems: 16
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
            default: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: revisions.kruntimes.io
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
spec:
  group: kruntimes.io
  scope: Namespaced
  names:
    kind: Revision
    plural: revisions
    singular: revision
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Function
      type: string
      jsonPath: .spec.function
    - name: Deployed
      type: string
      jsonPath: .status.deployTime
    - name: Served
      type: boolean
      jsonPath: .status.served
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: One version of a Function's code and environment. Its Function makes and prunes it.
        type: object
        required:
        - apiVersion
        - kind
        - metadata
        - spec
        properties:
          apiVersion:
            description: The group and version.
            type: string
          kind:
            description: The kind.
            type: string
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
          spec:
            description: What is wanted.
            type: object
            required:
            - function
            - revision
            - runtime
            - handler
            properties:
              function:
                description: The Function.
                type: string
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
              revision:
                description: The digest that names it in statuses, replies and logs.
                type: string
                maxLength: 63
                pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
              restart:
                description: The Function's restart annotation.
                type: string
                maxLength: 262144
              runtime:
                description: The Runtime whose Pods hold the Runs.
                type: string
                maxLength: 63
                pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
              source:
                description: The code.
                type: object
                properties:
                  inline:
                    description: The text of one file.
                    type: string
                    maxLength: 262144
                  inlinePath:
                    description: The name of a function's inline file.
                    type: string
                    maxLength: 4096
                    pattern: ^[^/\x00]+(/[^/\x00]+)*$
                    not:
                      pattern: (^|/)\.\.?(/|$)
                  archive:
                    description: A folder, as `krt deploy` packs it.
                    type: string
                    maxLength: 1048576
                    pattern: ^[A-Za-z0-9+/]+={0,2}$
                  repoURL:
                    description: A Git repository.
                    type: string
                    maxLength: 2048
                    pattern: ^(https://|ssh://|git@[A-Za-z0-9][A-Za-z0-9.-]*:)[!-~]+$
                  commitSHA:
                    description: What to check out. The default branch if unset.
                    type: string
                    maxLength: 256
                    pattern: ^[A-Za-z0-9_][A-Za-z0-9_./+@-]*$
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - rule: '(has(self.inline) ? 1 : 0) + (has(self.archive) ? 1 : 0) + (has(self.repoURL)
                    ? 1 : 0) <= 1'
                  message: at most one of inline, archive and repoURL must be set
                - rule: '!has(self.commitSHA) || has(self.repoURL)'
                  message: repoURL must be set with commitSHA
                - rule: '!has(self.inlinePath) || has(self.inline)'
                  message: inline must be set with inlinePath
              handler:
                description: '`module.function` in Python, or `module.*` for its tools. `file.function`
                  in Bash.'
                type: string
                minLength: 1
                maxLength: 512
              interface:
                description: Serves the handler as a web app.
                type: string
                enum:
                - asgi
                - wsgi
              preload:
                description: Imports the handler once for each Run, and forks its workers from that process.
                type: boolean
              sharedCache:
                description: Gives it the cache folder that the namespace's Functions share on each server.
                type: boolean
              resources:
                description: What each Run holds on its Pod, and may use at most.
                type: object
                properties:
                  requests:
                    description: Amounts by name. `runs` is 1 if absent or 0, and `memory` is its limit
                      if absent.
                    type: object
                    additionalProperties:
                      maxLength: 20
                      minimum: 0
                      pattern: ^[0-9]+(k|M|G|T|Ki|Mi|Gi|Ti)?$
                      anyOf:
                      - type: integer
                      - type: string
                      x-kubernetes-int-or-string: true
                    maxProperties: 32
                  limits:
                    description: What a function's Run may use at most.
                    type: object
                    properties:
                      memory:
                        description: Of its workers and their children together, with shared pages counted
                          once.
                        maxLength: 20
                        minimum: 0
                        pattern: ^[0-9]+(k|M|G|T|Ki|Mi|Gi|Ti)?$
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
              env:
                description: The handler's environment.
                type: array
                items:
                  type: object
                  required:
                  - name
                  properties:
                    name:
                      description: Its name.
                      type: string
                      maxLength: 256
                      pattern: ^[!-<>-~]+$
                    value:
                      description: Its value. Empty if unset.
                      type: string
                      maxLength: 32768
                    valueFrom:
                      description: Where to read its value.
                      type: object
                      properties:
                        secretKeyRef:
                          description: A key of a Secret.
                          type: object
                          required:
                          - name
                          - key
                          properties:
                            name:
                              description: The object.
                              type: string
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            key:
                              description: The key.
                              type: string
                              minLength: 1
                              maxLength: 253
                            optional:
                              description: Leave the variable unset if the key cannot be read.
                              type: boolean
                        configMapKeyRef:
                          description: A key of a ConfigMap.
                          type: object
                          required:
                          - name
                          - key
                          properties:
                            name:
                              description: The object.
                              type: string
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            key:
                              description: The key.
                              type: string
                              minLength: 1
                              maxLength: 253
                            optional:
                              description: Leave the variable unset if the key cannot be read.
                              type: boolean
                        fieldRef:
                          description: Fields of the Pod.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        resourceFieldRef:
                          description: Resources of the container.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-map-type: atomic
                      x-kubernetes-validations:
                      - rule: '!has(self.fieldRef)'
                        message: fieldRef is not supported (fields of the Pod)
                      - rule: '!has(self.resourceFieldRef)'
                        message: resourceFieldRef is not supported (resources of the container)
                      - rule: '(has(self.secretKeyRef) ? 1 : 0) + (has(self.configMapKeyRef) ? 1 : 0)
                          == 1'
                        message: exactly one of secretKeyRef and configMapKeyRef must be set
                  x-kubernetes-map-type: atomic
                  x-kubernetes-validations:
                  - rule: '(has(self.value) ? 1 : 0) + (has(self.valueFrom) ? 1 : 0) <= 1'
                    message: at most one of value and valueFrom must be set
                maxItems: 256
            x-kubernetes-validations:
            - rule: has(self.__function__) == has(oldSelf.__function__) && (!has(self.__function__) ||
                self.__function__ == oldSelf.__function__)
              message: function cannot be changed
            - rule: has(self.revision) == has(oldSelf.revision) && (!has(self.revision) || self.revision
                == oldSelf.revision)
              message: revision cannot be changed
            - rule: has(self.restart) == has(oldSelf.restart) && (!has(self.restart) || self.restart ==
                oldSelf.restart)
              message: restart cannot be changed
            - rule: has(self.runtime) == has(oldSelf.runtime) && (!has(self.runtime) || self.runtime ==
                oldSelf.runtime)
              message: runtime cannot be changed
            - rule: has(self.source) == has(oldSelf.source) && (!has(self.source) || self.source == oldSelf.source)
              message: source cannot be changed
            - rule: has(self.handler) == has(oldSelf.handler) && (!has(self.handler) || self.handler ==
                oldSelf.handler)
              message: handler cannot be changed
            - rule: has(self.interface) == has(oldSelf.interface) && (!has(self.interface) || self.interface
                == oldSelf.interface)
              message: interface cannot be changed
            - rule: has(self.preload) == has(oldSelf.preload) && (!has(self.preload) || self.preload ==
                oldSelf.preload)
              message: preload cannot be changed
            - rule: has(self.sharedCache) == has(oldSelf.sharedCache) && (!has(self.sharedCache) || self.sharedCache
                == oldSelf.sharedCache)
              message: sharedCache cannot be changed
            - rule: has(self.resources) == has(oldSelf.resources) && (!has(self.resources) || self.resources
                == oldSelf.resources)
              message: resources cannot be changed
            - rule: has(self.env) == has(oldSelf.env) && (!has(self.env) || self.env == oldSelf.env)
              message: env cannot be changed
          status:
            description: What is. Set by the server.
            type: object
            properties:
              order:
                description: Higher for one that was deployed later.
                type: integer
                format: int64
              deployTime:
                description: When it last became the current revision.
                type: string
                format: date-time
              served:
                description: Whether it has been Ready, other than as a canary.
                type: boolean
              failure:
                description: Why it last could not load, or was withdrawn.
                type: string
                maxLength: 4096
              pool:
                description: The `pool` that it last had.
                type: object
                properties:
                  minWorkers:
                    description: Workers that stay warm while idle.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  maxWorkers:
                    description: The most workers, starting ones included.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 2147483647
                  maxConcurrentRequestsPerWorker:
                    description: Calls at once in one worker. If unset, a plain `def` or Bash handler
                      gets 1.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 2147483647
                  maxRequestsPerWorker:
                    description: Calls after which a worker is replaced. 0 means never.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  maxQueueSize:
                    description: Calls that may wait for a worker.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  executionTimeout:
                    description: How long a call may run.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                  queueTimeout:
                    description: How long a call may wait for a worker.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                  idleTimeout:
                    description: How long a worker above `minWorkers` may stay idle.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                  readyTimeout:
                    description: How long a worker may take to import the handler.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                x-kubernetes-validations:
                - rule: '!has(self.minWorkers) || !has(self.maxWorkers) || self.minWorkers <= self.maxWorkers'
                  message: minWorkers must not be above maxWorkers
            default: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: runtimes.kruntimes.io
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
spec:
  group: kruntimes.io
  scope: Namespaced
  names:
    kind: Runtime
    plural: runtimes
    singular: runtime
    shortNames:
    - rt
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
      scale:
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
        labelSelectorPath: .status.selector
    additionalPrinterColumns:
    - name: Image
      type: string
      jsonPath: .spec.template.spec.containers[0].image
    - name: Replicas
      type: integer
      jsonPath: .spec.replicas
    - name: Ready
      type: integer
      jsonPath: .status.readyReplicas
    - name: Wanted
      type: integer
      jsonPath: .status.wantedReplicas
    - name: Used
      type: integer
      jsonPath: .status.used.runs
    - name: Free
      type: integer
      jsonPath: .status.free.runs
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: A set of warm Pods that take Runs.
        type: object
        required:
        - apiVersion
        - kind
        - metadata
        - spec
        properties:
          apiVersion:
            description: The group and version.
            type: string
          kind:
            description: The kind.
            type: string
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 53
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
          spec:
            description: What is wanted.
            type: object
            required:
            - template
            properties:
              template:
                description: The Pod, to which runtimed is added.
                type: object
                required:
                - spec
                properties:
                  metadata:
                    description: Labels and annotations for the Pods.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  spec:
                    description: The Pod.
                    type: object
                    required:
                    - containers
                    properties:
                      containers:
                        description: The first is the Runtime Server.
                        type: array
                        items:
                          type: object
                          required:
                          - name
                          - image
                          properties:
                            name:
                              description: Its name.
                              type: string
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            image:
                              description: Its image.
                              type: string
                              minLength: 1
                              maxLength: 2048
                          x-kubernetes-preserve-unknown-fields: true
                        minItems: 1
                        maxItems: 16
                      restartPolicy:
                        description: How containers restart.
                        type: string
                        enum:
                        - Always
                      ephemeralContainers:
                        description: Ephemeral containers.
                        type: array
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-validations:
                    - rule: '!has(self.ephemeralContainers)'
                      message: ephemeralContainers is not supported (ephemeral containers)
                    - rule: self.containers[0].name == 'runtime'
                      message: the first of containers must be named runtime
              builtin:
                description: Runs warmrun's own Runtime Server. If unset, the image brings one that listens
                  on `port`.
                type: string
                enum:
                - python
                - bash
              port:
                description: Where a custom Runtime Server listens.
                type: integer
                format: int32
                minimum: 1
                maximum: 65535
                default: 9091
              replicas:
                description: The number of Pods, unless `scaling` is set. warmrun's scaler never writes
                  it.
                type: integer
                format: int32
                minimum: 0
                maximum: 2147483647
                default: 1
              scaling:
                description: Lets the number of Pods follow the Runs.
                type: object
                properties:
                  minReplicas:
                    description: The Pods that stay while it has no Run. With 0, a Run wakes it.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  maxReplicas:
                    description: 'The most Pods. If unset: 10, or `minReplicas` if that is more.'
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 2147483647
                  headroom:
                    description: How much of `runs` it keeps free, as long as it has any Run.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 10000
                  scaleDownDelay:
                    description: How long a Pod stays once it is no longer needed. 300 s if unset.
                    type: string
                    maxLength: 32
                    pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
                    not:
                      pattern: ^[^1-9]*$
                x-kubernetes-validations:
                - rule: '!has(self.minReplicas) || !has(self.maxReplicas) || self.minReplicas <= self.maxReplicas'
                  message: minReplicas must not be above maxReplicas
              daemonImage:
                description: The image of runtimed. The chart's if unset.
                type: string
                maxLength: 2048
              capacity:
                description: What each Pod offers.
                type: object
                properties:
                  resources:
                    description: Amounts by name. `runs` is 2 if absent.
                    type: object
                    additionalProperties:
                      maxLength: 20
                      minimum: 0
                      pattern: ^[0-9]+(k|M|G|T|Ki|Mi|Gi|Ti)?$
                      anyOf:
                      - type: integer
                      - type: string
                      x-kubernetes-int-or-string: true
                    maxProperties: 32
              workspace:
                description: A volume source for `/workspace`. An emptyDir if unset.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              hostCapabilities:
                description: What handlers may ask of the host.
                type: array
                items:
                  type: string
                  enum:
                  - userInfo
                  - uploadFile
                  - accessToken
                  - invoke
                maxItems: 16
              exportLogs:
                description: Whether what Runs print also goes to the stdout of the built-in Runtime Server.
                type: boolean
              isolation:
                description: The Pods of isolated Runs.
                type: object
                properties:
                  warmPods:
                    description: How many wait, unused. With none, each isolated Run waits for a Pod to
                      start.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  maxPods:
                    description: How many there may be, used or not. With 0, no isolated Run can start.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
              artifactStore:
                description: Artifact stores.
                type: object
                x-kubernetes-preserve-unknown-fields: true
            x-kubernetes-validations:
            - rule: '!has(self.artifactStore)'
              message: artifactStore is not supported (artifact stores)
          status:
            description: What is. Set by the server.
            type: object
            properties:
              observedGeneration:
                description: The generation that this status speaks of.
                type: integer
                format: int64
              wantedReplicas:
                description: The Pods that it should have, by `replicas` or `scaling`.
                type: integer
                format: int32
                minimum: -2147483648
                maximum: 2147483647
              replicas:
                description: Its Pods, less those that are being deleted and those of isolated Runs.
                type: integer
                format: int32
                minimum: -2147483648
                maximum: 2147483647
              readyReplicas:
                description: Pods that are ready.
                type: integer
                format: int32
                minimum: -2147483648
                maximum: 2147483647
              updatedReplicas:
                description: Pods of the current template.
                type: integer
                format: int32
                minimum: -2147483648
                maximum: 2147483647
              selector:
                description: The label selector of those Pods.
                type: string
                maxLength: 256
              used:
                description: The capacity that Runs hold on them.
                type: object
                required:
                - runs
                properties:
                  runs:
                    description: Units of `runs`.
                    type: integer
                    format: int32
                    minimum: -2147483648
                    maximum: 2147483647
                  others:
                    description: The other resources, by name. `memory` is in bytes.
                    type: object
                    additionalProperties:
                      type: integer
                      format: int64
                    maxProperties: 32
              free:
                description: The capacity that is left on those that take new Runs.
                type: object
                required:
                - runs
                properties:
                  runs:
                    description: Units of `runs`.
                    type: integer
                    format: int32
                    minimum: -2147483648
                    maximum: 2147483647
                  others:
                    description: The other resources, by name. `memory` is in bytes.
                    type: object
                    additionalProperties:
                      type: integer
                      format: int64
                    maxProperties: 32
              conditions:
                description: '`Ready`: it takes Runs. `Updated`: no Pod is of an earlier template. `Scaled`:
                  it has the Pods that it wants. `Reconciling`: it is rolling, or waits for its first
                  Pod. `Stalled`: that has stopped.'
                type: array
                items:
                  type: object
                  required:
                  - type
                  - status
                  - reason
                  - lastTransitionTime
                  properties:
                    type:
                      description: Which fact.
                      type: string
                      maxLength: 316
                    status:
                      description: Whether it holds.
                      type: string
                      enum:
                      - 'True'
                      - 'False'
                      - Unknown
                    reason:
                      description: Why, in one word.
                      type: string
                      maxLength: 1024
                    message:
                      description: Why, for people.
                      type: string
                      maxLength: 4096
                    lastTransitionTime:
                      description: When `status` last changed.
                      type: string
                      format: date-time
                    observedGeneration:
                      description: The generation that this speaks of.
                      type: integer
                      format: int64
                maxItems: 16
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
            default: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: schedules.kruntimes.io
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
spec:
  group: kruntimes.io
  scope: Namespaced
  names:
    kind: Schedule
    plural: schedules
    singular: schedule
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Function
      type: string
      jsonPath: .spec.function
    - name: State
      type: string
      jsonPath: .status.state
    - name: Rule
      type: string
      jsonPath: .status.rule
    - name: Next
      type: string
      jsonPath: .status.nextTime
    - name: Last Result
      type: string
      jsonPath: .status.lastResult
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: Spawns a call of a Function at each tick of a cron rule.
        type: object
        required:
        - apiVersion
        - kind
        - metadata
        - spec
        properties:
          apiVersion:
            description: The group and version.
            type: string
          kind:
            description: The kind.
            type: string
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
          spec:
            description: What is wanted.
            type: object
            required:
            - function
            - cron
            properties:
              function:
                description: A Function of the same namespace.
                type: string
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
              cron:
                description: Five fields, such as `30 2 * * MON-FRI`, or a name such as `@daily`.
                type: string
                minLength: 1
                maxLength: 512
              timeZone:
                description: The zone of the rule's times, such as `Europe/Paris`.
                type: string
                minLength: 1
                maxLength: 64
              tool:
                description: The tool to call. It may be absent if there is only one.
                type: string
                maxLength: 128
                pattern: ^[A-Za-z0-9_-]{1,128}$
              input:
                description: The event of each call.
                x-kubernetes-preserve-unknown-fields: true
              suspend:
                description: Whether to leave out every tick. They are not made up for later.
                type: boolean
              overlap:
                description: What to do while an earlier call has not ended.
                type: string
                enum:
                - Skip
                - Allow
                - Replace
              missedTicks:
                description: What to do about ticks that are over 60 s late.
                type: string
                enum:
                - Latest
                - Skip
                - All
          status:
            description: What is. Set by the server.
            type: object
            properties:
              state:
                description: Whether its ticks make calls.
                type: string
                enum:
                - Pending
                - Active
                - Suspended
                - Invalid
                - NoFunction
                default: Pending
              message:
                description: What is wrong, if anything.
                type: string
                maxLength: 4096
              observedGeneration:
                description: The generation that this describes.
                type: integer
                format: int64
              rule:
                description: The rule and its time zone in words.
                type: string
              nextTime:
                description: The next tick.
                type: string
                format: date-time
              dueTime:
                description: A tick whose call is being spawned.
                type: string
                format: date-time
              lastTime:
                description: The last tick that made a call.
                type: string
                format: date-time
              activeCalls:
                description: Its calls that have not ended.
                type: array
                items:
                  type: string
                  maxLength: 33
                  pattern: ^call-[0-9a-f]{28}$
                maxItems: 20
              lastCall:
                description: The call that ended last.
                type: string
                maxLength: 33
                pattern: ^call-[0-9a-f]{28}$
              lastResult:
                description: How that call ended.
                type: string
                enum:
                - Queued
                - Running
                - Succeeded
                - Failed
                - Unknown
                - Cancelled
                - Expired
              lastSkip:
                description: The last tick that made no call, and why.
                type: string
                maxLength: 4096
              trigger:
                description: The last value of the trigger annotation that was acted on.
                type: string
              triggeredCall:
                description: The call that it made. If there is none then see `lastSkip`.
                type: string
                maxLength: 33
                pattern: ^call-[0-9a-f]{28}$
            default: {}
{{- end }}
