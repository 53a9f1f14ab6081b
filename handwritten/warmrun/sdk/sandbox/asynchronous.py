"""`Sandbox`, for asyncio programs. Each method runs the blocking one's code on a thread."""

import asyncio
import copy
import functools
from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import AsyncExitStack, aclosing
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from warmrun.sdk.async_client import AsyncClient
from warmrun.sdk.bridge import Bridge
from warmrun.sdk.sandbox.blocking import Sandbox
from warmrun.sdk.sandbox.process import Process
from warmrun.sdk.sandbox.results import Output

P = ParamSpec("P")
T = TypeVar("T")
B = TypeVar("B", Sandbox, Process)


class _Mirror(Generic[B]):
    def __init__(self, client: AsyncClient, blocking: B) -> None:
        self._client = client
        self._blocking: B = blocking

    async def _run(self, method: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        with Bridge(self._client.api.session) as bridge:
            return await bridge.run(method, self._over(bridge), *args, **kwargs)

    def _over(self, bridge: Bridge) -> B:
        """The blocking object, with its requests sent from the event loop."""
        blocking = copy.copy(self._blocking)
        vars(blocking)["_tools"] = blocking._tools.over(self._client._blocking_over(bridge))
        return blocking


def _awaitable(
    method: Callable[Concatenate[Any, P], T],
) -> Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]:
    @functools.wraps(method)
    async def mirror(self: _Mirror[Any], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._run(method, *args, **kwargs)

    return mirror


def _giving_a_process(
    method: Callable[Concatenate[Any, P], Process],
) -> Callable[Concatenate[Any, P], Coroutine[Any, Any, "AsyncProcess"]]:
    @functools.wraps(method)
    async def mirror(self: _Mirror[Any], /, *args: P.args, **kwargs: P.kwargs) -> AsyncProcess:
        return AsyncProcess(self._client, await self._run(method, *args, **kwargs))

    return mirror


class AsyncProcess(_Mirror[Process]):
    def __init__(self, client: AsyncClient, blocking: Process) -> None:
        super().__init__(client, blocking)
        self.id, self.pid, self.command = blocking.id, blocking.pid, blocking.command

    async def output(self, *, follow: bool = True) -> AsyncGenerator[Output, None]:
        """What it has printed, and then what it prints until it ends, if you `follow`."""
        with Bridge(self._client.api.session) as bridge:
            pieces = bridge.iterate(self._over(bridge).output(follow=follow))
            async with aclosing(pieces):
                async for piece in pieces:
                    yield piece

    write = _awaitable(Process.write)
    close_stdin = _awaitable(Process.close_stdin)
    poll = _awaitable(Process.poll)
    wait = _awaitable(Process.wait)
    kill = _awaitable(Process.kill)


class AsyncSandbox(_Mirror[Sandbox]):
    """Has the arguments and methods of `Sandbox`, with an `AsyncClient`.

    `on_output` is called on the loop, and may be `async`. Cancelling `run` kills its command, and
    cancelling `run_code` interrupts its code.
    """

    def __init__(self, client: AsyncClient, blocking: Sandbox, cleanup: AsyncExitStack) -> None:
        super().__init__(client, blocking)
        self.name = blocking.name
        self._cleanup = cleanup

    @classmethod
    async def create(
        cls, name: str | None = None, *, client: AsyncClient | None = None, **options: Any
    ) -> Self:
        """Takes the options of `Sandbox.create`."""
        return await cls._open(functools.partial(Sandbox.create, name, **options), client)

    @classmethod
    async def connect(cls, name: str, *, client: AsyncClient | None = None) -> Self:
        """Finds a sandbox that this or another program has created."""
        return await cls._open(functools.partial(Sandbox.connect, name), client)

    @classmethod
    async def _open(cls, opener: Callable[..., Sandbox], client: AsyncClient | None) -> Self:
        async with AsyncExitStack() as cleanup:
            # Finding the server may read files and start a tunnel.
            own = client or await cleanup.enter_async_context(await asyncio.to_thread(AsyncClient))
            with Bridge(own.api.session) as bridge:
                blocking = await bridge.run(opener, client=own._blocking_over(bridge))
            return cls(own, blocking, cleanup.pop_all())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Ends the sandbox's processes, and deletes its files."""
        await self._run(Sandbox.close)
        await self._cleanup.aclose()

    async def processes(self) -> list[AsyncProcess]:
        """Those that `start` began, from any program, and whether they have ended or not."""
        return [AsyncProcess(self._client, each) for each in await self._run(Sandbox.processes)]

    run_code = _awaitable(Sandbox.run_code)
    interrupt = _awaitable(Sandbox.interrupt)
    install = _awaitable(Sandbox.install)
    run = _awaitable(Sandbox.run)
    start = _giving_a_process(Sandbox.start)
    process = _giving_a_process(Sandbox.process)
    read_file = _awaitable(Sandbox.read_file)
    write_file = _awaitable(Sandbox.write_file)
    list_files = _awaitable(Sandbox.list_files)
    remove = _awaitable(Sandbox.remove)
    upload = _awaitable(Sandbox.upload)
    download = _awaitable(Sandbox.download)
