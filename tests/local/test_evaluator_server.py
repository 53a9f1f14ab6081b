"""A Porch client calls the evaluator, which calls a separate service for executables."""

import psutil
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from tests.krm.lists import config_map, install_executable, load, padded_list, resource_list
from tests.krm.server import evaluator_server
from tests.support.waiting import eventually
from warmrun_api import limits

LIST = resource_list([], config_map(namespace="prod"))
FAILING = """
echo 'kind: ResourceList
results: [{message: too many réplicas, resourceRef: {kind: Job, name: a}}]'
yes é | head -n 20000 >&2
echo the last word >&2
exit 3
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("functions")
    install_executable(folder, "echo", "cat; echo done >&2")
    install_executable(folder, "failing", FAILING)
    install_executable(folder, "slow", f"echo $$ > {folder}/pid; exec sleep 300")
    return folder


@pytest.fixture(scope="module")
def runner(folder):
    with evaluator_server("--functions", folder, "--executables-only") as runner:
        yield runner


@pytest.fixture(scope="module")
def porch(folder, runner):
    with evaluator_server("--functions", folder, "--runner-address", runner.address) as porch:
        yield porch


def test_health_answers_for_any_name(porch):
    health = health_pb2_grpc.HealthStub(porch.channel)
    request = health_pb2.HealthCheckRequest(service="anything")
    watch = health.Watch(request)
    assert (
        health.Check(request).status == next(watch).status == health_pb2.HealthCheckResponse.SERVING
    )
    watch.cancel()


def test_the_chain_goes_from_built_ins_to_executables_to_not_found(porch):
    assert load(porch.evaluate("set-namespace:v0.4", LIST).resource_list)["results"]
    reply = porch.evaluate("echo:v9", LIST, Tag="<2")
    assert (reply.resource_list.decode(), reply.log) == (LIST, b"done\n")
    assert porch.refusal("echo:v9", LIST)[0] == "NOT_FOUND"


def test_the_separate_service_runs_only_a_named_exec_path(runner, folder):
    assert runner.evaluate("echo:v1", LIST, exec_path=str(folder / "echo")).log == b"done\n"
    assert runner.refusal("echo:v1", LIST)[0] == "NOT_FOUND"
    assert runner.refusal("set-namespace:v0.4", LIST)[0] == "NOT_FOUND"
    assert runner.refusal("echo:v1", LIST, exec_path="/bin/cat")[0] == "NOT_FOUND"


def test_a_failure_carries_its_results_and_the_end_of_its_log(porch):
    code, message = porch.refusal("failing:v1", LIST)
    assert code == "INTERNAL"
    assert message.startswith("failing:v1 exited with code 3\nerror: Job/a: too many réplicas\n")
    assert message.endswith("the last word\n")


def test_cancelling_stops_the_function_two_hops_away(porch, folder):
    call = porch.start("slow:v1", LIST)
    pid = int(eventually(lambda: (folder / "pid").exists() and (folder / "pid").read_text()))
    call.cancel()
    eventually(lambda: not psutil.pid_exists(pid))
    assert porch.refusal("slow:v1", LIST, timeout=0.2)[0] == "DEADLINE_EXCEEDED"


def test_five_mebibytes_pass_both_hops_and_too_much_is_told_its_size(porch):
    large, too_large = padded_list(5 << 20), padded_list(limits.RESOURCE_LIST_BYTES)
    assert porch.evaluate("echo:v1", large).resource_list.decode() == large
    code, message = porch.refusal("echo:v1", too_large)
    assert code == "RESOURCE_EXHAUSTED"
    assert f"{len(too_large)} bytes, and the limit is {limits.RESOURCE_LIST_BYTES}" in message


def test_configs_apply_without_a_restart(porch, folder):
    install_executable(folder, "late", "cat")
    eventually(lambda: not porch.start("late:v1", LIST).exception())
    (folder / "late.yaml").unlink()
    eventually(lambda: porch.start("late:v1", LIST).exception())
