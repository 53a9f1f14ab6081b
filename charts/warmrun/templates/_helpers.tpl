{{- define "warmrun.image" -}}
{{- $tag := .Values.image.tag | default .Chart.AppVersion -}}
{{ .Values.image.repository }}:{{ kindIs "string" $tag | ternary $tag (int64 $tag) }}
{{- end }}

{{- /* `helm upgrade --reuse-values` leaves out a value that the earlier chart lacked. */}}
{{- define "warmrun.fixedUser" -}}
{{ ne (toString .Values.fixedUser) "false" }}
{{- end }}

{{- define "warmrun.databaseSecret" -}}
{{ ((.Values.calls).database).secret | default "" }}
{{- end }}

{{- define "warmrun.gatewayHost" -}}
runtime-gateway.{{ .Release.Namespace }}.svc
{{- end }}

{{- define "warmrun.gatewayHosts" -}}
{{- $host := include "warmrun.gatewayHost" . -}}
{{ $host }},{{ $host }}.cluster.local,{{ trimSuffix ".svc" $host }}
{{- end }}

{{- define "warmrun.gatewayUrl" -}}
{{- if .Values.gateway.enabled }}https://{{ include "warmrun.gatewayHost" . }}{{ end }}
{{- end }}

{{- define "warmrun.publicUrl" -}}
{{ .Values.public.url | default (printf "http://runtime-gateway-public.%s.svc" .Release.Namespace) }}
{{- end }}

{{- define "warmrun.publicHosts" -}}
{{- $entries := list }}
{{- range $host, $app := .Values.public.hosts }}
{{- if not (regexMatch "^[a-z0-9.-]+=[a-z0-9-]+/[a-z0-9.-]+$" (printf "%s=%s" $host $app)) }}
{{- fail (printf "public.hosts must map a host in lower case to NAMESPACE/NAME, not %s to %s." $host $app) }}
{{- else if not (has (dir $app) $.Values.public.namespaces) }}
{{- fail (printf "public.hosts names %s, whose namespace is not in public.namespaces." $app) }}
{{- end }}
{{- $entries = append $entries (printf "%s=%s" $host $app) }}
{{- end }}
{{- join "," $entries }}
{{- end }}

{{- /* The Secret of an HTTPS certificate that warmrun does not issue itself. */}}
{{- define "warmrun.foreignServingSecret" -}}
{{- if and .Values.tls.existingSecret .Values.tls.certManager.enabled }}
{{- fail "Set tls.existingSecret or tls.certManager.enabled, not both." }}
{{- else if .Values.tls.certManager.enabled }}warmrun-gateway-cert-manager
{{- else }}{{ .Values.tls.existingSecret }}
{{- end }}
{{- end }}

{{- /* Where the Pods of a server or of a Runtime may run, given its values. */}}
{{- define "warmrun.placement" -}}
nodeSelector: {{ toJson .nodeSelector }}
tolerations: {{ toJson .tolerations }}
{{- with .affinity }}
affinity: {{ toJson . }}
{{- end }}
{{- with .priorityClassName }}
priorityClassName: {{ quote . }}
{{- end }}
{{- end }}

{{- define "warmrun.daemonContainer" -}}
image: {{ include "warmrun.image" . | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
resources: {{ toJson .Values.runtimed.resources }}
env: {{ toJson .Values.env }}
{{- end }}

{{- /* The controller makes these, as one pass cannot apply both a CRD and objects of its kind. */}}
{{- define "warmrun.runtimes" -}}
{{- range $name, $runtime := .Values.runtimes }}
{{- if $runtime.enabled }}
{{ $name }}:
  builtin: {{ $name }}
  {{- if not (kindIs "invalid" $runtime.replicas) }}
  replicas: {{ $runtime.replicas }}
  {{- end }}
  {{- with $runtime.scaling }}
  scaling: {{ toJson . }}
  {{- end }}
  hostCapabilities: {{ toJson $runtime.hostCapabilities }}
  {{- if eq (toString $runtime.exportLogs) "false" }}
  exportLogs: false
  {{- end }}
  {{- with $runtime.isolation }}
  isolation: {{ toJson . }}
  {{- end }}
  capacity:
    resources:
      runs: {{ int $runtime.runs }}
      {{- with $runtime.memory | default (include "warmrun.offeredMemory" $runtime.resources) }}
      memory: {{ . }}
      {{- end }}
  template:
    spec:
      {{- include "warmrun.placement" $runtime | nindent 6 }}
      containers:
      - name: runtime
        image: {{ $runtime.image | default (include "warmrun.image" $) | quote }}
        imagePullPolicy: {{ $.Values.image.pullPolicy }}
        resources: {{ toJson $runtime.resources }}
        env: {{ concat $.Values.env $runtime.env | default list | toJson }}
{{- end }}
{{- end }}
{{- end }}

{{/* What a container's memory limit leaves for Runs. Empty if it has no limit. */}}
{{- define "warmrun.offeredMemory" -}}
{{- with dig "limits" "memory" "" (. | default dict) }}
{{- $units := dict "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "Ki" 0x1p10 "Mi" 0x1p20 "Gi" 0x1p30 "Ti" 0x1p40 }}
{{- $suffix := regexFind "[A-Za-z]*$" (toString .) }}
{{- $bytes := mulf (trimSuffix $suffix (toString .)) (get $units $suffix | default 1) | int64 }}
{{- div (max 0 (sub $bytes 268435456)) 1048576 }}Mi
{{- end }}
{{- end }}
