"""Completes the names of objects in a shell."""

from contextlib import closing, suppress
from dataclasses import replace

import typer

from warmrun.sdk.connect.discovery import discover
from warmrun_api.errors import WarmrunError
from warmrun_api.exchange import requests
from warmrun_api.exchange.session import Session


def object_names(ctx: typer.Context, incomplete: str) -> list[str]:
    """Offers nothing if the server does not answer at once."""
    runs = incomplete.startswith("run/")
    listing, prefix = (requests.list_runs, "run/") if runs else (requests.list_functions, "")
    with suppress(WarmrunError):
        found = discover(context=ctx.params.get("context"), namespace=ctx.params.get("namespace"))
        impatient = replace(found.server, retry_seconds=0, read_seconds=2)
        with closing(found), closing(Session(impatient)) as session:
            items = session.fetch(listing(found.namespace, omit_source=True))["items"]
        return [prefix + item["metadata"]["name"] for item in items]
    return []
