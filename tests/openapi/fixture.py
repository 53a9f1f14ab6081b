"""The one Function that the generated requests really call, and a plain view of the server."""

import os
import ssl
from functools import cache

import httpx

NAMESPACE = os.environ.get("KRT_NAMESPACE")
FUNCTION = "contract-fixture"
# The type of input on which the handler raises.
FAILING = list
HANDLER = """
    print("a line for the logs")

    def handler(event):
        if isinstance(event, list):
            raise ValueError("a declared error, which is no fault of the gateway's")
        if hasattr(event, "__aiter__"):
            return "a streamed input"
        return (item for item in [event, 1]) if isinstance(event, dict) else event
"""


@cache
def _http():
    return httpx.Client(
        base_url=f"{os.environ['KRT_URL']}/v1/namespaces/{NAMESPACE}",
        headers={"Authorization": f"Bearer {os.environ['KRT_TOKEN']}"},
        verify=ssl.create_default_context(cafile=os.environ.get("KRT_CA_FILE")),
        timeout=60,
    )


def listed(plural):
    return _http().get(plural).raise_for_status().json()["items"]
