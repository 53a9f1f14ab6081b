# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
{{- if and .Values.controller.enabled (include "warmrun.databaseSecret" .) }}
{{- /* `helm upgrade --reuse-values` leaves out the values that the earlier chart lacked. */}}
{{- $_ := set .Values "dispatcher" (.Values.dispatcher | default dict) }}
{{- if not (hasKey .Values.dispatcher "replicas") }}
{{- $_ := merge .Values.dispatcher (fromYaml "{replicas: 2}") }}
{{- end }}
{{- if not (hasKey .Values.dispatcher "resources") }}
{{- $_ := merge .Values.dispatcher (fromYaml "{resources: {requests: {cpu: 100m, memory: 192Mi}, limits: {memory: 1Gi}}}") }}
{{- end }}
{{- if not (hasKey .Values.dispatcher "nodeSelector") }}
{{- $_ := merge .Values.dispatcher (fromYaml "{nodeSelector: {}}") }}
{{- end }}
{{- if not (hasKey .Values.dispatcher "tolerations") }}
{{- $_ := merge .Values.dispatcher (fromYaml "{tolerations: []}") }}
{{- end }}
{{- if not (hasKey .Values.dispatcher "affinity") }}
{{- $_ := merge .Values.dispatcher (fromYaml "{affinity: {}}") }}
{{- end }}
{{- if not (hasKey .Values.dispatcher "priorityClassName") }}
{{- $_ := merge .Values.dispatcher (fromYaml "{priorityClassName: ''}") }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: warmrun-dispatcher
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: dispatcher}
rules:
- {apiGroups: [kruntimes.io], resources: [runs, functions], verbs: [list, watch]}
- {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
- {apiGroups: [kruntimes.io], resources: [schedules], verbs: [list, watch]}
- {apiGroups: [kruntimes.io], resources: [schedules/status], verbs: [patch]}
- {apiGroups: [kruntimes.io], resources: [functions], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: warmrun-dispatcher
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: dispatcher}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: warmrun-dispatcher}
subjects:
- kind: ServiceAccount
  name: warmrun-dispatcher
  namespace: {{ $.Release.Namespace | quote }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: warmrun-dispatcher
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: dispatcher}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: warmrun-dispatcher
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: dispatcher}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: dispatcher}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: warmrun-dispatcher
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: dispatcher}
spec:
  replicas: {{ .Values.dispatcher.replicas }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: dispatcher}
  template:
    metadata:
      labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: dispatcher}
    spec:
      serviceAccountName: warmrun-dispatcher
      terminationGracePeriodSeconds: 30
      enableServiceLinks: false
      {{- include "warmrun.placement" .Values.dispatcher | nindent 6 }}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: dispatcher}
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
      - name: dispatcher
        image: {{ include "warmrun.image" . | quote }}
        imagePullPolicy: {{ .Values.image.pullPolicy }}
        args: [dispatcher]
        resources: {{ toJson .Values.dispatcher.resources }}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        ports:
        - {name: status, containerPort: 9090}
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
        {{- with include "warmrun.databaseSecret" . }}
        - name: KRT_CALLS_DATABASE_URL
          valueFrom:
            secretKeyRef:
              name: {{ quote . }}
              key: {{ $.Values.calls.database.key | default "uri" | quote }}
        {{- end }}
        {{- range .Values.env }}
        - {{ toJson . }}
        {{- end }}
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
        - {name: identity, mountPath: /var/run/warmrun/identity, readOnly: true}
      volumes:
      - {name: tmp, emptyDir: {}}
      - name: identity
        secret:
          secretName: warmrun-dispatcher-identity

{{- if .Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: warmrun-dispatcher
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: dispatcher}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: dispatcher}
  policyTypes: [Ingress]
  ingress:
  - ports: [{port: status}]
{{- end }}
{{- end }}
