"""Calls by name. `krt invoke` comes through here, so nothing heavy is imported."""

from collections.abc import Generator
from contextlib import closing
from typing import Any, TypedDict, Unpack

from warmrun.sdk.references import Reference
from warmrun_api.errors import Forbidden, InvalidRequest, NotFound
from warmrun_api.exchange import requests
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.session import Session
from warmrun_api.resources import FUNCTION, RUNTIME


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
    if RUNTIME in reference.kinds:
        raise InvalidRequest(f"{name} cannot be called. Name a Function or a Run.")
    refusal: Forbidden | NotFound = reference.not_found(namespace)
    for kind in reference.kinds:
        try:
            if kind is FUNCTION:
                request = requests.invoke_function(namespace, reference.name, event, **options)
            else:
                runtime, uid = _address_of_run(session, namespace, reference.name)
                request = requests.invoke_run(namespace, runtime, uid, event, **options)
            reply = session.stream(request)
            first = next(reply)
        except Forbidden as error:
            # One who may call only Functions is better told that there is no such Function.
            if kind is reference.kinds[0]:
                refusal = error
        except NotFound:
            continue
        else:
            with closing(reply):
                yield first
                yield from reply
            return
    raise refusal


def _address_of_run(session: Session, namespace: str, name: str) -> tuple[str, str]:
    run = session.fetch(requests.get_run(namespace, name))
    if "function" not in run["spec"]["mode"]:
        raise InvalidRequest(f"run/{name} is a task, which takes no calls")
    return run["spec"]["runtime"], run["metadata"]["uid"]
