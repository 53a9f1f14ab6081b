"""The SDK and both generated clients, against a real server."""

import base64
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.projects import write_files
from warmrun_api import errors, models
from warmrun_api.async_client import AsyncClient
from warmrun_api.client import Client, Server

PLAIN = """
    def handler(event):
        print("called")
        if event == "fail":
            raise KeyError("as asked")
        return b"\\xff\\0" if event == "bytes" else event
"""
STREAMING = """
    def handler(event):
        yield from ["a\\u2028b", None, b"\\xff"]
        if event == "fail":
            raise KeyError("as asked")
"""
ITEMS = ["a\u2028b", None, b"\xff"]


@pytest.fixture(scope="module", autouse=True)
def functions(server, tmp_path_factory):
    folder = write_files(
        tmp_path_factory.mktemp("calls"), {"plain.py": PLAIN, "items.py": STREAMING}
    )
    server.client.deploy("sdk-plain", folder / "plain.py")
    server.client.deploy("sdk-items", folder / "items.py")


@pytest.mark.parametrize("event", [None, 0, "é\ud83d", {"type": "error"}, [2**70]], ids=ascii)
def test_a_value_comes_back_as_it_went(server, event):
    assert server.client.invoke("sdk-plain", event) == event


def test_a_call_gives_its_id_logs_and_bytes(server):
    result = server.client.call("sdk-plain", "bytes", invocation_id="mine")
    assert (result.output, result.invocation_id, result.logs) == (b"\xff\0", "mine", "called\n")


def test_a_handlers_failure_is_typed(server):
    with pytest.raises(errors.HandlerError, match="as asked") as caught:
        server.client.invoke("sdk-plain", "fail")
    assert (caught.value.error_type, caught.value.executed) == ("KeyError", "yes")


def test_either_kind_of_handler_can_be_called_either_way(server):
    assert list(server.client.stream("sdk-items")) == server.client.invoke("sdk-items") == ITEMS
    assert list(server.client.stream("sdk-plain", [1])) == [[1]]


def test_a_stream_that_fails_gives_its_items_first(server):
    items = []
    with pytest.raises(errors.HandlerError):
        for item in server.client.stream("sdk-items", "fail"):
            items.append(item)
    assert items == ITEMS


def test_a_name_means_a_function_or_else_a_run(server):
    run = server.client.get("sdk-plain").status.runs[0].name
    assert server.client.invoke(run, 1) == server.client.invoke(f"run/{run}", 1) == 1
    with pytest.raises(errors.NotFound, match="no Run named 'sdk-plain'"):
        server.client.invoke("run/sdk-plain")
    with pytest.raises(errors.NotFound, match="no Function or Run named 'absent'"):
        server.client.invoke("absent")


def test_threads_share_a_client(server):
    with ThreadPoolExecutor(4) as threads:
        replies = threads.map(lambda number: server.client.invoke("sdk-plain", number), range(40))
        assert list(replies) == list(range(40))


def test_an_endpoints_ca_bundle_is_enough_to_trust_the_server(server):
    bundle = server.client.get("sdk-plain").status.endpoint.ca_bundle
    assert base64.b64decode(bundle).startswith(b"-----BEGIN")
    with Client(Server(server.url, "wrong", ca_bundle=bundle)) as client:
        assert client.check_health().status == "ok"
        with pytest.raises(errors.Unauthenticated):
            client.list_runs("default")


async def test_the_asyncio_client_calls_streams_and_manages_objects(server, name):
    async with AsyncClient(server.client.server) as client:
        assert (await client.invoke_function("default", "sdk-plain", "bytes")).output == b"\xff\0"
        events = [event async for event in client.stream_function("default", "sdk-items")]
        assert [event.output for event in events[:-1]] == ITEMS
        assert events[-1].type == "end"

        spec = models.RunSpec(
            runtime="bash", mode=models.RunMode(task=models.TaskMode(args=["true"]))
        )
        run = models.Run(metadata=models.ObjectMeta(name=name, labels={"test": name}), spec=spec)
        await client.create_run("default", run)
        async for event in client.watch_runs("default", label_selector=f"test={name}"):
            if event.object and event.object.status.phase is models.RunPhase.SUCCEEDED:
                break
        with pytest.raises(errors.AlreadyExists):
            await client.create_run("default", run)
        await client.delete_run("default", name)
