# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
{{- $public := .Values.public | default dict }}
{{- $routed := or ($public.ingress).enabled ($public.httpRoute).enabled }}
{{- if and $routed (not $public.namespaces) }}
{{- fail "An Ingress or an HTTPRoute needs public.namespaces: with none, the public listener is off." }}
{{- end }}
{{- if and .Values.controller.enabled .Values.gateway.enabled $public.namespaces }}
{{- $hosts := keys ($public.hosts | default dict) | sortAlpha }}
{{- if $routed }}
{{- $url := required "An Ingress or an HTTPRoute needs public.url, for its host." $public.url | urlParse }}
{{- $hosts = prepend $hosts ($url.host | splitList ":" | first) | uniq }}
{{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: runtime-gateway-public
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
spec:
  type: ClusterIP
  selector: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
  ports:
  - {name: http, port: 80, targetPort: public}
{{- if ($public.ingress).enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: runtime-gateway-public
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
  annotations: {{ toJson ($public.ingress.annotations | default dict) }}
spec:
  {{- with $public.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with $public.ingress.tlsSecret }}
  tls:
  - {secretName: {{ quote . }}, hosts: {{ toJson $hosts }}}
  {{- end }}
  rules:
  {{- range $hosts }}
  - host: {{ quote . }}
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service: {name: runtime-gateway-public, port: {name: http}}
  {{- end }}
{{- end }}
{{- if ($public.httpRoute).enabled }}
{{- if not $public.httpRoute.parentRefs }}
{{- fail "public.httpRoute.parentRefs must name a Gateway." }}
{{- end }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: runtime-gateway-public
  namespace: {{ $.Release.Namespace | quote }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: gateway}
spec:
  parentRefs: {{ toJson $public.httpRoute.parentRefs }}
  hostnames: {{ toJson $hosts }}
  rules:
  - backendRefs:
    - {name: runtime-gateway-public, port: 80}
{{- end }}
{{- end }}
