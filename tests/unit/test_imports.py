"""Each program imports only what it needs. A library costs every Pod memory and start time."""

import subprocess
import sys

import pytest

from warmrun.apps.__main__ import PROGRAMS
from warmrun.cli.application import COMMANDS

SERVERS = set(PROGRAMS)
ON_THE_API_SERVER = {"controller", "gateway", "dispatcher", "runtimed"}
# Who may import each heavy package as it starts. Others import it on first use, or never.
USERS = {
    "aiohttp": ON_THE_API_SERVER,
    "alembic": set(),
    "cryptography": {"controller"},
    "fsspec": set(),
    "grpc": SERVERS,
    "httpx": set(),
    "jsonschema": {"gateway", "evaluator"},
    "kopf": {"controller"},
    "kubernetes_asyncio": set(),
    "mcp": set(),
    "opentelemetry": set(),
    "poetry": set(),
    "psycopg": set(),
    "pydantic": SERVERS,
    "rich": set(),
    "sqlalchemy": set(),
    "starlark_go": set(),
    "typer": set(),
    "uvicorn": SERVERS,
    "warmrun.control": {"controller"},
    "warmrun.durable": {"gateway", "dispatcher"},
    "warmrun.evaluator": {"gateway", "evaluator"},
    "warmrun.executor": {"server"},
    "warmrun.gateway": {"gateway"},
    "warmrun.pool": {"server", "evaluator"},
    "warmrun.runtimed": {"runtimed"},
    "warmrun.sdk": set(),
}
# What `krt` needs to read its arguments, to check objects, and to talk to a server.
KRT_USES = {"httpx", "jsonschema", "pydantic", "rich", "typer", "warmrun.sdk"}


def imported_by(code):
    script = f"import sys; {code}; print(*(n for n, module in sys.modules.items() if module))"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_server_starts_without_the_packages_of_others(program):
    imported = imported_by(f"from warmrun.apps.__main__ import load; load({program!r})")
    assert PROGRAMS[program] in imported
    assert [name for name in imported & USERS.keys() if program not in USERS[name]] == []


def test_krt_starts_without_the_packages_of_servers():
    commands = sorted({f"warmrun.cli.commands.{module}" for module, _ in COMMANDS.values()})
    imported = imported_by(f"import {', '.join(commands)}")
    assert imported >= {*commands}
    assert imported & USERS.keys() <= KRT_USES
