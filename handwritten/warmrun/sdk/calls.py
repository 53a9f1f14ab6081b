"""Calls by name. `krt invoke` comes through here, so nothing heavy is imported."""

from collections.abc import Generator
from contextlib import closing
from typing import Any, TypedDict, Unpack

from warmrun.sdk.references import Reference
from warmrun_api.errors import Forbidden, InvalidRequest, NotFound
from warmrun_api.exchange import requests
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.session import Session
from warmrun_api.resources import FUNCTION, RUN


class CallOptions(TypedDict, total=False):
    invocation_id: str | None
    timeout: float | None
    priority: int | None
    traceparent: str | None


def call(
    session: Session, namespace: str, name: str, event: Any, **options: Unpack[CallOptions]
) -> Generator[Document, None, None]:
    """The reply of the Function with this name, or else of the Run."""
    reference = Reference.parse(name)
    refusal: Forbidden | NotFound = reference.not_found(namespace)
    if FUNCTION in reference.kinds:
        request = requests.invoke_function(namespace, reference.name, event, **options)
        with closing(session.stream(request)) as reply:
            try:
                first = next(reply)
            except Forbidden as error:
                # The caller may still have the right to a Run of this name.
                refusal = error
            except NotFound:
                pass
            else:
                yield first
                yield from reply
                return
    elif RUN not in reference.kinds:
        raise InvalidRequest(f"{name} cannot be called. Name a Function or a Run.")
    if RUN not in reference.kinds:
        raise refusal
    try:
        run = session.fetch(requests.get_run(namespace, reference.name))
    except (Forbidden, NotFound) as error:
        only_a_run = FUNCTION not in reference.kinds and isinstance(error, Forbidden)
        raise (error if only_a_run else refusal) from None
    if "function" not in run["spec"]["mode"]:
        raise InvalidRequest(f"run/{reference.name} is a task, which takes no calls")
    runtime, uid = run["spec"]["runtime"], run["metadata"]["uid"]
    yield from session.stream(requests.invoke_run(namespace, runtime, uid, event, **options))
