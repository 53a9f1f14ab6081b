"""What Kubernetes says about a Pod's prospects."""

from warmrun.store.interface import Document
from warmrun_api.errors import ImagePullFailed, LaunchFailed, WarmrunError

_PULL_FAILURES = {"ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull"}
_START_FAILURES = {"CreateContainerConfigError", "CreateContainerError", "RunContainerError"}


def failure_of(pod: Document) -> WarmrunError | None:
    """Why the Pod will take no more calls, if it will not."""
    name, status = pod["metadata"]["name"], pod.get("status", {})
    if pod["metadata"].get("deletionTimestamp"):
        return LaunchFailed(f"the Pod {name} was deleted")
    for container in _containers(status):
        waiting, ended = (container["state"].get(key, {}) for key in ("waiting", "terminated"))
        if waiting.get("reason") in _PULL_FAILURES:
            return ImagePullFailed(f"cannot pull {container['image']}: {_cause(waiting)}")
        if waiting.get("reason") in _START_FAILURES or ended.get("exitCode"):
            return LaunchFailed(
                f"{container['name']} of the Pod {name}: {_cause(waiting or ended)}"
            )
    if status.get("phase") in ("Failed", "Succeeded"):
        return LaunchFailed(f"the Pod {name} has ended: {_cause(status)}")
    return None


def pull_failure_in(event: Document) -> tuple[str, ImagePullFailed] | None:
    """The Pod and the cause. The kubelet sends an Event seconds before it updates the status."""
    message = event.get("message", "")
    if event.get("reason") == "Failed" and message.startswith("Failed to pull"):
        cause = "cannot pull" + message.removeprefix("Failed to pull")
        return event["involvedObject"]["name"], ImagePullFailed(cause)
    return None


def holdup_of(pod: Document) -> str:
    """What a Pod that takes long to start is waiting for."""
    status = pod.get("status", {})
    unmet = [each for each in status.get("conditions", []) if each["status"] == "False"]
    unscheduled = [each for each in unmet if each["type"] == "PodScheduled"]
    waiting = [
        each["state"]["waiting"] for each in _containers(status) if "waiting" in each["state"]
    ]
    return next(map(_cause, [*unscheduled, *waiting]), "its Service does not answer")


def _containers(status: Document) -> list[Document]:
    return [*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])]


def _cause(state: Document) -> str:
    return ": ".join(filter(None, [state.get("reason"), state.get("message")])) or "no reason given"
