"""Calls by name. `krt invoke` comes through here, so nothing heavy is imported."""

from collections.abc import AsyncGenerator, Generator
from contextlib import aclosing, closing
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from warmrun.sdk.references import Reference
from warmrun_api.errors import Forbidden, InvalidRequest, NotFound
from warmrun_api.exchange import requests
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.request import Request
from warmrun_api.exchange.session import Session
from warmrun_api.names import TOOL_SEPARATOR
from warmrun_api.resources import FUNCTION, RUN, Kind

if TYPE_CHECKING:
    from warmrun_api.exchange.async_session import AsyncSession

CallOptions = requests.InvokeFunctionOptions


class MapOptions(TypedDict, total=False):
    """What every call of a map has in common."""

    tool: str | None
    timeout: float | None
    priority: int | None
    traceparent: str | None


def split_tool(name: str) -> tuple[str, str | None]:
    """No object's name has the separator, so a name with one can only be `FUNCTION_TOOL`."""
    function, _, tool = name.partition(TOOL_SEPARATOR)
    return function, tool or None


class _NamedCall:
    """Decides what to send for a name, which means a Function or else a Run. It does no I/O."""

    def __init__(self, namespace: str, name: str, event: Any, options: CallOptions) -> None:
        if TOOL_SEPARATOR in name and not options.get("tool"):
            name, tool = split_tool(name)
            options = options | {"tool": tool}
        self._reference = Reference.parse(name)
        self.kinds = self._reference.kinds
        if self.kinds[0] is not FUNCTION and self.kinds[0] is not RUN:
            raise InvalidRequest(f"{name} cannot be called. Name a Function or a Run.")
        self._namespace, self._event, self._options = namespace, event, options
        self._forbidden: Forbidden | None = None

    def lookup(self) -> Request:
        """Reads the Run, since only its Runtime and UID address it."""
        return requests.get_run(self._namespace, self._reference.name)

    def request(self, run: Document | None) -> Request:
        namespace, name = self._namespace, self._reference.name
        if run is None:
            return requests.invoke_function(namespace, name, self._event, **self._options)
        if "function" not in run["spec"]["mode"]:
            raise InvalidRequest(f"run/{name} is a task, which takes no calls")
        runtime, uid = run["spec"]["runtime"], run["metadata"]["uid"]
        return requests.invoke_run(namespace, runtime, uid, self._event, **self._options)

    def note_miss(self, kind: Kind, error: Forbidden | NotFound) -> None:
        # Report only a refusal of the first kind. For a caller who may not read Runs, "no such
        # Function" is the more useful error.
        if isinstance(error, Forbidden) and kind is self.kinds[0]:
            self._forbidden = error

    def refusal(self) -> Forbidden | NotFound:
        return self._forbidden or self._reference.not_found(self._namespace)


def call(
    session: Session, namespace: str, name: str, event: Any, **options: Unpack[CallOptions]
) -> Generator[Document, None, None]:
    """The reply of the Function with this name, or else of the Run."""
    named = _NamedCall(namespace, name, event, options)
    for kind in named.kinds:
        try:
            run = session.fetch(named.lookup()) if kind is RUN else None
            reply = session.stream(named.request(run))
            first = next(reply)
        except (Forbidden, NotFound) as error:
            named.note_miss(kind, error)
        else:
            with closing(reply):
                yield first
                yield from reply
            return
    raise named.refusal()


async def call_async(
    session: "AsyncSession", namespace: str, name: str, event: Any, **options: Unpack[CallOptions]
) -> AsyncGenerator[Document, None]:
    """`call`, for an asyncio program."""
    named = _NamedCall(namespace, name, event, options)
    for kind in named.kinds:
        try:
            run = await session.fetch(named.lookup()) if kind is RUN else None
            reply = session.stream(named.request(run))
            first = await anext(reply)
        except (Forbidden, NotFound) as error:
            named.note_miss(kind, error)
        else:
            async with aclosing(reply):
                yield first
                async for document in reply:
                    yield document
            return
    raise named.refusal()
