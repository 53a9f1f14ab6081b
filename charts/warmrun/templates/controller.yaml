# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
{{- if .Values.controller.enabled }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: warmrun-controller
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
rules:
- {apiGroups: [kruntimes.io], resources: [runs], verbs: [create, patch, delete]}
- {apiGroups: [kruntimes.io], resources: [revisions], verbs: [create, delete]}
- {apiGroups: [''], resources: [pods], verbs: [get, list, watch]}
- {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list]}
- {apiGroups: [''], resources: [events], verbs: [create]}
- {apiGroups: [kruntimes.io], resources: [runs], verbs: [get, list, watch]}
- {apiGroups: [kruntimes.io], resources: [runs/status], verbs: [patch]}
- {apiGroups: [kruntimes.io], resources: [functions], verbs: [get, list, watch]}
- {apiGroups: [kruntimes.io], resources: [functions/status], verbs: [patch]}
- {apiGroups: [kruntimes.io], resources: [revisions], verbs: [get, list, watch]}
- {apiGroups: [kruntimes.io], resources: [revisions/status], verbs: [patch]}
- {apiGroups: [kruntimes.io], resources: [runtimes], verbs: [get, list, watch]}
- {apiGroups: [kruntimes.io], resources: [runtimes/status], verbs: [patch]}
- {apiGroups: [kruntimes.io], resources: [schedules], verbs: [get, list, watch]}
- {apiGroups: [kruntimes.io], resources: [schedules/status], verbs: [patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: warmrun-controller
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: warmrun-controller}
subjects:
- kind: ServiceAccount
  name: warmrun-controller
  namespace: {{ $.Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: warmrun-controller-home
  namespace: {{ .Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
rules:
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, patch], resourceNames: [warmrun-controller]}
- {apiGroups: [''], resources: [secrets], verbs: [create]}
- {apiGroups: [''], resources: [secrets], verbs: [get, patch], resourceNames: [warmrun-ca, warmrun-gateway-identity, warmrun-dispatcher-identity, warmrun-gateway-tls]}
{{- with include "warmrun.foreignServingSecret" . }}
- {apiGroups: [''], resources: [secrets], verbs: [get], resourceNames: [{{ quote . }}]}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: warmrun-controller-home
  namespace: {{ .Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: warmrun-controller-home}
subjects:
- kind: ServiceAccount
  name: warmrun-controller
  namespace: {{ $.Release.Namespace | quote }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: warmrun-controller
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: warmrun-controller
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: warmrun-controller
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
spec:
  replicas: {{ .Values.controller.replicas }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
  template:
    metadata:
      labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
    spec:
      serviceAccountName: warmrun-controller
      terminationGracePeriodSeconds: 30
      enableServiceLinks: false
      {{- include "warmrun.placement" .Values.controller | nindent 6 }}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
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
      - name: controller
        image: {{ include "warmrun.image" . | quote }}
        imagePullPolicy: {{ .Values.image.pullPolicy }}
        args: [controller]
        resources: {{ toJson .Values.controller.resources }}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        ports:
        - {name: status, containerPort: 9090}
        - {name: reports, containerPort: 9096}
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
        - name: KRT_NAMESPACES
          value: {{ uniq .Values.namespaces | join "," | quote }}
        - name: KRT_RUNTIMES
          value: {{ include "warmrun.runtimes" . | fromYaml | toJson | quote }}
        - name: KRT_DAEMON_CONTAINER
          value: {{ include "warmrun.daemonContainer" . | fromYaml | toJson | quote }}
        - name: KRT_PULL_SECRETS
          value: {{ join "," .Values.image.pullSecrets | quote }}
        - name: KRT_GATEWAY_URL
          value: {{ include "warmrun.gatewayUrl" . | quote }}
        - name: KRT_GATEWAY_HOSTS
          value: {{ include "warmrun.gatewayHosts" . | quote }}
        - name: KRT_SERVING_SECRET
          value: {{ include "warmrun.foreignServingSecret" . | quote }}
        - name: KRT_CERTIFICATE_LIFETIME
          value: {{ .Values.tls.certificateLifetime | quote }}
        - name: KRT_NETWORK_POLICIES
          value: {{ .Values.networkPolicy.enabled | quote }}
        - name: KRT_FIXED_USER
          value: {{ include "warmrun.fixedUser" . | quote }}
        {{- if .Values.gateway.enabled }}
        {{- if (.Values.public).namespaces }}
        - name: KRT_PUBLIC_NAMESPACES
          value: {{ uniq .Values.public.namespaces | join "," | quote }}
        - name: KRT_PUBLIC_URL
          value: {{ include "warmrun.publicUrl" . | quote }}
        - name: KRT_PUBLIC_HOSTS
          value: {{ include "warmrun.publicHosts" . | quote }}
        {{- end }}
        {{- end }}
        {{- range .Values.env }}
        - {{ toJson . }}
        {{- end }}
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
      volumes:
      - {name: tmp, emptyDir: {}}

---
apiVersion: v1
kind: Service
metadata:
  name: warmrun-reports
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
spec:
  clusterIP: None
  # Only the leader listens, and it leads before it is ready.
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
  ports:
  - {name: reports, port: 9096}

{{- if .Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: warmrun-controller
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
  policyTypes: [Ingress]
  ingress:
  - ports: [{port: status}]
  - ports: [{port: reports}]
    from:
    - podSelector:
        matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
    - podSelector:
        matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: dispatcher}
{{- end }}{{- end }}
