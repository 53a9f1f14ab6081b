"""Looks at what a round has left, once its faults are over."""

import time
from contextlib import suppress

import psutil

from tests.chaos.connection import Connection
from tests.chaos.functions import SPAWNED
from tests.chaos.history import OK
from tests.chaos.spawners import records_of
from tests.chaos.writer import WRITE_LABEL
from tests.support.objects import function_run
from warmrun_api import names
from warmrun_api.machines.run import TERMINAL


class Audit:
    """Cleaning up takes time, so only what is still there after `patience` seconds has leaked."""

    def __init__(self, site, patience):
        self._site, self._patience = site, patience
        self._connection = Connection(site.gateway)

    def close(self):
        self._connection.close()

    def complete(self, history, since):
        """Fills in `records`, `found` and `leaks`, and deletes every object."""
        self._lasting(self._unended_calls)
        for name in SPAWNED:
            history.records += records_of(self._connection, name, since)
        history.leaks += self._lasting(self._unsettled)
        for path, document in self._objects().items():
            if write := document["metadata"].get("labels", {}).get(WRITE_LABEL):
                history.found[path] = write
        history.leaks += self._delete_all()
        history.leaks += self._lasting(self._processes)
        history.leaks += self._lasting(self._workspaces)
        history.leaks += self._missing_capacity()

    def _lasting(self, find):
        deadline = time.monotonic() + self._patience
        while (found := list(find())) and time.monotonic() < deadline:
            time.sleep(0.2)
        return found

    def _ask(self, *request):
        answer = self._connection.ask(*request)
        assert answer.code in (OK, "NotFound"), (request[:2], answer)
        return answer.document

    def _objects(self):
        return {
            f"{plural}/{document['metadata']['name']}": document
            for plural in ("functions", "runs")
            for document in self._ask("GET", plural)["items"]
        }

    def _unended_calls(self):
        for name in SPAWNED:
            yield from self._ask("GET", f"functions/{name}/calls?phase=Queued,Running")["items"]

    def _unsettled(self):
        for path, document in self._objects().items():
            metadata, status = document["metadata"], document.get("status", {})
            over = status.get("phase") in TERMINAL
            if "deletionTimestamp" in metadata:
                yield f"finalizer: {path} is held by {metadata.get('finalizers')}"
            elif path.startswith("runs/") and not over and status.get("phase") != "Ready":
                yield f"Run: {path} stays at {status}"

    def _delete_all(self):
        """A Function's Runs must follow it by themselves."""
        for path, document in self._objects().items():
            if not document["metadata"].get("ownerReferences"):
                self._ask("DELETE", path)
        return self._lasting(
            lambda: (
                f"finalizer: {path} is held by {document['metadata'].get('finalizers')}"
                for path, document in self._objects().items()
            )
        )

    def _processes(self):
        """With no Run, a Runtime Server has a template for each language, and nothing else."""
        for server in self._site.runtime_servers().values():
            init = server.parent()
            expected = [server, *server.children()[: self._site.languages_per_server]]
            if self._site.database:
                postgres = psutil.Process(self._site.database.process.pid)
                expected += [postgres, *postgres.children()]
            for process in init.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    unreaped = process.status() == psutil.STATUS_ZOMBIE and process.parent() == init
                    if process not in expected and not unreaped:
                        yield f"process: {process} of {process.parent()}"

    def _workspaces(self):
        for folder in self._site.workspace_folders():
            yield from (f"workspace: {path}" for path in folder.iterdir())

    def _missing_capacity(self):
        """Each Pod must be able to take a Run that asks for all that it has."""
        requests = {names.RUNS_RESOURCE: self._site.runs_per_pod}
        for number, _ in enumerate(self._site.runtime_servers()):
            whole = function_run(f"whole-pod-{number}", resources={"requests": requests})
            self._ask("POST", "runs", whole)
        waiting = self._lasting(
            lambda: (
                f"capacity: {path} stays at {run.get('status')}"
                for path, run in self._objects().items()
                if run.get("status", {}).get("phase") != "Ready"
            )
        )
        return waiting + self._delete_all()
