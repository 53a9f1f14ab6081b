"""What one runtimed knows, from its watches, of its Runtime's Runs and Pods."""

from collections.abc import Callable

from warmrun.contracts.dataplane import Dataplane
from warmrun.contracts.invoker import Target
from warmrun.store.informer import Informer
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import POD
from warmrun.store.pods import RuntimePod
from warmrun.store.runs import Runs, owning_function, without_code
from warmrun_api.errors import NotFound, OwnerUnreachable
from warmrun_api.machines.run import TERMINAL
from warmrun_api.models import Run
from warmrun_api.names import RUNTIME_LABEL

# From a Pod's address, namespace and Runtime to its runtimed.
Dialer = Callable[[str, str, str], Dataplane]


class Directory:
    def __init__(
        self, store: Store, pod: RuntimePod, dial: Dialer | None, reporter: str | None
    ) -> None:
        self.pod, self._dial = pod, dial
        self.runs = Runs(store, self._parse, pod.namespace, reporter)
        self.pods = Informer(
            store, POD, RuntimePod.parse, pod.namespace, f"{RUNTIME_LABEL}={pod.runtime}"
        )
        # For each Run's UID: where it is, and the Function that it serves.
        self._routes: dict[str, tuple[Target, str]] = {}
        # The UIDs of the Runs that take calls with no token.
        self.public: set[str] = set()
        self.runs.subscribe(self._index)

    def resolve(self, run_uid: str) -> Target:
        if route := self._routes.get(run_uid):
            return route[0]
        raise NotFound(f"Runtime {self.pod.runtime} has no Run with UID {run_uid}")

    def confirm(self, target: Target, function: str = "") -> None:
        """Checks that the names for which the caller was authorized really belong to this Run."""
        known, served = self._routes.get(target.uid, (None, ""))
        if (
            known is None
            or known.name != target.name
            or known.namespace != target.namespace
            or function not in ("", served)
        ):
            raise NotFound(f"there is no Run {target.name} with UID {target.uid}")

    def owner(self, target: Target) -> Dataplane:
        pod = next((pod for pod in self.pods.items.values() if pod.uid == target.pod_uid), None)
        # A lost Pod's address may have been given to this one.
        if self._dial and pod and pod.address not in ("", self.pod.address) and not pod.deleting:
            return self._dial(pod.address, pod.namespace, pod.runtime)
        raise OwnerUnreachable(f"the Pod that holds Run {target.name} is gone or going")

    def _parse(self, document: Document) -> Run | None:
        if document["spec"]["runtime"] != self.pod.runtime:
            return None
        status = document.get("status", {})
        runs_here = (
            status.get("assignedPodUID") == self.pod.uid and status.get("phase") not in TERMINAL
        )
        return Run.model_validate(document) if runs_here else without_code(document)

    def _index(self, old: Run | None, new: Run | None) -> None:
        if old:
            del self._routes[old.metadata.uid]
            self.public.discard(old.metadata.uid)
        if new:
            meta, status, function = new.metadata, new.status, owning_function(new)
            target = Target(
                *(meta.namespace, new.spec.runtime, meta.name, meta.uid),
                *(status.attempt, status.assigned_pod_uid or ""),
            )
            self._routes[meta.uid] = target, function.name if function else ""
            if new.spec.public:
                self.public.add(meta.uid)
