"""Valid and invalid objects and edits. Every store must give each the same verdict."""

import pytest

from tests.support.objects import function, function_run, runtime, task_run
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest
from warmrun_api.resources import RESOURCES

GIT = {"inline": None, "inlinePath": None, "repoURL": "https://git.invalid/a.git"}
SECRET = {"secretKeyRef": {"name": "s", "key": "k"}}


def variables(count):
    return [{"name": f"V{number}"} for number in range(count)]


def pod(**spec):
    return {"spec": spec}


# What builds the object, what is merged into its spec, and the word that its refusal must hold.
OBJECTS = {
    "function Run": (function_run, {}, None),
    "task": (task_run, {}, None),
    "task with no source": (task_run, {"source": None}, None),
    "no runtime": (task_run, {"runtime": None}, "runtime"),
    "runtime that is no label value": (task_run, {"runtime": "a/b"}, "runtime"),
    "runtime with a newline": (task_run, {"runtime": "bash\n"}, "runtime"),
    "no mode": (task_run, {"mode": {"task": None}}, "exactly one"),
    "both modes": (function_run, {"mode": {"task": {}}}, "exactly one"),
    "session mode": (task_run, {"mode": {"session": {}}}, "session"),
    "affinity": (task_run, {"affinity": {"runAffinity": {}}}, "affinity"),
    "workspace": (task_run, {"workspace": {"name": "w"}}, "workspace"),
    "artifacts": (task_run, {"artifactInputs": [{"path": "a"}]}, "artifactInputs"),
    "misspelt field": (task_run, {"timout": "1s"}, "timout"),
    "duration": (task_run, {"timeout": "1h30m0.5s"}, None),
    "duration with no unit": (task_run, {"timeout": "30"}, "timeout"),
    "duration of zero": (task_run, {"timeout": "0m0s"}, "timeout"),
    "inline function with no path": (function_run, {"source": {"inlinePath": None}}, "inlinePath"),
    "inline task with a path": (task_run, {"source": {"inlinePath": "a.sh"}}, "inlinePath"),
    "path in a folder": (function_run, {"source": {"inlinePath": "a/..b.py"}}, None),
    "path that climbs": (function_run, {"source": {"inlinePath": "a/../b.py"}}, "inlinePath"),
    "absolute path": (function_run, {"source": {"inlinePath": "/b.py"}}, "inlinePath"),
    "entrypoint that climbs": (task_run, {"mode": {"task": {"entrypoint": ".."}}}, "entrypoint"),
    "longest inline": (task_run, {"source": {"inline": "é" * limits.INLINE_SOURCE_CHARS}}, None),
    "inline too long": (
        task_run,
        {"source": {"inline": "x" * (limits.INLINE_SOURCE_CHARS + 1)}},
        "inline",
    ),
    "Git": (function_run, {"source": GIT | {"commitSHA": "v1.2"}}, None),
    "Git and inline": (task_run, {"source": {"repoURL": GIT["repoURL"]}}, "at most one"),
    "Git over file": (task_run, {"source": GIT | {"repoURL": "file:///etc"}}, "repoURL"),
    "ref as an option": (task_run, {"source": GIT | {"commitSHA": "--all"}}, "commitSHA"),
    "ref with no repository": (task_run, {"source": {"commitSHA": "main"}}, "repoURL"),
    "most variables": (task_run, {"env": variables(limits.ENV_VARS)}, None),
    "too many variables": (task_run, {"env": variables(limits.ENV_VARS + 1)}, "env"),
    "number as a value": (task_run, {"env": [{"name": "A", "value": 8080}]}, "value"),
    "null as a value": (task_run, {"env": [{"name": "A", "value": None}]}, None),
    "name with =": (task_run, {"env": [{"name": "A=B"}]}, "name"),
    "secret": (task_run, {"env": [{"name": "A", "valueFrom": SECRET}]}, None),
    "secret and value": (
        task_run,
        {"env": [{"name": "A", "value": "", "valueFrom": SECRET}]},
        "at most one",
    ),
    "field of the Pod": (
        task_run,
        {"env": [{"name": "A", "valueFrom": {"fieldRef": {"fieldPath": "x"}}}]},
        "fieldRef",
    ),
    "most attempts": (task_run, {"retryPolicy": {"maxAttempts": 100}}, None),
    "no attempt": (task_run, {"retryPolicy": {"maxAttempts": 0}}, "maxAttempts"),
    "requests": (task_run, {"resources": {"requests": {"runs": 2, "memory": "1Gi"}}}, None),
    "half a request": (task_run, {"resources": {"requests": {"runs": "0.5"}}}, "runs"),
    "negative request": (task_run, {"resources": {"requests": {"runs": -1}}}, "runs"),
    "negative TTL": (task_run, {"ttlSecondsAfterFinished": -1}, "ttlSecondsAfterFinished"),
    "TTL past int32": (task_run, {"ttlSecondsAfterFinished": 2**31}, "ttlSecondsAfterFinished"),
    "pool": (function_run, {"pool": {"minWorkers": 2, "maxWorkers": 2}}, None),
    "pool upside down": (function_run, {"pool": {"minWorkers": 3, "maxWorkers": 2}}, "minWorkers"),
    "pool for a task": (task_run, {"pool": {}}, "pool"),
    "Function": (function, {"replicas": 0}, None),
    "Function with no handler": (function, {"handler": None}, "handler"),
    "Function with no path": (function, {"source": {"inlinePath": None}}, "inlinePath"),
    "too many replicas": (function, {"replicas": limits.FUNCTION_REPLICAS + 1}, "replicas"),
    "Runtime": (runtime, {"template": pod(nodeSelector={"a": "b"})}, None),
    "Runtime with no Pod": (runtime, {"replicas": 0}, None),
    "Runtime with fewer than none": (runtime, {"replicas": -1}, "replicas"),
    "Runtime with no container": (runtime, {"template": pod(containers=[])}, "containers"),
    "Runtime with another first container": (
        runtime,
        {"template": pod(containers=[{"name": "app", "image": "x"}])},
        "runtime",
    ),
    "Runtime that never restarts": (runtime, {"template": pod(restartPolicy="Never")}, "Always"),
    "Runtime with an artifact store": (runtime, {"artifactStore": {}}, "artifactStore"),
}

# The same, with a patch of the spec before the word.
EDITS = {
    "runtime": (task_run, {}, {"runtime": "other"}, "runtime"),
    "source": (task_run, {}, {"source": {"inline": "false"}}, "source"),
    "source removed": (task_run, {}, {"source": None}, "source"),
    "source written again": (task_run, {}, {"source": {"inline": "true"}}, None),
    "arguments": (task_run, {}, {"mode": {"task": {"args": ["a"]}}}, "mode"),
    "variable added": (task_run, {}, {"env": variables(1)}, "env"),
    "timeout added": (task_run, {}, {"timeout": "1s"}, "timeout"),
    "timeout removed": (task_run, {"timeout": "1s"}, {"timeout": None}, "timeout"),
    "retries": (task_run, {}, {"retryPolicy": {"maxAttempts": 2}}, "retryPolicy"),
    "requests": (task_run, {}, {"resources": {"requests": {"runs": 2}}}, "resources"),
    "cancel": (task_run, {}, {"cancelRequested": True}, None),
    "uncancel": (task_run, {"cancelRequested": True}, {"cancelRequested": False}, "cancelReq"),
    "cancel removed": (task_run, {"cancelRequested": True}, {"cancelRequested": None}, "cancelReq"),
    "TTL": (task_run, {}, {"ttlSecondsAfterFinished": 5}, None),
    "pool added": (function_run, {}, {"pool": {"maxWorkers": 3}}, None),
    "pool removed": (function_run, {"pool": {}}, {"pool": None}, None),
    "pool upside down": (
        function_run,
        {"pool": {"minWorkers": 2}},
        {"pool": {"maxWorkers": 1}},
        "minWorkers",
    ),
    "Function": (function, {"replicas": 0}, {"runtime": "x", "handler": "a.b"}, None),
}


class Verdicts:
    """Subclass it with `store` and `namespace` fixtures. Nothing should reconcile there."""

    @pytest.mark.parametrize("case", OBJECTS)
    async def test_an_object(self, store, namespace, name, case):
        build, spec, complaint = OBJECTS[case]
        document = build(name, **spec)
        await expect(complaint, store.create(RESOURCES[document["kind"]], namespace, document))

    @pytest.mark.parametrize("case", EDITS)
    async def test_an_edit(self, store, namespace, name, case):
        build, spec, patch, complaint = EDITS[case]
        document = build(name, **spec)
        kind = RESOURCES[document["kind"]]
        await store.create(kind, namespace, document)
        await expect(complaint, store.patch(kind, namespace, name, {"spec": patch}))

    @pytest.mark.parametrize(
        ("build", "bad_name"),
        [(task_run, "Big"), (task_run, "a_b"), (function, "a.b"), (runtime, "a" * 54)],
    )
    async def test_a_name(self, store, namespace, build, bad_name):
        document = build(bad_name)
        await expect("name", store.create(RESOURCES[document["kind"]], namespace, document))


async def expect(complaint, write):
    if complaint is None:
        assert (await write)["metadata"]["uid"]
    else:
        with pytest.raises(InvalidRequest, match=complaint):
            await write
