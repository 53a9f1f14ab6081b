"""`Client`, for asyncio programs."""

import asyncio
import copy
import functools
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from contextlib import aclosing
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, Unpack

from warmrun.sdk import calls
from warmrun.sdk.bridge import Bridge
from warmrun.sdk.calls import CallOptions
from warmrun.sdk.client import Client
from warmrun.sdk.objects import Objects
from warmrun.sdk.packaging.sources import Location
from warmrun_api import async_client as generated
from warmrun_api.exchange import replies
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

    deploy = _awaitable(Client.deploy)
    tools = _awaitable(Client.tools)
    run = _awaitable(Client.run)
    apply = _awaitable(Client.apply)
    get = _awaitable(Client.get)
    logs = _iterable(Client.logs)
    wait = _awaitable(Client.wait)
    cancel = _awaitable(Client.cancel)
    delete = _awaitable(Client.delete)

    def _blocking_over(self, bridge: Bridge) -> Client:
        client = copy.copy(self._blocking)
        client.namespace = self.namespace
        client.api = copy.copy(client.api)
        client.api.session = bridge
        client.objects = Objects(client.api, self.namespace)
        return client
