"""Marks a Runtime's Functions as not Ready once the chart has been removed.

The controller cannot, since it loses its rights in that same moment. runtimed's last as long as
its Pod. A controller that is installed later works each status out afresh.
"""

import asyncio
import logging
from contextlib import suppress

from warmrun.formats.merge_patch import difference
from warmrun.store.interface import Store
from warmrun.store.kinds import CONFIG_MAP
from warmrun.store.paging import pages
from warmrun.store.pods import RuntimePod
from warmrun.store.resources import key
from warmrun_api import names
from warmrun_api.conditions import with_condition
from warmrun_api.errors import NotFound, WarmrunError
from warmrun_api.models import Function, FunctionReason
from warmrun_api.resources import FUNCTION

log = logging.getLogger(__name__)

_CHECK_SECONDS = 15
_MESSAGE = "warmrun was uninstalled from this namespace."


class UninstallWatcher:
    def __init__(self, store: Store, pod: RuntimePod) -> None:
        self._store, self._pod = store, pod
        # Only once, so that a controller that still runs has the last word.
        self._reported = False

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            await self.check()

    async def check(self) -> None:
        try:
            installed = await self._is_installed()
            if not installed and not self._reported:
                await self._report()
            self._reported = not installed
        except WarmrunError as error:
            log.warning("Cannot check whether the chart was removed: %s", error)

    async def _is_installed(self) -> bool:
        try:
            await self._store.get(CONFIG_MAP, self._pod.namespace, names.CONNECTION_CONFIG_MAP)
        except NotFound:
            return False
        return True

    async def _report(self) -> None:
        async for page in pages(self._store, FUNCTION, self._pod.namespace):
            for function in map(Function.model_validate, page.items):
                if function.spec.runtime == self._pod.runtime and function.status.ready_replicas:
                    await self._mark(function)

    async def _mark(self, function: Function) -> None:
        conditions = with_condition(
            function.status.conditions, "Ready", False, FunctionReason.UNINSTALLED, _MESSAGE
        )
        status = function.status.model_copy(update={"ready_replicas": 0, "conditions": conditions})
        # With no version, since the Runtime's other Pods write the same, and this one may have no
        # time to try again.
        patch = {"status": difference(function.status.document(), status.document())}
        with suppress(NotFound):
            await self._store.patch_status(FUNCTION, *key(function), patch)
