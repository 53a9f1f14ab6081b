"""Finds the gateway from inside a Pod, with the Pod's own ServiceAccount."""

import json
import os
import time
from collections.abc import Mapping
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPException, HTTPSConnection
from pathlib import Path

from warmrun.formats.retry_after import seconds_to_wait
from warmrun.sdk.connect.destination import Destination
from warmrun_api import limits, names
from warmrun_api.errors import Unreachable
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.request import segment
from warmrun_api.exchange.server import Server

ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


def is_inside() -> bool:
    return "KUBERNETES_SERVICE_HOST" in os.environ and (ACCOUNT / "token").exists()


def connect(namespace: str | None) -> Destination:
    namespace = namespace or (ACCOUNT / "namespace").read_text().strip()
    # Read for each request, because the kubelet replaces the file.
    token = (ACCOUNT / "token").read_text
    try:
        config_map = _read(
            Server(_api_url(), token, ACCOUNT / "ca.crt"), config_map_path(namespace)
        )
    except (OSError, HTTPException, ValueError) as error:
        raise no_gateway(namespace, str(error)) from error
    url, ca_bundle = gateway_in(config_map["data"])
    return Destination(Server(url, token, ca_bundle=ca_bundle), namespace, url)


def config_map_path(namespace: str) -> str:
    return f"/api/v1/namespaces/{segment(namespace)}/configmaps/{names.CONNECTION_CONFIG_MAP}"


def gateway_in(data: Mapping[str, str]) -> tuple[str, str | None]:
    """The URL and the CA bundle that the chart publishes in each namespace."""
    return data[names.CONNECTION_URL_KEY], data.get(names.CONNECTION_CA_KEY) or None


def no_gateway(namespace: str, cause: str) -> Unreachable:
    return Unreachable(
        f"cannot read the ConfigMap {names.CONNECTION_CONFIG_MAP} in the namespace {namespace}. "
        "The chart's values must list that namespace, and you need the caller or deployer role "
        f"there. ({cause})"
    )


def _read(api: Server, path: str) -> Document:
    """Waits while the API server is busy, for as long as a request may take."""
    deadline = time.monotonic() + limits.KUBERNETES_REQUEST_SECONDS
    connection = HTTPSConnection(
        api.address().netloc, timeout=limits.CLIENT_CONNECT_SECONDS, context=api.tls()
    )
    while True:
        with closing(connection):
            connection.request("GET", path, headers=api.credentials())
            response = connection.getresponse()
            body = response.read()
        if response.status == HTTPStatus.OK:
            document: Document = json.loads(body)
            return document
        wait = seconds_to_wait(response.getheader("Retry-After"))
        if response.status != HTTPStatus.TOO_MANY_REQUESTS or time.monotonic() + wait > deadline:
            raise HTTPException(f"HTTP {response.status}: {body[:300].decode(errors='replace')}")
        time.sleep(wait)


def _api_url() -> str:
    host = os.environ["KUBERNETES_SERVICE_HOST"]
    port = os.environ.get("KUBERNETES_SERVICE_PORT", "443")
    return f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}"
