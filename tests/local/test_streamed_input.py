"""An input that flows to its handler while it is read, through `krt dev`."""

import asyncio
import gzip
import hashlib
import io
import itertools
import json
import queue
import ssl
import urllib.request
from contextlib import closing

import pytest

from tests.support.waiting import PATIENCE, eventually
from warmrun import AsyncClient
from warmrun_api import limits
from warmrun_api.errors import InputInterrupted, InvalidRequest, NotFound

SOURCE = """
import gzip, hashlib, time

def plain(stream):
    try:
        mode = next(stream)
        if mode == "list":
            return list(stream)
    except ConnectionAbortedError:
        print("broke off")
        raise
    if mode == "first":
        return next(stream)
    return stall() if mode == "stall" else (item for item in stream)

def stall():
    yield "stalled"
    time.sleep(0.5)

async def coroutine(stream):
    yield "before reading"
    async for item in stream:
        yield item

def unzip(stream):
    return hashlib.file_digest(gzip.GzipFile(fileobj=stream), "sha256").hexdigest()

async def size(stream):
    start = await stream.read(3)
    return [start.decode(), sum([len(chunk) async for chunk in stream])]
"""


@pytest.fixture(scope="module")
def deployed(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("streamed")
    (folder / "app.py").write_text(SOURCE)
    (folder / "count.sh").write_text("handler() { wc -c; }\n")
    handlers = ("plain", "coroutine", "unzip", "size")
    for handler in handlers:
        server.client.deploy(f"streamed-{handler}", folder / "app.py", handler=f"app.{handler}")
    server.client.deploy("streamed-bash", folder / "count.sh")
    yield server.client
    for handler in (*handlers, "bash"):
        server.client.delete(f"streamed-{handler}")


def test_an_iterator_arrives_as_its_items(deployed):
    items = [None, "", {"a": "é\n"}, *range(20_000), "x" * 500_000]
    assert deployed.invoke("streamed-plain", iter(["list", *items])) == items
    assert deployed.invoke("streamed-plain", iter(["list"])) == []


def test_each_reply_can_decide_the_next_input(deployed):
    inputs = queue.Queue()
    inputs.put("echo")
    inputs.put(1)
    echoed = []
    for item in deployed.stream("streamed-plain", iter(inputs.get, "stop")):
        echoed.append(item)
        inputs.put(2 * item if item < 8 else "stop")
    assert echoed == [1, 2, 4, 8]


async def test_an_async_handler_and_client_take_turns(server, deployed):
    inputs = asyncio.Queue()

    async def source():
        while item := await inputs.get():
            yield item

    echoed = []
    async with AsyncClient(server.url, token=server.token, ca_file=server.ca_file) as client:
        async for item in client.stream("streamed-coroutine", source()):
            echoed.append(item)
            inputs.put_nowait(len(echoed) % 3)
    assert echoed == ["before reading", 1, 2]


def test_a_file_far_over_the_ordinary_limit_reads_as_a_file(deployed):
    data = bytes(range(256)) * (20 * limits.REQUEST_BODY_BYTES // 256)
    packed = io.BytesIO(gzip.compress(data, 0))
    assert deployed.invoke("streamed-unzip", packed) == hashlib.sha256(data).hexdigest()
    chunks = iter([b"a", b"", b"bcd", data])
    assert deployed.invoke("streamed-size", chunks, stream_input="bytes") == ["abc", len(data) + 1]
    assert deployed.invoke("streamed-bash", io.BytesIO(data)) == len(data)


def test_the_sender_waits_for_a_handler_that_does_not_read(deployed):
    made = itertools.count()
    endless = itertools.chain(["stall"], ("x" * 100_000 for _ in made))
    assert deployed.invoke("streamed-plain", endless) == ["stalled"]
    # Most of this is the kernel's socket buffers.
    assert next(made) < 300


def test_a_refusal_leaves_the_input_unread(deployed):
    items = iter(["first", 7])
    with pytest.raises(NotFound):
        deployed.invoke("streamed-absent", items)
    assert deployed.invoke("streamed-plain", items) == 7


def test_a_source_that_fails_never_passes_for_a_whole_input(server, deployed):
    def failing():
        yield from ("list", 1)
        raise NotFound("from another call")

    with pytest.raises(InputInterrupted, match="NotFound: from another call"):
        deployed.invoke("streamed-plain", failing(), invocation_id="failing")
    eventually(lambda: "broke off" in [line.message for line in deployed.logs("streamed-plain")])


@pytest.mark.parametrize(
    ("source", "options", "error", "complaint"),
    [
        (["a list"], {"stream_input": "items"}, InvalidRequest, "an iterator or a binary file"),
        (iter([]), {"stream_input": "lines"}, InvalidRequest, "streamInput"),
        (iter([]), {"tool": "refund"}, InvalidRequest, "not a stream"),
        (iter([b"raw"]), {}, InputInterrupted, 'Pass stream_input="bytes"'),
        (
            io.BytesIO(b'"list"\n\n{oops\n'),
            {"stream_input": "items"},
            InputInterrupted,
            "line 3 of the input is not JSON",
        ),
        (
            io.BytesIO(b'"list"\n' + b"1" * 2 * limits.REQUEST_BODY_BYTES),
            {"stream_input": "items"},
            InputInterrupted,
            "line 2 of the input is over the limit",
        ),
    ],
)
def test_a_bad_input_is_named(deployed, source, options, error, complaint):
    with pytest.raises(error, match=complaint):
        deployed.invoke("streamed-plain", source, **options)


def test_krt_streams_lines_as_people_save_them(server, deployed):
    lines = '\ufeff"echo"\r\n1\r\n\r\n{"a": 2}'.encode()
    done = server.krt("invoke", "streamed-plain", "--stream-input=items", input=lines, text=False)
    assert list(map(json.loads, done.stdout.splitlines())) == [1, {"a": 2}]


def test_a_plain_http_client_needs_only_the_parameter(server, deployed):
    url = f"{server.url}/v1/namespaces/default/functions/streamed-size:invoke?streamInput=bytes"
    headers = {"Authorization": f"Bearer {server.token}"}
    request = urllib.request.Request(url, b"x" * 3_000_003, headers)
    tls = ssl.create_default_context(cafile=server.ca_file)
    with closing(urllib.request.urlopen(request, context=tls, timeout=PATIENCE)) as reply:
        assert json.load(reply)["output"] == ["xxx", 3_000_000]
