"""`Client`, for asyncio programs."""

import asyncio
import copy
import functools
from collections.abc import AsyncGenerator, AsyncIterable, Callable, Coroutine, Generator, Iterable
from contextlib import aclosing
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, Unpack

from warmrun.sdk import calls, spawning
from warmrun.sdk.bridge import Bridge
from warmrun.sdk.calls import CallOptions, MapOptions
from warmrun.sdk.client import Client
from warmrun.sdk.mapping import Map
from warmrun.sdk.objects import Objects
from warmrun.sdk.packaging.sources import Location
from warmrun.sdk.spawning import AsyncSpawnedCall, SpawnOptions
from warmrun_api import async_client as generated
from warmrun_api import limits
from warmrun_api.exchange import replies, requests
from warmrun_api.exchange.async_session import AsyncSession
from warmrun_api.exchange.replies import Document
from warmrun_api.models import InvokeResult

P = ParamSpec("P")
T = TypeVar("T")


def _awaitable(
    method: Callable[Concatenate[Client, P], T],
) -> Callable[Concatenate["AsyncClient", P], Coroutine[Any, Any, T]]:
    @functools.wraps(method)
    async def mirror(self: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs) -> T:
        with Bridge(self.api.session) as bridge:
            return await bridge.run(method, self._blocking_over(bridge), *args, **kwargs)

    return mirror


def _iterable(
    method: Callable[Concatenate[Client, P], Generator[T, None, None]],
) -> Callable[Concatenate["AsyncClient", P], AsyncGenerator[T, None]]:
    @functools.wraps(method)
    async def mirror(
        self: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs
    ) -> AsyncGenerator[T, None]:
        with Bridge(self.api.session) as bridge:
            items = await bridge.run(method, self._blocking_over(bridge), *args, **kwargs)
            async with aclosing(bridge.iterate(items)) as each:
                async for item in each:
                    yield item

    return mirror


class AsyncClient:
    """Has the arguments and methods of `Client`. The tasks of one event loop may share it.

    Calls run on the loop. Every other method runs `Client`'s own code on a thread, since it may
    read files or run Git. Cancelling one does what Ctrl-C does to `Client`.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        token: str | Callable[[], str] | None = None,
        ca_file: Location | None = None,
        context: str | None = None,
        namespace: str | None = None,
    ) -> None:
        self._blocking = Client(
            url, token=token, ca_file=ca_file, context=context, namespace=namespace
        )
        self.destination = self._blocking.destination
        self.server = self._blocking.server
        self.namespace = self._blocking.namespace
        self.api = generated.AsyncClient(self.server)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self.api.close()
        if "_polling" in vars(self):
            await self._polling.close()
        await asyncio.to_thread(self._blocking.close)

    async def invoke(self, name: str, event: Any = None, **options: Unpack[CallOptions]) -> Any:
        """What the handler returned, or a list of what it yielded."""
        return (await self.call(name, event, **options)).output

    async def call(
        self, name: str, event: Any = None, **options: Unpack[CallOptions]
    ) -> InvokeResult:
        """Like `invoke`, with the call's ID, logs and outputs."""
        reply = calls.call_async(self.api.session, self.namespace, name, event, **options)
        return InvokeResult.model_validate(replies.call_result([each async for each in reply]))

    async def stream(
        self, name: str, event: Any = None, **options: Unpack[CallOptions]
    ) -> AsyncGenerator[Any, None]:
        """A generator's items as they come. Closing it stops the generator."""
        reply = calls.call_async(self.api.session, self.namespace, name, event, **options)
        async with aclosing(reply):
            async for document in reply:
                for item in replies.call_items(document):
                    yield item

    async def map(
        self,
        name: str,
        inputs: Iterable[Any] | AsyncIterable[Any],
        *,
        concurrency: int = limits.CLIENT_MAP_CONCURRENCY,
        ordered: bool = True,
        return_exceptions: bool = False,
        with_inputs: bool = False,
        **options: Unpack[MapOptions],
    ) -> AsyncGenerator[Any, None]:
        """The output for each input, or `(input, output)`. Inputs are read as they are needed.

        Closing it cancels the calls that are running.
        """
        plan = Map(
            self.server, self.namespace, name, options, concurrency, ordered, return_exceptions
        )
        async with aclosing(plan.over_async(inputs)) as items:
            async for item in items:
                yield item.value(with_inputs)

    async def spawn(
        self, name: str, event: Any = None, **options: Unpack[SpawnOptions]
    ) -> AsyncSpawnedCall:
        """Starts a call that goes on without this program. Returns once that is on disk."""
        steps = spawning.spawn(self.server, self.namespace, name, event, **options)
        return self._handle(await spawning.carry_out_async(steps, self.api.session))

    async def spawned(self, name: str, call_id: str) -> AsyncSpawnedCall:
        """Finds a call again by its ID."""
        request = requests.get_call(self.namespace, spawning.function_name(name), call_id)
        return self._handle(await self.api.session.fetch(request))

    async def replay(
        self, name: str, call_id: str, *, idempotency_key: str | None = None
    ) -> AsyncSpawnedCall:
        """Spawns a new call with the input of one that has ended."""
        steps = spawning.replay(self.server, self.namespace, name, call_id, idempotency_key)
        return self._handle(await spawning.carry_out_async(steps, self.api.session))

    calls = _iterable(Client.calls)
    deploy = _awaitable(Client.deploy)
    history = _awaitable(Client.history)
    rollback = _awaitable(Client.rollback)
    promote = _awaitable(Client.promote)
    tools = _awaitable(Client.tools)
    run = _awaitable(Client.run)
    apply = _awaitable(Client.apply)
    get = _awaitable(Client.get)
    logs = _iterable(Client.logs)
    wait = _awaitable(Client.wait)
    cancel = _awaitable(Client.cancel)
    trigger = _awaitable(Client.trigger)
    suspend = _awaitable(Client.suspend)
    resume = _awaitable(Client.resume)
    delete = _awaitable(Client.delete)

    @functools.cached_property
    def _polling(self) -> AsyncSession:
        """A separate session for waits on spawned calls, so that they hold up no other request."""
        return AsyncSession(self.server)

    def _handle(self, record: Document) -> AsyncSpawnedCall:
        return AsyncSpawnedCall(self.api.session, self._polling, self.namespace, record)

    def _blocking_over(self, bridge: Bridge) -> Client:
        client = copy.copy(self._blocking)
        client.namespace = self.namespace
        client.api = copy.copy(client.api)
        client.api.session = bridge
        client.objects = Objects(client.api, self.namespace)
        return client
