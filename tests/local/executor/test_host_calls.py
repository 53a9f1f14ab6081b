from pathlib import Path
from urllib.parse import unquote

import fsspec
import pytest

from warmrun.contracts.identity import Identity
from warmrun_api import limits
from warmrun_api.errors import HandlerError
from warmrun_api.models import HostCapability

PLAIN = """
    import pathlib
    from concurrent.futures import ThreadPoolExecutor
    hosts = []
    def handler(event, context):
        hosts.append(context.host)
        return eval(event, globals() | {"host": context.host})
"""
ASYNC = PLAIN.replace("def handler", "async def handler").replace(
    "return eval", "return await eval"
)
EVERYTHING = {"capabilities": tuple(HostCapability)}


@pytest.mark.parametrize(("source", "concurrency"), [(PLAIN, 1), (PLAIN, 2), (ASYNC, 2)])
async def test_a_host_answers_only_during_the_invocation(serve, source, concurrency):
    server = await serve(host=EVERYTHING)
    pool = {"max_workers": 1, "max_concurrent_requests_per_worker": concurrency}
    function = await server.deploy(source, pool)
    answer = await function("host.user_info()", caller=Identity("ada", "7", ("staff",)))
    assert answer == {"username": "ada", "uid": "7", "groups": ["staff"]}
    with pytest.raises(HandlerError, match="the invocation has ended"):
        await function("hosts[0].user_info()", caller=Identity("eve"))


async def test_many_threads_may_ask_at_once(serve):
    function = await (await serve(host=EVERYTHING)).deploy(PLAIN)
    code = "list(ThreadPoolExecutor(8).map(lambda _: host.user_info()['username'], range(200)))"
    assert await function(code, caller=Identity("ada")) == ["ada"] * 200


async def test_a_request_beyond_the_limit_is_refused_at_once(serve, monkeypatch):
    monkeypatch.setattr("warmrun.pool.host_calls.NESTED_CALLS_IN_FLIGHT", 0)
    function = await (await serve(host=EVERYTHING)).deploy(PLAIN)
    with pytest.raises(HandlerError, match=r"awaits 0 answers .*nestedCallsInFlight"):
        await function("host.user_info()", caller=Identity("ada"))


async def test_only_allowed_capabilities_answer(serve):
    function = await (await serve(host={"capabilities": ("userInfo",)})).deploy(PLAIN)
    with pytest.raises(HandlerError, match=r"HostError: .* do not include accessToken"):
        await function("host.access_token('crm')")


async def test_an_upload_lands_in_the_folder_whatever_its_name(serve, tmp_path):
    function = await (await serve(host=EVERYTHING)).deploy({"app.py": PLAIN, "data": b"\0\1"})
    url = await function("host.upload_file('../../my report.bin', pathlib.Path('data'))")
    file = Path(unquote(url.removeprefix("file://")))
    assert (file.parent.parent, file.name) == (tmp_path / "data" / "uploads", "my report.bin")
    assert file.read_bytes() == b"\0\1"
    assert await function(f"host.upload_file('most', bytes({limits.UPLOAD_BYTES}))")
    with pytest.raises(HandlerError, match=f"limit of {limits.UPLOAD_BYTES} bytes"):
        await function(f"host.upload_file('big', bytes({limits.UPLOAD_BYTES + 1}))")


async def test_uploads_go_to_any_fsspec_location(serve):
    place = {"upload_location": "memory://bucket", "upload_base_url": "https://files.example/"}
    function = await (await serve(host=EVERYTHING | place)).deploy(PLAIN)
    key = (await function("host.upload_file('a.txt', 'é')")).removeprefix("https://files.example/")
    assert fsspec.filesystem("memory").cat(f"/bucket/{key}") == "é".encode()


async def test_a_credential_is_read_by_name_and_afresh(serve, tmp_path):
    (tmp_path / "keys").mkdir()
    (tmp_path / "outside").write_text("no")
    server = await serve(host=EVERYTHING | {"credentials_dir": str(tmp_path / "keys")})
    function = await server.deploy(PLAIN)
    for value in ("first", "rotated"):
        (tmp_path / "keys" / "crm").write_text(f"{value}\n")
        assert await function("host.access_token('crm')") == value
    for name in ("other", "../outside"):
        with pytest.raises(HandlerError, match="holds no credential"):
            await function(f"host.access_token('{name}')")
