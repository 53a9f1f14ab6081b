"""The template of a Runtime's single-use Pods, each of which holds one isolated Run."""

from warmrun.control.runtimes.pod import pod_template
from warmrun.store.interface import Document
from warmrun_api import names
from warmrun_api.models import Runtime
from warmrun_api.settings import ControllerSettings, RuntimePodSettings

# These hold no credential, and nothing in them outlasts the Pod.
_HARMLESS_VOLUMES = {"emptyDir", "ephemeral", "configMap", "downwardAPI", "image"}


def single_use_template(runtime: Runtime, settings: ControllerSettings) -> Document:
    """The Runtime's template, without access to the host or to anything that other Pods write."""
    pod_template(runtime, settings)  # Refuses what is malformed, before the code below reads it.
    document = runtime.document()
    spec = document["spec"]
    spec |= {"hostCapabilities": [], "workspace": None}
    spec["capacity"] = {"resources": runtime.spec.capacity.resources | {names.RUNS_RESOURCE: 1}}
    pod = spec["template"]["spec"]
    harmless = {v.get("name") for v in pod.get("volumes") or () if v.keys() & _HARMLESS_VOLUMES}
    server = pod["containers"][0]
    mounts = server.get("volumeMounts") or ()
    server["volumeMounts"] = [mount for mount in mounts if mount.get("name") in harmless]

    template = pod_template(Runtime.model_validate(document), settings)
    template["metadata"]["labels"][names.SINGLE_USE_LABEL] = "true"
    marks = RuntimePodSettings(runtime=runtime.metadata.name, single_use=True).to_env()
    env = template["spec"]["containers"][0]["env"]
    given = {entry.get("name") for entry in env}
    env += [{"name": name, "value": value} for name, value in marks.items() if name not in given]
    return template
