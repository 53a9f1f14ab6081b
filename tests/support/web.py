"""Helpers for the tests of web apps."""

import hmac
import socket
import ssl
from pathlib import Path

import httpx

from tests.support.waiting import PATIENCE

APPS = Path(__file__).with_name("web_apps.py")
WEBHOOK = Path(__file__).parents[2] / "docs" / "examples" / "webhook.py"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def signed(body, secret):
    return {"X-Hub-Signature-256": "sha256=" + hmac.digest(secret.encode(), body, "sha256").hex()}


def anonymous(url):
    return httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False)


def with_token(server, url):
    return httpx.Client(
        base_url=url,
        verify=ssl.create_default_context(cafile=server.ca_file),
        headers={"Authorization": f"Bearer {server.token}"},
        timeout=PATIENCE,
        trust_env=False,
    )
