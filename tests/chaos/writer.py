"""Writes objects all through a round, and notes what each answer promised."""

import itertools
from contextlib import closing

from tests.chaos.connection import Connection
from tests.chaos.functions import FUNCTIONS
from tests.chaos.history import OK
from tests.support.objects import function, function_run, task_run
from warmrun_api import names
from warmrun_api.resources import RESOURCES

WRITE_LABEL = "write"
_LIVE_OBJECTS = 3
_BULKY_CHARS = 200_000
_numbers = itertools.count()


class Writer:
    """Each write sets a label to its own number, so that the last one to land can be told."""

    def __init__(self, gateway, history, record, random):
        self._connection = Connection(gateway)
        self._history, self._record, self._random = history, record, random
        self._dormant, self._live = [], []
        self.bulky = False

    def keep_writing(self, rate, stop):
        shares = {
            self._add_dormant: 8,
            self._edit: 6,
            self._delete: 2,
            self._replace_live: 2,
            self._add_task: 1,
            self._redeploy: 0.5,
        }
        with closing(self._connection):
            while not stop.wait(1 / rate):
                [write] = self._random.choices(list(shares), list(shares.values()))
                write(str(next(_numbers)))

    def _add_dormant(self, number):
        padding = "#" * (_BULKY_CHARS if self.bulky else self._random.randrange(20_000))
        self._create(function(f"dormant-{number}", padding, replicas=0), number, self._dormant)

    def _edit(self, number):
        if path := self._take(self._dormant):
            patch = {"metadata": {"labels": {WRITE_LABEL: number}}}
            self._write(path, number, self._dormant, "PATCH", path, patch)

    def _delete(self, _, among=None):
        among = among or self._dormant
        if path := self._take(among):
            self._write(path, None, among, "DELETE", path)

    def _replace_live(self, number):
        """These hold capacity, a finalizer and a worker, and are deleted at any stage."""
        if len(self._live) >= _LIVE_OBJECTS:
            self._delete(number, self._live)
        else:
            build = self._random.choice([function, function_run])
            self._create(build(f"live-{number}", pool={"minWorkers": 1}), number, self._live)

    def _add_task(self, number):
        name = f"task-{number}"
        code = f"{self._record}\nrecord({name!r}, 'task', 0)\nimport time; time.sleep(0.5)"
        self._create(task_run(name, code, runtime="python"), number, [])

    def _redeploy(self, number):
        patch = {"metadata": {"annotations": {names.RESTART_ANNOTATION: number}}}
        self._connection.ask("PATCH", f"functions/{self._random.choice(list(FUNCTIONS))}", patch)

    def _take(self, paths):
        return paths.pop(self._random.randrange(len(paths))) if paths else None

    def _create(self, document, number, among):
        document["metadata"]["labels"] = {WRITE_LABEL: number}
        plural = RESOURCES[document["kind"]].plural
        path = f"{plural}/{document['metadata']['name']}"
        self._history.promised[path] = {None}
        self._write(path, number, among, "POST", plural, document)

    def _write(self, path, state, among, *request):
        """An object is left alone after `unknown`, since that write may still land at any time."""
        answer, promised = self._connection.ask(*request), self._history.promised
        self._history.writes[answer.code] += 1
        if answer.executed == "unknown":
            promised[path].add(state)
            return
        if answer.code == OK:
            promised[path] = {state}
        if promised[path] != {None}:
            among.append(path)
