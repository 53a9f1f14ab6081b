"""Starts the local server's parts in order, and stops them in reverse."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from warmrun.apps.call_records import local_records
from warmrun.apps.evaluator_route import local_krm_route
from warmrun.apps.local.functions import LocalFunctions
from warmrun.apps.local.runtimes import NAMESPACE, LocalRuntimes, ensure_runtime
from warmrun.apps.local.state import WORKSPACES, CannotServe, State, opened, runtime_folder
from warmrun.common.endpoints import Endpoints
from warmrun.common.home import Connection
from warmrun.common.listeners import allow_many_files
from warmrun.common.memory import tune_for_calls
from warmrun.common.public import PublicSite
from warmrun.common.tasks import running
from warmrun.contracts.runtime_server import Isolator
from warmrun.control.plane import ControlPlane
from warmrun.durable.dispatcher import Dispatcher
from warmrun.durable.schedules import Schedules
from warmrun.executor.logs.archive import LogArchive
from warmrun.executor.logs.book import LogBook
from warmrun.executor.server import Executor
from warmrun.gateway.app import Gateway
from warmrun.runtimed.cores import Cores, own_cpu_limit
from warmrun.runtimed.daemon import Runtimed
from warmrun.runtimed.pacing import Pacer
from warmrun.security.token import TokenAuthorizer
from warmrun.store.interface import Store
from warmrun.telemetry.logs import configure_logging
from warmrun.telemetry.metrics import Registry
from warmrun.telemetry.monitor import monitoring
from warmrun_api.errors import NotFound, StoreUnavailable
from warmrun_api.limits import DRAIN_SECONDS, LOCAL_RESTORE_SECONDS
from warmrun_api.models import HostCapability, Language
from warmrun_api.resources import FUNCTION
from warmrun_api.settings import HostSettings, LocalSettings, SettingError


@asynccontextmanager
async def serving(
    home: Path,
    port: int | None,
    host_capabilities: Collection[HostCapability] = (),
    public_port: int | None = None,
    denied: Collection[HostCapability] = (),
) -> AsyncIterator[Connection]:
    """Port None is the last one, and 0 any free one. Raises `CannotServe`.

    It serves at once, but gives its functions a moment to load again before the block begins.
    Handlers have `invoke`, and `host_capabilities`, less what is `denied`.
    """
    async with AsyncExitStack() as stack:
        try:
            configure_logging(LocalSettings.from_env().log_level)
            allow_many_files()
            tune_for_calls()
            state = stack.enter_context(opened(home))
            host = HostSettings.from_env()
            granted = {HostCapability.INVOKE, *host.capabilities, *host_capabilities} - {*denied}
            host = replace(host, capabilities=tuple(granted))
            connection = await _start(stack, state, port, public_port, host)
        except (OSError, SettingError, StoreUnavailable) as error:
            raise CannotServe(f"cannot start on {home}: {error}") from error
        yield connection


async def _start(
    stack: AsyncExitStack,
    state: State,
    port: int | None,
    public_port: int | None,
    host: HostSettings,
) -> Connection:
    listener = stack.enter_context(state.listen(port))
    public = stack.enter_context(state.listen_publicly(public_port, usual=port is None))
    connection = state.connection(listener, public)
    site = PublicSite(connection.public_url, frozenset([NAMESPACE]))
    endpoints = Endpoints(connection.url, lambda: state.authority.certificate, site)
    authorizer = TokenAuthorizer(state.token)
    functions = LocalFunctions(authorizer, state.token)

    daemons, pacer = {}, Pacer(Cores(own_cpu_limit()))
    logs: dict[Language, LogBook] = {}
    for language in Language:
        folder = runtime_folder(state.home, language)
        workspaces = folder / WORKSPACES
        workspaces.mkdir(parents=True, exist_ok=True)
        logs[language] = LogBook(LogArchive(folder / "logs"))
        executor = Executor(
            language,
            workspaces,
            folder,
            host=host,
            logs=logs[language],
            function_exists=partial(_function_exists, state.store),
            functions=functions,
            isolator=Isolator.BUBBLEWRAP,
            private=[state.home],
        )
        daemon = daemons[language.value] = Runtimed(
            store=state.store,
            pod=await ensure_runtime(state.store, language, host.capabilities),
            server=await stack.enter_async_context(executor),
            workspace_root=workspaces,
            authorizer=authorizer,
            endpoints=endpoints,
            heartbeats=False,
            host_capabilities=host.capabilities,
            pacer=pacer,
        )
        await stack.enter_async_context(daemon.running())
    control = ControlPlane(state.store, endpoints, heartbeats=False)
    await stack.enter_async_context(running(control.run()))

    runtimes = LocalRuntimes({name: daemon.dispatcher for name, daemon in daemons.items()})
    registry = Registry(partial(runtimes.metrics, NAMESPACE, state.token))
    registry.sources.append(control.autoscaler.collect)
    await stack.enter_async_context(monitoring("krt-dev", registry, traces=True))
    records = local_records(state.home)
    await stack.enter_async_context(records.running())
    gateway = Gateway(
        store=state.store,
        store_for=lambda token: state.store,
        authorizer=authorizer,
        dataplane=runtimes,
        registry=registry,
        records=records,
        traffic=control.autoscaler,
        log_histories=list(logs.values()),
        krm=await stack.enter_async_context(local_krm_route(authorizer)),
    )
    # Functions may still be loading. A call to one is held, and makes it the next to load.
    await stack.enter_async_context(gateway.serving(listener, state.tls(), public=(public, site)))
    dispatcher = Dispatcher(
        records,
        gateway.router.directory,
        state.store,
        runtimes,
        alone=True,
        traffic=control.autoscaler,
    )
    await stack.enter_async_context(dispatcher.running(DRAIN_SECONDS))
    schedules = Schedules(state.store, gateway.spawner, gateway.router.directory)
    await stack.enter_async_context(running(schedules.run()))
    while not gateway.ready:
        await asyncio.sleep(0.001)
    functions.open(gateway)
    connection.save(state.home)
    with suppress(TimeoutError):
        async with asyncio.timeout(LOCAL_RESTORE_SECONDS):
            for daemon in daemons.values():
                await daemon.restored()
    return connection


async def _function_exists(store: Store, namespace: str, name: str) -> bool:
    try:
        function = await store.get(FUNCTION, namespace, name)
    except NotFound:
        return False
    return not function["metadata"].get("deletionTimestamp")
