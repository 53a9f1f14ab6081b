"""Functions that run as executables, here or in a separate service."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from warmrun.evaluator.catalog import Catalog, has_tag
from warmrun.evaluator.interface import Evaluation, Evaluator, Request
from warmrun.evaluator.process import run_process
from warmrun_api.errors import NotFound
from warmrun_api.models import EvaluatorKind

_PASSED_ON = ("PATH", "HOME", "LANG", "TMPDIR")


@dataclass(frozen=True)
class ExecutableLookup:
    """Finds the executable for an image, unless the caller has, and passes the request on."""

    catalog: Catalog
    runner: Evaluator

    async def evaluate(self, request: Request) -> Evaluation:
        if not request.exec_path:
            image = self.catalog.image_of(request)
            spec = self.catalog.spec_for(image)
            if not (spec and spec.binary_executor and has_tag(image, spec.binary_executor.tags)):
                raise NotFound("no FunctionConfig maps it to an executable")
            request = replace(request, exec_path=spec.binary_executor.path)
        return await self.runner.evaluate(request)


@dataclass(frozen=True)
class Executables:
    """Runs `exec_path`, if a FunctionConfig names it and it is installed here.

    Anything else is `NotFound`, the only answer on which Porch tries its next evaluator.
    """

    catalog: Catalog
    folder: Path

    async def evaluate(self, request: Request) -> Evaluation:
        if not request.exec_path:
            raise NotFound("the request has no exec_path")
        path = self._locate(request.exec_path)
        executors = (spec.binary_executor for spec in self.catalog.specs.values())
        if path not in (self._locate(executor.path) for executor in executors if executor):
            raise NotFound(f"no FunctionConfig names the executable {request.exec_path!r}")
        if not path.exists():
            raise NotFound(f"its executable {path} does not exist")
        env = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        return await run_process(EvaluatorKind.EXEC, [str(path)], request.resource_list, env)

    def _locate(self, path: str) -> Path:
        return self.folder.absolute() / path
