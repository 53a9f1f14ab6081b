"""Plain ASGI and WSGI apps, through both listeners. tests/web has the frameworks."""

import hashlib
import http.client
import json
import os

import httpx
import pytest

from tests.support.waiting import PATIENCE, eventually
from tests.support.web import APPS, WEBHOOK, anonymous, signed, with_token
from warmrun.common.home import Connection
from warmrun.sdk.errors import DeployFailed
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest
from warmrun_api.names import ERROR_HEADER

ONE_WORKER = {"maxWorkers": 1}


@pytest.fixture(scope="module", params=["asgi", "wsgi"])
def app(request, server):
    kind = request.param
    yield server.client.deploy(
        f"web-{kind}", APPS, handler=kind, interface=kind, public=True, pool=ONE_WORKER
    )
    server.client.delete(f"web-{kind}", wait=False)


@pytest.fixture(scope="module")
def public(app):
    with anonymous(app.status.public_url) as client:
        yield client


@pytest.fixture(scope="module")
def private(app, server):
    with with_token(server, app.status.web_url) as client:
        yield client


@pytest.fixture(params=["public", "private"])
def either(request, public, private):
    return public if request.param == "public" else private


@pytest.mark.parametrize("size", [0, 300, limits.WEB_BUFFERED_BYTES + 1, 3 * 2**20])
def test_a_request_arrives_as_it_was_sent(either, size):
    body, headers = os.urandom(size), [("X-Twice", "1"), ("X-Twice", b"\xe9")]
    path, query = "a%2Fb//%C3%A9%0A:invoke", "q=%2F+&q=&tool=%"
    seen = either.request("PROPFIND", f"{path}?{query}", content=body, headers=headers).json()
    assert f"{seen['root']}/" == either.base_url.path
    assert (seen["method"], seen["path"]) == ("PROPFIND", "/a/b//é\n:invoke")
    assert (seen["raw"], seen["query"]) == (f"{seen['root']}/{path}", query)
    assert seen["headers"]["x-twice"] == ["1", "é"]
    assert seen["sha256"] == hashlib.sha256(body).hexdigest()


def test_a_chunked_body_arrives_and_a_large_reply_returns(either):
    seen = either.post("", content=iter([b"ab", b"c"])).json()
    assert seen["sha256"] == hashlib.sha256(b"abc").hexdigest()
    assert either.get("download?3").content == bytes(range(256)) * 4096 * 3


def test_only_the_public_listener_passes_authorization_on_and_believes_a_proxy(public, private):
    proxy = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.9, 192.0.2.1"}
    seen = private.get("", headers=proxy).json()
    assert ("authorization" in seen["headers"], seen["origin"]) == (False, ["https", "127.0.0.1"])
    seen = public.get("", headers=proxy | {"Authorization": "Basic YTpi"}).json()
    assert seen["headers"]["authorization"] == ["Basic YTpi"]
    assert seen["origin"] == ["https", "192.0.2.1"]
    assert public.get("").json()["origin"] == ["http", "127.0.0.1"]


def test_a_reply_goes_back_as_the_app_gave_it(either):
    moved = either.get("cookies")
    either.cookies.clear()
    assert (moved.status_code, moved.headers["location"]) == (302, "/there")
    assert [value for name, value in moved.headers.raw if name == b"set-cookie"] == [
        b"a=1",
        b"b=\xe9",
    ]
    head = either.head("sized")
    assert (head.headers["content-length"], head.content) == ("5", b"")
    assert [either.get(path).status_code for path in ("empty", "unchanged")] == [204, 304]
    assert either.get("sized").text == "hello"


def test_only_our_own_failures_carry_the_header(either):
    mine = either.get("own-failure")
    assert (mine.status_code, mine.text, mine.headers.get(ERROR_HEADER)) == (503, "mine", None)
    codes = [either.get(path).headers[ERROR_HEADER] for path in ("raise", "too-short", "split")]
    assert codes == ["HandlerError", "InvalidOutput", "InvalidOutput"]
    with pytest.raises(httpx.RemoteProtocolError):
        either.get("break")


def test_an_exception_is_logged_and_kept_from_the_public(server, app, public, private):
    assert "a secret" in private.get("raise").json()["traceback"]
    reply = public.get("raise")
    assert "secret" not in reply.text
    invocation = reply.json()["invocationId"]
    lines = server.api.read_function_logs("default", app.metadata.name, invocation_id=invocation)
    assert "KeyError: 'a secret'" in [line.message for line in lines]


def test_events_come_as_they_are_made_and_a_hang_up_ends_them(either, tmp_path):
    worker = either.get("").json()["pid"]
    with either.stream("GET", f"events?{tmp_path}/closed") as events:
        assert next(events.iter_lines()) == "data: tick"
    eventually((tmp_path / "closed").exists)
    assert either.get("").json()["pid"] == worker


def test_a_reply_does_not_wait_for_a_background_task(public, tmp_path):
    assert public.get(f"background?{tmp_path}").status_code == 200
    (tmp_path / "go").touch()
    eventually((tmp_path / "done").exists)


def as_written(url, method, path, headers=()):
    """httpx would tidy the path, and check the length."""
    connection = http.client.HTTPConnection(url.host, url.port, timeout=PATIENCE)
    try:
        connection.request(method, path, headers=dict(headers))
        reply = connection.getresponse()
        return reply.status, json.loads(reply.read())
    finally:
        connection.close()


def test_all_below_an_apps_root_is_its_own(public):
    url, root = public.base_url, public.base_url.path.rstrip("/")
    assert as_written(url, "POST", root)[1]["path"] == "/"
    assert as_written(url, "GET", f"{root}/../../healthz")[1]["path"] == "/../../healthz"
    assert as_written(url, "GET", f"{root}x/")[0] == 404


def test_a_body_over_the_limit_is_refused_unread(public):
    length = {"Content-Length": str(limits.STREAMED_INPUT_BYTES + 1)}
    status, problem = as_written(public.base_url, "PUT", public.base_url.path, length)
    assert (status, problem["executed"]) == (413, "no")
    assert str(limits.STREAMED_INPUT_BYTES) in problem["detail"]


def test_a_signed_webhook_verifies_and_nothing_else_is_public(server, name):
    printed = server.krt("deploy", name, WEBHOOK, "--public", "--env=WEBHOOK_SECRET=s").stdout
    base = Connection.load(server.home).public_url
    assert printed == f"function/{name} is ready at {base}/default/{name}/\n"
    body, hook = '{ "action" : "öffnen" }\r\n'.encode(), f"/default/{name}/"
    with anonymous(base) as client:
        assert client.post(hook, content=body, headers=signed(body, "s")).status_code == 202
        assert client.post(hook, content=body + b" ", headers=signed(body, "s")).status_code == 401
        eventually(lambda: "received öffnen" in [line.message for line in server.client.logs(name)])

        before = server.client.get(name).status
        server.api.patch_function("default", name, {"spec": {"public": False}})
        eventually(lambda: client.post(hook).status_code == 404)
        after = server.client.wait(name).status
        assert (after.public_url, after.runs) == (None, before.runs)

        api = f"/v1/namespaces/default/functions/{name}"
        paths = ["/", "/healthz", "/openapi.json", api, f"{api}/web/", "/default/absent/"]
        token = {"Authorization": f"Bearer {server.token}"}
        replies = {client.get(path, headers=token).text for path in paths}
        assert replies == {client.post(hook).text}
    with pytest.raises(InvalidRequest, match="this is a web app"):
        server.client.invoke(name)
    server.client.delete(name, wait=False)


def test_public_reaches_the_runs_of_an_earlier_revision(server, name):
    [old] = server.client.deploy(name, APPS, handler="wsgi", interface="wsgi").status.runs
    with pytest.raises(DeployFailed, match=r"is no ASGI app.*--interface wsgi"):
        server.client.deploy(name, APPS, handler="wsgi", interface="asgi")
    for public in (True, False):
        server.api.patch_function("default", name, {"spec": {"public": public}})
        eventually(
            lambda public=public: server.api.get_run("default", old.name).spec.public == public
        )
    server.client.delete(name, wait=False)
