"""Each project gives the same answers under warmrun as under its usual server."""

import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.web import anonymous, with_token
from warmrun_api.routes import INVOCATION_ID

PROJECTS = Path(__file__).with_name("projects")
# A folder, the flags that it is deployed with, and its usual server and app.
CASES = {
    "fastapi": ("fastapi_shop", [], "uvicorn", "main:app"),
    "flask": ("flask_shop", [], "gunicorn", "shop:create_app()"),
    "django": ("django_shop", [], "gunicorn", "shop.wsgi"),
    "django-asgi": ("django_shop", ["--interface=asgi"], "uvicorn", "shop.asgi:application"),
}
LARGE = bytes(range(256)) * 20_000
MULTIPART = {"Content-Type": "multipart/form-data; boundary=fixed"}
PREFLIGHT = {"Origin": "https://friend.example", "Access-Control-Request-Method": "PUT"}
REQUESTS = {
    "home": (200, "GET", "", {}),
    "escapes": (200, "GET", "echo/a%2Fb/%C3%A9%20+%25?q=1&q=%26+&e=", {}),
    "headers": (200, "DELETE", "echo/a", {"headers": [("X-Twice", "1"), ("X-Twice", "2")]}),
    "cookies": (200, "GET", "echo/a", {"headers": {"Cookie": 'a=1; b="c d"'}}),
    "bytes": (200, "PUT", "echo/a", {"content": b"\x00\xff\r\n"}),
    "large body": (200, "PUT", "echo/a", {"content": LARGE}),
    "chunked body": (200, "PUT", "echo/a", {"content": [b"a" * 70_000, b"b"]}),
    "json": (201, "POST", "orders", {"json": {"item": "tea", "count": 2}}),
    "wrong fields": (None, "POST", "orders", {"json": {"count": "many"}}),
    "upload": (
        *(200, "POST", "upload"),
        {"files": {"file": ("é.bin", LARGE)}, "data": {"note": "ü"}, "headers": MULTIPART},
    ),
    "redirect with cookies": (None, "GET", "login", {}),
    "added slash": (None, "GET", "folder?a=1", {}),
    "no content": (204, "GET", "nothing", {}),
    "file": (200, "GET", "file", {}),
    "head": (200, "HEAD", "file", {}),
    "range": (None, "GET", "file", {"headers": {"Range": "bytes=7-20"}}),
    "not modified": (None, "GET", "file", {"headers": {"If-None-Match": '"1"'}}),
    "events": (200, "GET", "events", {}),
    "large reply": (200, "GET", "large", {}),
    "preflight": (None, "OPTIONS", "orders", {"headers": PREFLIGHT}),
    "wrong method": (405, "PATCH", "orders", {}),
    "absent": (404, "GET", "absent", {}),
    "own error": (418, "GET", "teapot", {}),
    "exception": (500, "GET", "bug", {}),
}
# These belong to the server, and not to the app.
SERVERS_OWN = {"date", "server", "connection", INVOCATION_ID.wire.lower()}


@contextmanager
def usual_server(folder, program, app, root_path):
    """Gives the URL of the app. It is told the same root path as warmrun gives it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        descriptor, url = listener.fileno(), f"http://127.0.0.1:{listener.getsockname()[1]}"
        # uvicorn expects a proxy to have taken the root path off, and gunicorn does not.
        if program == "uvicorn":
            options = [f"--fd={descriptor}", f"--root-path={root_path}"]
        else:
            options = [f"--bind=fd://{descriptor}", f"--env=SCRIPT_NAME={root_path}"]
            url += root_path
        with subprocess.Popen(
            [sys.executable, "-B", "-m", program, *options, app],
            cwd=folder,
            pass_fds=[descriptor],
        ) as process:
            try:
                yield url
            finally:
                process.terminate()


@pytest.fixture(scope="module", params=CASES)
def clients(request, server):
    folder, flags, program, app = CASES[request.param]
    server.krt("deploy", request.param, PROJECTS / folder, "--public", *flags)
    with (
        usual_server(PROJECTS / folder, program, app, f"/default/{request.param}") as url,
        anonymous(url) as theirs,
        anonymous(server.client.get(request.param).status.public_url) as ours,
    ):
        ours.headers["Host"] = theirs.headers["Host"] = "shop.example"
        theirs.headers["Connection"] = "close"  # uvicorn drops one after an exception.
        yield ours, theirs


def answer(client, method, path, options):
    reply = client.request(method, path, **options)
    client.cookies.clear()
    headers = [each for each in reply.headers.multi_items() if each[0] not in SERVERS_OWN]
    # Flask lists the methods of a set, whose order differs from one process to the next.
    headers = [(n, sorted(v.split(", ")) if n == "allow" else v) for n, v in headers]
    return reply.status_code, sorted(headers, key=lambda each: each[0]), reply.content


@pytest.mark.parametrize("case", REQUESTS)
def test_the_answer_is_that_of_the_usual_server(clients, case):
    status, *request = REQUESTS[case]
    ours, theirs = (answer(client, *request) for client in clients)
    assert ours == theirs
    assert status in (None, ours[0])


def test_the_docs_of_fastapi_find_their_schema(server, name):
    status = server.client.deploy(name, PROJECTS / "fastapi_shop/main.py", public=True).status
    for client in (anonymous(status.public_url), with_token(server, status.web_url)):
        with client:
            [schema_path] = re.findall(r"\burl: '(.*)'", client.get("docs").text)
            schema = client.get(client.base_url.join(schema_path)).json()
            assert "/orders" in schema["paths"]
            assert f"{schema['servers'][0]['url']}/" == client.base_url.path
