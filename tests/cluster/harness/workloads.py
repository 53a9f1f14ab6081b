"""Runs, Functions and Runtimes that are deleted again afterwards."""

import os
import textwrap

from tests.cluster.harness.cluster import has_condition, place_of, until
from tests.cluster.harness.release import NAMESPACE, SMALL
from warmrun.store.kinds import POD
from warmrun_api import names
from warmrun_api.resources import FUNCTION, RUN, RUNTIME, Kind

ECHO = "def handler(event):\n    return event\n"


def inline(code, path="app.py"):
    return {"inlinePath": path, "inline": textwrap.dedent(code)}


class Workloads:
    def __init__(self, release, namespace=NAMESPACE):
        self.release = release
        self.cluster = release.cluster
        self.namespace = namespace
        self._made = []

    def close(self):
        for kind, name in reversed(self._made):
            self.cluster.delete(kind, self.namespace, name)

    def create(self, kind, name=None, labels=None, **fields):
        name = name or f"{kind.name.lower()}-{os.urandom(3).hex()}"
        self._made.append((kind, name))
        metadata = {"name": name, "labels": labels or {}}
        return self.cluster.create(kind, self.namespace, {"metadata": metadata, **fields})

    def runtime(self, container=None, pod=None, **spec):
        """A ready Runtime: by default one Pod of the built-in Python server."""
        server = {"name": "runtime", "image": self.release.image, "resources": SMALL}
        template = {"spec": {"containers": [server | (container or {})], **(pod or {})}}
        spec = {"builtin": "python", "template": template} | spec
        name = self.create(RUNTIME, spec=spec)["metadata"]["name"]
        self.release.wait_for_runtime(self.namespace, name)
        return name

    def start_run(self, code=ECHO, name=None, function=None, **spec):
        mode = {"function": {"handler": "app.handler", **(function or {})}}
        defaults = {"runtime": "python", "mode": mode, "source": inline(code)}
        return self.create(RUN, name, spec=defaults | spec)

    def run(self, code=ECHO, **options):
        """A function Run that is Ready."""
        return self.ready(self.start_run(code, **options))

    def start_function(self, code=ECHO, **spec):
        defaults = {"runtime": "python", "handler": "app.handler", "source": inline(code)}
        warm = {"pool": {"minWorkers": 1, "maxRequestsPerWorker": 0}}
        return self.create(FUNCTION, spec=defaults | warm | spec)

    def function(self, code=ECHO, **spec):
        """A Function whose replicas are all Ready."""
        return self.updated(self.start_function(code, **spec))

    def edit(self, document, **spec):
        return self.cluster.patch(_kind_of(document), *place_of(document), {"spec": spec})

    def delete(self, document):
        self.cluster.delete(_kind_of(document), *place_of(document))

    def current(self, document):
        return self.cluster.get(_kind_of(document), *place_of(document))

    def when(self, document, condition, timeout=120):
        """The object, once `condition` holds for its status."""

        def satisfied():
            nonlocal document
            document = self.current(document)
            return condition(document.get("status", {})) and document

        try:
            return until(satisfied, timeout)
        except AssertionError:
            raise AssertionError(f"{place_of(document)} stays at {document['status']}") from None

    def ready(self, document):
        return self.when(document, lambda status: has_condition({"status": status}))

    def in_phase(self, run, phase):
        return self.when(run, lambda status: status["phase"] == phase)

    def updated(self, function):
        generation = self.current(function)["metadata"]["generation"]
        return self.when(
            function,
            lambda status: (
                status.get("observedGeneration") == generation
                and has_condition({"status": status}, "Updated")
            ),
        )

    def gone(self, document):
        until(lambda: self.current(document) is None, what=f"{place_of(document)} is gone")

    def runs_of(self, function):
        selector = f"{names.FUNCTION_LABEL}={function['metadata']['name']}"
        return self.cluster.list(RUN, self.namespace, selector)

    def pods_of(self, runtime):
        return self.cluster.ready_pods(self.namespace, f"{names.RUNTIME_LABEL}={runtime}")

    def owner_of(self, run):
        return self.cluster.get(POD, self.namespace, run["status"]["assignedPod"])


def reason(document, condition="Ready"):
    return next(c["reason"] for c in document["status"]["conditions"] if c["type"] == condition)


def _kind_of(document):
    return Kind(document["kind"], document["apiVersion"], document["kind"].lower() + "s")
