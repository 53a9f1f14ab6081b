"""Who may do what: the question, in Kubernetes' terms, and the interface that answers it."""

from functools import lru_cache
from typing import NamedTuple, Protocol

from warmrun.contracts.identity import Identity
from warmrun_api.resources import FUNCTION, RUN


class Access(NamedTuple):
    verb: str
    resource: str
    namespace: str
    name: str = ""
    subresource: str = ""
    # Kubernetes ignores the UID. It keeps a cached decision from outliving the object.
    uid: str = ""


def to_get_run(namespace: str, name: str, uid: str) -> Access:
    return Access("get", RUN.plural, namespace, name, uid=uid)


def to_list_runs(namespace: str) -> Access:
    return Access("list", RUN.plural, namespace)


@lru_cache(maxsize=1024)  # Every call asks twice.
def to_invoke_function(namespace: str, name: str) -> Access:
    return Access("create", FUNCTION.plural, namespace, name, "invoke")


def to_read_all_calls(namespace: str, name: str) -> Access:
    return Access("get", FUNCTION.plural, namespace, name, "calls")


def to_cancel_all_calls(namespace: str, name: str) -> Access:
    return Access("update", FUNCTION.plural, namespace, name, "calls")


class Authorizer(Protocol):
    async def authorize(self, token: str, access: Access) -> None:
        """Raises `Unauthenticated`, `Forbidden` or `AuthorizationUnavailable` unless allowed."""

    async def identify(self, token: str) -> Identity:
        """Who holds the token. Raises `Unauthenticated` or `AuthorizationUnavailable`."""
