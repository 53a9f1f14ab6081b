"""Finds the gateway from inside a Pod, with the Pod's own ServiceAccount."""

import os
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from warmrun.sdk.connect.destination import Destination
from warmrun_api import names
from warmrun_api.errors import Unreachable, WarmrunError
from warmrun_api.exchange.request import Request, segment
from warmrun_api.exchange.server import Server
from warmrun_api.exchange.session import Session

ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


def is_inside() -> bool:
    return "KUBERNETES_SERVICE_HOST" in os.environ and (ACCOUNT / "token").exists()


def connect(namespace: str | None) -> Destination:
    namespace = namespace or (ACCOUNT / "namespace").read_text().strip()
    # Read for each request, because the kubelet replaces the file.
    token = (ACCOUNT / "token").read_text
    with closing(Session(Server(_api_url(), token, ACCOUNT / "ca.crt"))) as api:
        try:
            config_map = api.fetch(Request.of("GET", config_map_path(namespace)))
        except WarmrunError as error:
            raise no_gateway(namespace, error.detail) from error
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


def _api_url() -> str:
    host = os.environ["KUBERNETES_SERVICE_HOST"]
    port = os.environ.get("KUBERNETES_SERVICE_PORT", "443")
    return f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}"
