# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
{{- if .Values.monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: warmrun
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ merge (fromYaml "{app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: monitoring}") .Values.monitoring.labels | toJson }}
spec:
  namespaceSelector:
    matchNames: {{ prepend .Values.namespaces .Release.Namespace | uniq | toJson }}
  selector:
    matchLabels: {app.kubernetes.io/part-of: warmrun}
  # A metric's own `namespace` is the Function's, and must win over the Pod's.
  podMetricsEndpoints:
  - {port: status, honorLabels: true}
  - {port: server-status, honorLabels: true}
{{- end }}
{{- if .Values.monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: warmrun
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ merge (fromYaml "{app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: monitoring}") .Values.monitoring.labels | toJson }}
spec: {{ .Files.Get "monitoring/alerts.yaml" | fromYaml | toJson }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: warmrun-dashboard
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ merge (fromYaml "{app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: monitoring}") (dict "grafana_dashboard" "1") | toJson }}
data:
  warmrun.json: {{ .Files.Get "monitoring/dashboard.json" | toJson }}
{{- end }}
