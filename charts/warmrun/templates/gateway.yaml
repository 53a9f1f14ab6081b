# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
{{- if and .Values.controller.enabled .Values.gateway.enabled }}
{{- $servingSecret := include "warmrun.foreignServingSecret" . | default "warmrun-gateway-tls" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: warmrun-gateway
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
rules:
- {apiGroups: [kruntimes.io], resources: [runs, functions], verbs: [list, watch]}
- {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: warmrun-gateway
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: warmrun-gateway}
subjects:
- kind: ServiceAccount
  name: runtime-gateway
  namespace: {{ $.Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: warmrun-port-forward
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
rules:
- {apiGroups: [''], resources: [services], verbs: [get], resourceNames: [runtime-gateway]}
- {apiGroups: [''], resources: [pods], verbs: [list]}
- {apiGroups: [''], resources: [pods/portforward], verbs: [get, create]}
---
apiVersion: v1
kind: Service
metadata:
  name: runtime-gateway
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
spec:
  type: ClusterIP
  selector: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
  ports:
  - {name: https, port: 443, targetPort: https}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: runtime-gateway
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: runtime-gateway
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: runtime-gateway
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
spec:
  replicas: {{ .Values.gateway.replicas }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
    spec:
      serviceAccountName: runtime-gateway
      terminationGracePeriodSeconds: 330
      enableServiceLinks: false
      {{- include "warmrun.placement" .Values.gateway | nindent 6 }}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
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
      - name: gateway
        image: {{ include "warmrun.image" . | quote }}
        imagePullPolicy: {{ .Values.image.pullPolicy }}
        args: [gateway]
        resources: {{ toJson .Values.gateway.resources }}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        ports:
        - {name: https, containerPort: 8443}
        - {name: public, containerPort: 8080}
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
        - name: KRT_MCP_HOSTS
          value: {{ include "warmrun.gatewayHosts" . | append .Values.gateway.mcpHosts | join "," | quote }}
        {{- with include "warmrun.databaseSecret" . }}
        - name: KRT_CALLS_DATABASE_URL
          valueFrom:
            secretKeyRef:
              name: {{ quote . }}
              key: {{ $.Values.calls.database.key | default "uri" | quote }}
        {{- end }}
        {{- if (.Values.public).namespaces }}
        - name: KRT_PUBLIC_NAMESPACES
          value: {{ uniq .Values.public.namespaces | join "," | quote }}
        - name: KRT_PUBLIC_URL
          value: {{ include "warmrun.publicUrl" . | quote }}
        - name: KRT_PUBLIC_HOSTS
          value: {{ include "warmrun.publicHosts" . | quote }}
        {{- end }}
        {{- if .Values.evaluator.enabled }}
        - name: EVALUATOR_ADDRESS
          value: warmrun-evaluator.{{ .Release.Namespace }}.svc:9445
        {{- end }}
        {{- range .Values.env }}
        - {{ toJson . }}
        {{- end }}
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
        - {name: identity, mountPath: /var/run/warmrun/identity, readOnly: true}
        - {name: serving, mountPath: /var/run/warmrun/serving, readOnly: true}
      volumes:
      - {name: tmp, emptyDir: {}}
      - name: identity
        secret:
          secretName: warmrun-gateway-identity
      - name: serving
        secret:
          secretName: {{ quote $servingSecret }}

{{- if .Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: runtime-gateway
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
  policyTypes: [Ingress]
  ingress:
  - ports: [{port: status}]
  - ports: [{port: https}]
    from:
    - namespaceSelector:
        matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values: {{ concat (list .Release.Namespace) .Values.namespaces .Values.gateway.allowedNamespaces | uniq | toJson }}
  {{- if (.Values.public).namespaces }}
  - ports: [{port: public}]
  {{- with .Values.public.allowedNamespaces }}
    from:
    - namespaceSelector:
        matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: In, values: {{ toJson . }}}
  {{- end }}
  {{- end }}
{{- end }}
{{- if .Values.tls.certManager.enabled }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: runtime-gateway
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
spec:
  secretName: {{ $servingSecret }}
  dnsNames: {{ include "warmrun.gatewayHosts" . | splitList "," | toJson }}
  {{- $_ := required "tls.certManager.issuerRef.name must name an issuer." .Values.tls.certManager.issuerRef.name }}
  issuerRef: {{ toJson .Values.tls.certManager.issuerRef }}
{{- end }}
{{- end }}
