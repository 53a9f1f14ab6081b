"""Finds the server that `krt` and the SDK talk to."""

import os
from collections.abc import Callable
from dataclasses import replace
from os import PathLike

from warmrun.common.home import Connection, krt_home
from warmrun.sdk.connect import pod
from warmrun.sdk.connect.destination import DEFAULT_NAMESPACE, Destination
from warmrun_api.errors import InvalidRequest, Unreachable
from warmrun_api.exchange.server import Server


def discover(
    *,
    url: str | None = None,
    token: str | Callable[[], str] | None = None,
    ca_file: str | PathLike[str] | None = None,
    context: str | None = None,
    namespace: str | None = None,
) -> Destination:
    """Tries the arguments, the `KRT_*` variables, the local server, and the Pod's own cluster."""
    namespace = namespace or os.environ.get("KRT_NAMESPACE")
    if not url and not context:
        url, context = os.environ.get("KRT_URL"), os.environ.get("KRT_CONTEXT")
    if url and context:
        raise InvalidRequest(f"both the URL {url} and the context {context} are named. Drop one.")
    if context:
        try:
            from warmrun.sdk.connect import cluster  # aiohttp is slow to import.
        except ModuleNotFoundError as error:
            raise InvalidRequest(
                f"a kubeconfig context needs {error.name}, which is not installed. "
                "Run `pip install aiohttp kubernetes-asyncio`, or name the server by its URL."
            ) from error
        return cluster.connect(context, namespace)
    if url:
        token = token or os.environ.get("KRT_TOKEN", "")
        server = Server(url, token, ca_file or os.environ.get("KRT_CA_FILE") or None)
        return Destination(server, namespace or DEFAULT_NAMESPACE, url)
    found = _nearby(namespace)
    return replace(found, server=replace(found.server, token=token)) if token else found


def _nearby(namespace: str | None) -> Destination:
    home = krt_home()
    try:
        local = Connection.load(home)
    except FileNotFoundError:
        if pod.is_inside() and not os.environ.get("KRT_HOME"):
            return pod.connect(namespace)
        raise Unreachable(
            f"no local server is running in {home}. Start one with `krt dev`, "
            "or name another with --context or KRT_URL."
        ) from None
    except (OSError, ValueError) as error:
        raise Unreachable(str(error)) from error
    server = Server(local.url, local.token, local.ca_file)
    return Destination(server, namespace or DEFAULT_NAMESPACE, local.url, local=True)
