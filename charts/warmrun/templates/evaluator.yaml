# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
{{- if .Values.evaluator.enabled }}
{{- $podNamespace := .Values.evaluator.podNamespace | default .Release.Namespace }}
{{- $pullSecrets := concat .Values.evaluator.pullSecrets .Values.image.pullSecrets | uniq }}
{{- $crd := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "functionconfigs.config.porch.kpt.dev" }}
{{- /* `lookup` finds nothing under Argo CD, which does say what APIs the cluster serves. */}}
{{- $isForeign := .Capabilities.APIVersions.Has "porch.kpt.dev/v1alpha1" }}
{{- if $crd }}
{{- $isForeign = ne (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $crd) .Release.Name }}
{{- end }}
{{- $ownsConfigs := not (or .Values.evaluator.besidePorch $isForeign) }}
{{- $mirrors := list }}
{{- range $registry, $url := .Values.evaluator.registryMirrors }}
{{- $mirrors = append $mirrors (printf "%s=%s" $registry $url) }}
{{- end }}

{{- if $ownsConfigs }}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: functionconfigs.config.porch.kpt.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
spec:
  group: config.porch.kpt.dev
  scope: Namespaced
  names:
    kind: FunctionConfig
    plural: functionconfigs
    singular: functionconfig
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Server Applied
      type: integer
      jsonPath: .status.apiServerObservedGeneration
    - name: FnRunner Applied
      type: integer
      jsonPath: .status.functionRunnerObservedGeneration
    - name: Controller Applied
      type: integer
      jsonPath: .status.controllerObservedGeneration
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        description: Says how a KRM function is evaluated. The fields are those of Porch.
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
            - image
            properties:
              image:
                description: The image's last path segment, without registry or tag.
                type: string
                minLength: 1
                maxLength: 253
              prefixes:
                description: The registry paths that it may come from. An empty one is the default prefix,
                  and none means any.
                type: array
                items:
                  type: string
              goExecutor:
                description: Maps tags to a built-in.
                type: object
                required:
                - tags
                properties:
                  tags:
                    description: Tags or version constraints.
                    type: array
                    items:
                      type: string
                    minItems: 1
                  id:
                    description: The built-in. `spec.image` if unset.
                    type: string
              binaryExecutor:
                description: Maps tags to an executable.
                type: object
                required:
                - tags
                - path
                properties:
                  tags:
                    description: Tags or version constraints.
                    type: array
                    items:
                      type: string
                    minItems: 1
                  path:
                    description: Absolute, or inside the functions folder.
                    type: string
                    minLength: 1
              podExecutor:
                description: Tunes the function's Pods.
                type: object
                properties:
                  tags:
                    description: The first is started ahead of any call, with the first prefix.
                    type: array
                    items:
                      type: string
                  timeToLive:
                    description: How long a Pod may stay idle, such as `30m`.
                    type: string
                  maxParallelExecutions:
                    description: The most Pods.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  preferredMaxQueueLength:
                    description: The calls in each Pod at which another Pod starts.
                    type: integer
                    format: int32
                    minimum: 0
                    maximum: 2147483647
                  templateOverrides:
                    description: Changes to the Pod.
                    type: object
                    properties:
                      serviceAccountName:
                        description: The Pod's ServiceAccount. Without one it gets no token.
                        type: string
                      securityContext:
                        description: Merged into the Pod's security context.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      initContainer:
                        description: Changes to the container that copies the wrapper.
                        type: object
                        properties:
                          resources:
                            description: Its requests and limits.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          env:
                            description: Its environment variables.
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                          envFrom:
                            description: Its sources of environment variables.
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                      container:
                        description: Changes to the function's container.
                        type: object
                        properties:
                          resources:
                            description: Its requests and limits.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          env:
                            description: Its environment variables.
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                          envFrom:
                            description: Its sources of environment variables.
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
            x-kubernetes-validations:
            - rule: '(has(self.goExecutor) ? 1 : 0) + (has(self.binaryExecutor) ? 1 : 0) + (has(self.podExecutor)
                ? 1 : 0) >= 1'
              message: at least one of goExecutor, binaryExecutor and podExecutor must be set
          status:
            description: What is. Set by the server.
            type: object
            properties:
              apiServerObservedGeneration:
                description: Written only by Porch.
                type: integer
                format: int64
              controllerObservedGeneration:
                description: Written only by Porch.
                type: integer
                format: int64
              functionRunnerObservedGeneration:
                description: The generation that the evaluator has read.
                type: integer
                format: int64
              error:
                description: Why the object is ignored.
                type: string
            default: {}
{{- end }}

---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: warmrun-evaluator
  namespace: {{ quote $podNamespace }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
rules:
- {apiGroups: [config.porch.kpt.dev], resources: [functionconfigs], verbs: [list, watch]}
- {apiGroups: [''], resources: [pods], verbs: [get, list, watch, create, delete]}
- {apiGroups: [''], resources: [services], verbs: [get, create]}
- {apiGroups: [''], resources: [events], verbs: [list, watch]}
- {apiGroups: [rbac.authorization.k8s.io], resources: [roles], verbs: [get], resourceNames: [warmrun-evaluator]}
{{- if $ownsConfigs }}
- {apiGroups: [config.porch.kpt.dev], resources: [functionconfigs/status], verbs: [patch]}
{{- end }}
{{- with $pullSecrets }}
- {apiGroups: [''], resources: [secrets], verbs: [get], resourceNames: {{ toJson . }}}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: warmrun-evaluator
  namespace: {{ quote $podNamespace }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: warmrun-evaluator}
subjects:
- kind: ServiceAccount
  name: warmrun-evaluator
  namespace: {{ $.Release.Namespace | quote }}
---
apiVersion: v1
kind: Service
metadata:
  name: warmrun-evaluator
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
spec:
  type: ClusterIP
  selector: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
  ports:
  - {name: grpc, port: 9445, targetPort: grpc}

---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: warmrun-evaluator
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: warmrun-evaluator
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: warmrun-evaluator
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
spec:
  replicas: {{ .Values.evaluator.replicas }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
  template:
    metadata:
      labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
    spec:
      serviceAccountName: warmrun-evaluator
      terminationGracePeriodSeconds: 330
      enableServiceLinks: false
      {{- include "warmrun.placement" .Values.evaluator | nindent 6 }}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
        matchLabelKeys: [pod-template-hash]
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
      {{- range . }}
      - name: {{ quote . }}
      {{- end }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: evaluator
        image: {{ include "warmrun.image" . | quote }}
        imagePullPolicy: {{ .Values.image.pullPolicy }}
        args: [evaluator]
        resources: {{ toJson .Values.evaluator.resources }}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        ports:
        - {name: grpc, containerPort: 9445}
        - {name: status, containerPort: 9090}
        lifecycle:
          preStop: {sleep: {seconds: 3}}
        startupProbe:
          httpGet: {path: /healthz, port: status}
          periodSeconds: 1
          failureThreshold: 180
        readinessProbe:
          httpGet: {path: /readyz, port: status}
          periodSeconds: 2
          timeoutSeconds: 5
        livenessProbe:
          httpGet: {path: /healthz, port: status}
          timeoutSeconds: 5
          failureThreshold: 6
        env:
        - name: POD_NAME
          valueFrom: {fieldRef: {fieldPath: metadata.name}}
        - name: POD_NAMESPACE
          valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
        - name: POD_UID
          valueFrom: {fieldRef: {fieldPath: metadata.uid}}
        - name: EVALUATOR_HOST
          value: {{ "::" | quote }}
        - name: EVALUATOR_FUNCTIONS
          value: {{ .Values.evaluator.functions | quote }}
        - name: EVALUATOR_DISABLE_RUNTIMES
          value: {{ join "," .Values.evaluator.disableRuntimes | quote }}
        - name: EVALUATOR_RUNNER_ADDRESS
          value: {{ .Values.evaluator.runnerAddress | quote }}
        - name: EVALUATOR_DEFAULT_IMAGE_PREFIX
          value: {{ .Values.evaluator.defaultImagePrefix | quote }}
        - name: EVALUATOR_ALLOWED_IMAGE_PREFIXES
          value: {{ join "," .Values.evaluator.allowedImagePrefixes | quote }}
        - name: EVALUATOR_TIMEOUT
          value: {{ .Values.evaluator.timeout | quote }}
        - name: EVALUATOR_BUILTIN_WORKERS
          value: {{ .Values.evaluator.builtinWorkers | quote }}
        - name: EVALUATOR_POD_NAMESPACE
          value: {{ $podNamespace | quote }}
        - name: EVALUATOR_WRITE_STATUS
          value: {{ $ownsConfigs | quote }}
        - name: EVALUATOR_FIXED_USER
          value: {{ include "warmrun.fixedUser" . | quote }}
        - name: WRAPPER_SERVER_IMAGE
          value: {{ include "warmrun.image" . | quote }}
        - name: EVALUATOR_POD_TTL
          value: {{ .Values.evaluator.podTtl | quote }}
        - name: EVALUATOR_SCAN_INTERVAL
          value: {{ .Values.evaluator.scanInterval | quote }}
        - name: EVALUATOR_POD_START_TIMEOUT
          value: {{ .Values.evaluator.podStartTimeout | quote }}
        - name: EVALUATOR_MAX_WAITLIST_LENGTH
          value: {{ .Values.evaluator.maxWaitlistLength | quote }}
        - name: EVALUATOR_MAX_PARALLEL_PODS_PER_FUNCTION
          value: {{ .Values.evaluator.maxParallelPodsPerFunction | quote }}
        - name: EVALUATOR_MAX_PODS
          value: {{ .Values.evaluator.maxPods | quote }}
        - name: EVALUATOR_WARM_UP_POD_CACHE
          value: {{ .Values.evaluator.warmUpPodCache | quote }}
        - name: EVALUATOR_POD_RESOURCES
          value: {{ toJson .Values.evaluator.podResources | quote }}
        - name: EVALUATOR_PULL_SECRETS
          value: {{ join "," $pullSecrets | quote }}
        - name: EVALUATOR_REGISTRY_MIRRORS
          value: {{ join "," $mirrors | quote }}
        - name: EVALUATOR_REGISTRY_CA
          value: {{ .Values.evaluator.registryCa | quote }}
        {{- range .Values.env }}
        - {{ toJson . }}
        {{- end }}
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
      volumes:
      - {name: tmp, emptyDir: {}}

{{- if .Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: warmrun-evaluator
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
  policyTypes: [Ingress]
  ingress:
  - ports: [{port: status}]
  - ports: [{port: grpc}]
    from:
    - podSelector:
        matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
    {{- with .Values.evaluator.allowedNamespaces }}
    - namespaceSelector:
        matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: In, values: {{ toJson . }}}
    {{- end }}
{{- end }}
{{- if .Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: warmrun-evaluator-functions
  namespace: {{ quote $podNamespace }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
spec:
  podSelector:
    matchExpressions:
    - {key: kruntimes.io/krm-function, operator: Exists}
  policyTypes: [Ingress]
  ingress:
  - ports: [{port: grpc}]
    from:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: {{ quote .Release.Namespace }}}
      podSelector:
        matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: evaluator}
{{- end }}
{{- end }}
