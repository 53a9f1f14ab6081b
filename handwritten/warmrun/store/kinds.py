"""Kubernetes' own kinds, as far as warmrun uses them."""

from warmrun_api.resources import Kind

CONFIG_MAP = Kind("ConfigMap", "v1", "configmaps")
ENDPOINT_SLICE = Kind("EndpointSlice", "discovery.k8s.io/v1", "endpointslices")
EVENT = Kind("Event", "v1", "events")
LEASE = Kind("Lease", "coordination.k8s.io/v1", "leases")
NAMESPACE = Kind("Namespace", "v1", "namespaces")
NETWORK_POLICY = Kind("NetworkPolicy", "networking.k8s.io/v1", "networkpolicies")
POD = Kind("Pod", "v1", "pods")
SECRET = Kind("Secret", "v1", "secrets")
ROLE = Kind("Role", "rbac.authorization.k8s.io/v1", "roles")
SERVICE = Kind("Service", "v1", "services")

# On an EndpointSlice: the Service that it belongs to.
SERVICE_NAME_LABEL = "kubernetes.io/service-name"
