"""The Kubernetes objects that stand behind one Runtime."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from warmrun.control.runtimes import metadata
from warmrun.control.runtimes.pod import pod_template
from warmrun.formats.merge_patch import merged
from warmrun.store.interface import Document
from warmrun.store.kinds import POD, ROLE
from warmrun.store.pods import pod_labels
from warmrun_api import chart, names, ports
from warmrun_api.models import ObjectMeta, Runtime
from warmrun_api.resources import RUNTIME, Kind
from warmrun_api.settings import ControllerSettings

_RBAC = "rbac.authorization.k8s.io"
_RESTARTED_AT = "kubectl.kubernetes.io/restartedAt"
BUDGET = Kind("PodDisruptionBudget", "policy/v1", "poddisruptionbudgets")
DEPLOYMENT = Kind("Deployment", "apps/v1", "deployments")
NETWORK_POLICY = Kind("NetworkPolicy", "networking.k8s.io/v1", "networkpolicies")
ROLE_BINDING = Kind("RoleBinding", f"{_RBAC}/v1", "rolebindings")
SERVICE_ACCOUNT = Kind("ServiceAccount", "v1", "serviceaccounts")


@dataclass(frozen=True)
class Parts:
    runtime: Runtime
    settings: ControllerSettings

    @property
    def name(self) -> str:
        return metadata.part_name(self.runtime.metadata.name)

    def head(self, co_owners: Sequence[Document] = ()) -> Document:
        controller = metadata.owner(RUNTIME, self.runtime.metadata) | {"controller": True}
        return {
            "name": self.name,
            "labels": metadata.runtime_labels(self.runtime.metadata.name),
            "ownerReferences": [controller, *co_owners],
        }

    def rights(
        self, pods: Sequence[ObjectMeta], granted: Mapping[Kind, Sequence[str]]
    ) -> Iterator[tuple[Kind, Document]]:
        """runtimed's account and role. `granted` names the Secrets and ConfigMaps it may read."""
        # The Pods own these too, so that the rights last until the last Pod has let go of its
        # Runs, even once the Runtime and the controller are gone.
        owned = {"metadata": self.head([metadata.owner(POD, pod) for pod in pods])}
        grants = [
            {"apiGroups": [""], "resources": [kind.plural], "verbs": ["get"], "resourceNames": only}
            for kind, only in granted.items()
            if only  # A rule with no names covers every object.
        ]
        account = self._pod_template["spec"]["serviceAccountName"]
        binding = {
            "roleRef": {"apiGroup": _RBAC, "kind": ROLE.name, "name": self.name},
            "subjects": [{"kind": SERVICE_ACCOUNT.name, "name": account}],
        }
        yield SERVICE_ACCOUNT, owned | {"automountServiceAccountToken": False}
        yield ROLE, owned | {"rules": [*chart.RUNTIMED_RULES, *grants]}
        yield ROLE_BINDING, owned | binding

    def deployment(self) -> Document:
        """It makes no Pod, since it would delete one without regard to its Runs.

        It has Kubernetes check the template, and it is what `kubectl logs`, `exec` and
        `rollout restart` know a Runtime's Pods by.
        """
        return self._with_spec(
            replicas=0, revisionHistoryLimit=0, selector=self._selector, template=self._pod_template
        )

    def service(self) -> Document:
        return self._with_spec(
            selector=self._selector["matchLabels"],
            ports=[{"name": "grpc", "port": ports.RUNTIMED_GRPC}],
        )

    def budget(self) -> Document:
        """One Pod at a time. `maxUnavailable` would count from `replicas`, even with `scaling`."""
        wanted = self.runtime.status.wanted_replicas
        shared = {"key": names.SINGLE_USE_LABEL, "operator": "DoesNotExist"}
        return self._with_spec(
            selector=self._selector | {"matchExpressions": [shared]},
            minAvailable=max((self.runtime.spec.replicas if wanted is None else wanted) - 1, 0),
            unhealthyPodEvictionPolicy="AlwaysAllow",
        )

    def network_policy(self, gateway_namespace: str) -> Document:
        home = {"matchLabels": {"kubernetes.io/metadata.name": gateway_namespace}}
        callers = [
            {
                "namespaceSelector": home,
                "podSelector": {"matchLabels": metadata.component_labels(component)},
            }
            for component in ("gateway", "dispatcher")
        ]
        peers = {"podSelector": self._selector}
        return self._with_spec(
            podSelector=self._selector,
            policyTypes=["Ingress"],
            ingress=[
                {
                    "ports": [{"port": ports.RUNTIMED_GRPC}, {"port": ports.RUNTIMED_CALLS}],
                    "from": [*callers, peers],
                },
                {"ports": [{"port": ports.RUNTIMED_STATUS}, {"port": ports.SERVER_STATUS}]},
            ],
        )

    @property
    def _pod_template(self) -> Document:
        return pod_template(self.runtime, self.settings)

    @property
    def _selector(self) -> Document:
        return {"matchLabels": pod_labels(self.runtime.metadata.name)}

    def _with_spec(self, **spec: object) -> Document:
        return {"metadata": self.head(), "spec": spec}


def with_restart(template: Document, deployment: Document) -> Document:
    """The template, with the mark that `kubectl rollout restart` has left on the Deployment."""
    marks = deployment["spec"]["template"]["metadata"].get("annotations", {})
    restart = {_RESTARTED_AT: marks[_RESTARTED_AT]} if _RESTARTED_AT in marks else {}
    marked: Document = merged(template, {"metadata": {"annotations": restart}})
    return marked
