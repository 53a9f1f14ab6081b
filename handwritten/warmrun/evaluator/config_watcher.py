"""Keeps the catalog in step with the functions folder and with the cluster."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from watchfiles import awatch

from warmrun.common.tasks import running
from warmrun.evaluator.catalog import Catalog
from warmrun.evaluator.config_folder import read_configs
from warmrun.store.informer import Informer, Key
from warmrun.store.interface import Store
from warmrun.store.workqueue import WorkQueue
from warmrun_api.errors import InvalidRequest, NotFound
from warmrun_api.models import FunctionConfig
from warmrun_api.resources import FUNCTION_CONFIG

log = logging.getLogger(__name__)


class ConfigWatcher:
    """Of two objects for one image, a file wins over the cluster, and then the older one."""

    def __init__(self, catalog: Catalog) -> None:
        self.listeners: list[Callable[[], None]] = []
        self._catalog = catalog
        self._files: list[FunctionConfig] = []
        self._stored: list[FunctionConfig] = []
        self._complaints: dict[str, str] = {}  # by UID, or for a file by name

    def read(self, folder: Path) -> None:
        self._files = read_configs(folder)
        self._apply()

    async def follow_folder(self, folder: Path) -> None:
        # Timeouts count too, so that a change just before the watch began is not missed.
        async for _ in awatch(folder, watch_filter=None, recursive=False, yield_on_timeout=True):
            try:
                if (files := read_configs(folder)) != self._files:
                    self._files = files
                    self._apply()
            except InvalidRequest as error:
                log.error("the FunctionConfigs stay as they were: %s", error)

    @asynccontextmanager
    async def following(
        self, store: Store, namespace: str, *, write_status: bool
    ) -> AsyncIterator[None]:
        """Never adds a finalizer. Where Porch owns the status, that is left alone too."""
        informer = Informer(store, FUNCTION_CONFIG, FunctionConfig.model_validate, namespace)

        async def report(key: Key) -> None:
            if config := informer.items.get(key):
                await self._write_status(store, config)

        def changed(*_: object) -> None:
            self._stored = sorted(informer.items.values(), key=_seniority)
            self._apply()
            for key in informer.items if write_status else ():
                reports.add(key)

        reports = WorkQueue(report)
        informer.subscribe(changed)
        async with running(informer.run(), reports.run()):
            await informer.synced.wait()
            yield

    def _apply(self) -> None:
        configs = [*self._files, *self._stored]
        before, self._complaints = self._complaints, {}
        for config, complaint in zip(configs, self._catalog.load(configs), strict=True):
            key = config.metadata.uid or config.metadata.name
            self._complaints[key] = complaint
            if complaint and complaint != before.get(key):
                log.warning("the FunctionConfig %s is ignored: %s", config.metadata.name, complaint)
        for listener in self.listeners:
            listener()

    async def _write_status(self, store: Store, config: FunctionConfig) -> None:
        meta, status = config.metadata, config.status
        error = self._complaints.get(meta.uid) or None
        if (status.function_runner_observed_generation, status.error) != (meta.generation, error):
            patch = {
                "status": {"functionRunnerObservedGeneration": meta.generation, "error": error}
            }
            with suppress(NotFound):
                await store.patch_status(FUNCTION_CONFIG, meta.namespace, meta.name, patch)


def _seniority(config: FunctionConfig) -> tuple[str, str]:
    return str(config.metadata.creation_timestamp), config.metadata.name
