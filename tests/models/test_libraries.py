"""What docs/guides/serve-a-model.md says of each library under `--preload`."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest

from warmrun_api.errors import ExecutionTimeout

PROGRAM = Path(__file__).with_name("programs") / "libraries.py"
HOOK = {"AFTER_FORK": "1"}


@pytest.fixture(scope="module")
def echo_address():
    methods = {"Echo": grpc.unary_unary_rpc_method_handler(lambda request, _: request)}
    handlers = [grpc.method_handlers_generic_handler("test.Echo", methods)]
    echo = grpc.server(ThreadPoolExecutor(2), handlers)
    port = echo.add_insecure_port("127.0.0.1:0")
    echo.start()
    yield f"127.0.0.1:{port}"
    echo.stop(None)


@pytest.fixture
def deploy(server, name, echo_address):
    def deploy(case, env):
        env = {"CASE": case, "ADDRESS": echo_address} | env
        pool = {"minWorkers": 2, "maxWorkers": 2}
        server.client.deploy(name, PROGRAM, preload=True, shared_cache=True, env=env, pool=pool)

    yield deploy
    server.client.delete(name)


@pytest.mark.parametrize(
    ("case", "env", "has_threads"),
    [
        ("matrices", {}, None),
        ("forest", {}, None),
        ("boosting", {"OMP_NUM_THREADS": "1"}, False),
        ("boosting", {"OMP_NUM_THREADS": "2"} | HOOK, True),
        ("onnx", {"THREADS": "2"}, False),
        ("onnx", {"THREADS": "2"} | HOOK, True),
        ("channel", {}, True),
        ("channel", {"GRPC_ENABLE_FORK_SUPPORT": "0"} | HOOK, True),
    ],
    ids=str,
)
def test_it_works_in_each_forked_worker(server, name, deploy, case, env, has_threads):
    deploy(case, env)
    replies = [server.client.invoke(name) for _ in range(4)]
    assert all(reply["agrees"] for reply in replies)
    assert len({reply["pid"] for reply in replies}) == 2
    assert has_threads in (None, replies[0]["threads"] > 1)


def test_openmp_that_ran_at_import_hangs_and_the_error_says_what_to_do(server, name, deploy):
    deploy("boosting", {"OMP_NUM_THREADS": "2"})
    with pytest.raises(ExecutionTimeout, match=r"did not survive the fork.*after_fork"):
        server.client.invoke(name, timeout=1)
