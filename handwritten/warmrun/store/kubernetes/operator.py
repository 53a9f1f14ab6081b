"""kopf, run beside a program's other work.

On the main thread kopf would take over SIGTERM, and cancel every task when a watch fails. So it
gets a thread and a loop of its own, and is started again whenever it ends.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from typing import Any

import kopf

from warmrun.store.kubernetes.api import ApiServer
from warmrun_api import limits
from warmrun_api.resources import Kind

logger = logging.getLogger(__name__)

_RESTART_SECONDS = 1


async def run_operator(
    api: ApiServer, kind: Kind, namespace: str | None, notify: Callable[[str, str], None]
) -> None:
    """Until cancelled, tells `notify` the namespace and name of each object seen or changed.

    `notify` runs on the caller's loop. An object that goes while kopf is not watching is missed.
    """
    loop = asyncio.get_running_loop()
    registry = kopf.OperatorRegistry()

    @kopf.on.login(registry=registry)
    async def login(**_: Any) -> kopf.ConnectionInfo:
        return kopf.ConnectionInfo(server=api.url, ca_path=api.ca_file, token=api.own_token())

    @kopf.on.event(kind.api_version, kind.plural, registry=registry)
    async def changed(body: kopf.Body, **_: Any) -> None:
        loop.call_soon_threadsafe(notify, body.meta["namespace"], body.meta["name"])

    async def operate(stop: threading.Event) -> None:
        try:
            await kopf.operator(
                registry=registry,
                settings=_settings(),
                standalone=True,
                clusterwide=namespace is None,
                namespaces=[namespace] if namespace else [],
                stop_flag=stop,
            )
        finally:
            stop.set()  # A thread of kopf's waits for it, and the loop cannot close before that.

    logging.getLogger("kopf._core.reactor.running").addFilter(_is_not_about_signals)
    while True:
        stop = threading.Event()
        try:
            await asyncio.to_thread(asyncio.run, operate(stop))
        except Exception as error:
            logger.warning("The watch of %s failed, and starts again: %r", kind.plural, error)
        finally:
            stop.set()
        await asyncio.sleep(_RESTART_SECONDS)


def _is_not_about_signals(record: logging.LogRecord) -> bool:
    return "OS signals are ignored" not in record.getMessage()


def _settings() -> kopf.OperatorSettings:
    settings = kopf.OperatorSettings()
    settings.posting.enabled = False
    settings.scanning.disabled = True  # It would need to watch all CRDs and namespaces.
    settings.process.ultimate_exiting_timeout = None
    settings.networking.error_backoffs = [1, 2, 4]
    settings.watching.client_timeout = limits.WATCH_SILENCE_SECONDS
    return settings
