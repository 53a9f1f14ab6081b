# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
{{- if .Values.controller.enabled }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: warmrun-editor
  labels:
    app.kubernetes.io/part-of: warmrun
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
- {apiGroups: [kruntimes.io], resources: [functions/invoke, functions/evaluate], verbs: [create]}
- {apiGroups: [kruntimes.io], resources: [functions/calls], verbs: [get, update]}
- {apiGroups: [kruntimes.io], resources: [runs], verbs: [get, list, watch, create, update, patch, delete]}
- {apiGroups: [kruntimes.io], resources: [functions], verbs: [get, list, watch, create, update, patch, delete]}
- {apiGroups: [kruntimes.io], resources: [functions/scale], verbs: [get, update, patch]}
- {apiGroups: [kruntimes.io], resources: [revisions], verbs: [get, list, watch, create, update, patch, delete]}
- {apiGroups: [kruntimes.io], resources: [runtimes], verbs: [get, list, watch, create, update, patch, delete]}
- {apiGroups: [kruntimes.io], resources: [runtimes/scale], verbs: [get, update, patch]}
- {apiGroups: [kruntimes.io], resources: [schedules], verbs: [get, list, watch, create, update, patch, delete]}
{{- range uniq .Values.namespaces }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: warmrun
  namespace: {{ quote . }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: access}
data:
  # The controller adds ca.crt.
  url: {{ include "warmrun.gatewayUrl" $ | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: warmrun-controller
  namespace: {{ quote . }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
rules:
- {apiGroups: [kruntimes.io], resources: [runs], verbs: [get, list, watch, patch]}
- {apiGroups: [kruntimes.io], resources: [functions], verbs: [list]}
- {apiGroups: [kruntimes.io], resources: [runtimes], verbs: [get]}
- {apiGroups: [kruntimes.io], resources: [revisions], verbs: [get]}
- {apiGroups: [kruntimes.io], resources: [runs/status, functions/status], verbs: [patch]}
- {apiGroups: [''], resources: [configmaps], verbs: [get], resourceNames: [warmrun]}
- {apiGroups: [''], resources: [pods], verbs: [get, list, watch]}
- {apiGroups: [''], resources: [pods/status], verbs: [patch]}
- {apiGroups: [''], resources: [namespaces], verbs: [get]}
- {apiGroups: [''], resources: [events], verbs: [create]}
- {apiGroups: [kruntimes.io], resources: [runtimes], verbs: [create, patch, delete]}
- {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch, create, patch, delete]}
- {apiGroups: [''], resources: [services, serviceaccounts], verbs: [get, create, patch, delete]}
- {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, create, patch, delete]}
- {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, create, patch, delete]}
- {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, create, patch, delete]}
- {apiGroups: [''], resources: [pods], verbs: [create, patch, delete]}
- {apiGroups: [''], resources: [secrets], verbs: [get, list, watch, create, patch, delete]}
- {apiGroups: [''], resources: [configmaps], verbs: [get, list, watch]}
- {apiGroups: [''], resources: [configmaps], verbs: [patch], resourceNames: [warmrun]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: warmrun-controller
  namespace: {{ quote . }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: controller}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: warmrun-controller}
subjects:
- kind: ServiceAccount
  name: warmrun-controller
  namespace: {{ $.Release.Namespace | quote }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: warmrun-caller
  namespace: {{ quote . }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: access}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: warmrun-caller
  namespace: {{ quote . }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: access}
rules:
- {apiGroups: [kruntimes.io], resources: [functions/invoke], verbs: [create]}
- {apiGroups: [kruntimes.io], resources: [runs, functions], verbs: [get]}
- {apiGroups: [''], resources: [configmaps], verbs: [get], resourceNames: [warmrun]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: warmrun-caller
  namespace: {{ quote . }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: access}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: warmrun-caller}
subjects:
- kind: ServiceAccount
  name: warmrun-caller
  namespace: {{ quote . }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: warmrun-deployer
  namespace: {{ quote . }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: access}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: warmrun-deployer
  namespace: {{ quote . }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: access}
rules:
- {apiGroups: [kruntimes.io], resources: [functions/invoke], verbs: [create]}
- {apiGroups: [kruntimes.io], resources: [runs, functions], verbs: [get]}
- {apiGroups: [''], resources: [configmaps], verbs: [get], resourceNames: [warmrun]}
- {apiGroups: [kruntimes.io], resources: [functions/evaluate], verbs: [create]}
- {apiGroups: [kruntimes.io], resources: [functions/calls], verbs: [get, update]}
- {apiGroups: [''], resources: [secrets, configmaps], verbs: [get, create, patch, delete]}
- {apiGroups: [''], resources: [serviceaccounts/token], verbs: [create], resourceNames: [warmrun-deployer]}
- {apiGroups: [''], resources: [events], verbs: [list, watch]}
- {apiGroups: [kruntimes.io], resources: [runs], verbs: [get, list, watch, create, update, patch, delete]}
- {apiGroups: [kruntimes.io], resources: [functions], verbs: [get, list, watch, create, update, patch, delete]}
- {apiGroups: [kruntimes.io], resources: [functions/scale], verbs: [get, update, patch]}
- {apiGroups: [kruntimes.io], resources: [revisions], verbs: [get, list, watch]}
- {apiGroups: [kruntimes.io], resources: [runtimes], verbs: [get, list, watch]}
- {apiGroups: [kruntimes.io], resources: [schedules], verbs: [get, list, watch, create, update, patch, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: warmrun-deployer
  namespace: {{ quote . }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: access}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: warmrun-deployer}
subjects:
- kind: ServiceAccount
  name: warmrun-deployer
  namespace: {{ quote . }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: warmrun-caller-token
  namespace: {{ quote . }}
  labels: {app.kubernetes.io/part-of: warmrun, app.kubernetes.io/component: access}
rules:
- {apiGroups: [''], resources: [serviceaccounts/token], verbs: [create], resourceNames: [warmrun-caller]}
{{- end }}
{{- end }}
