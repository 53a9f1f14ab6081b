import asyncio
import os
from dataclasses import replace

import psutil
import pytest

from tests.krm.lists import (
    config_map,
    install_executable,
    kpt_config,
    parsed_config,
    resource,
    resource_list,
    script,
)
from tests.support.waiting import async_eventually, eventually
from warmrun.evaluator.config_folder import read_configs
from warmrun.evaluator.interface import Request
from warmrun.evaluator.process import run_process
from warmrun_api import errors, limits

LIST = resource_list([], config_map(namespace="prod")).encode()


@pytest.fixture
def install(catalog, tmp_path):
    def install(*arguments):
        install_executable(tmp_path, *arguments)
        catalog.load(read_configs(tmp_path))

    return install


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_built_ins_answer_to_their_names_and_to_mapped_tags(chain, catalog):
    catalog.load([parsed_config("move", goExecutor={"tags": ["v2"], "id": "set-namespace"})])
    for image in [
        "set-namespace",
        "gcr.io/kpt-fn/set-namespace:v0.4.1",
        "ghcr.io/kptdev/krm-functions-catalog/set-namespace:v0.4",
        "any.test/move:v2.1",
        "gcr.io/kpt-fn/starlark:v0.4.3",
    ]:
        assert (await chain.evaluate(Request(image, LIST))).evaluator == "builtin"
    for image in ["set-namespace:v0.2", "any.test/set-namespace:v0.4", "move:v3"]:
        with pytest.raises(errors.NotFound, match="no FunctionConfig maps it to an executable"):
            await chain.evaluate(Request(image, LIST))


@pytest.mark.parametrize(
    ("image", "constraint", "exit_code"),
    [
        ("apply-replacements:v0.1.1", "", 0),
        ("gcr.io/kpt-fn/apply-replacements:v0.1.0", "", 0),
        ("apply-replacements", "<0.1.2", 0),
        ("apply-replacements", "~0.1.1", 1),
        ("apply-replacements:v0.1.5", "", 1),
        ("apply-replacements:v0.1", "", 1),
    ],
)
async def test_the_tag_decides_whether_a_missing_target_fails(chain, image, constraint, exit_code):
    rule = {"source": {"kind": "T"}, "targets": [{"select": {}, "fieldPaths": ["spec.absent"]}]}
    config = kpt_config("ApplyReplacements", replacements=[rule])
    request = Request(image, resource_list([resource("T", "t")], config).encode(), constraint)
    evaluation = await chain.evaluate(request)
    assert evaluation.exit_code == exit_code
    assert b"spec.absent in T/t" in evaluation.log


async def test_only_not_found_falls_through(chain, install):
    install("starlark", "cat", ["v0.5"])
    needs_more = resource_list([], script("print(ctx.open_api)")).encode()
    passed_on = await chain.evaluate(Request("starlark:v0.5.5", needs_more))
    assert (passed_on.evaluator, passed_on.resource_list) == ("exec", needs_more)
    failed = await chain.evaluate(Request("starlark:v0.5.5", LIST))
    assert (failed.evaluator, failed.exit_code) == ("builtin", 1)


async def test_a_tag_that_is_listed_for_an_executable_does_not_go_to_the_built_in(chain, install):
    install("set-namespace", "cat", ["v0.4.2"])
    assert (await chain.evaluate(Request("set-namespace:v0.4.2", LIST))).evaluator == "exec"


async def test_an_executable_gives_its_output_log_and_code_but_sees_no_secret(
    chain, install, monkeypatch
):
    monkeypatch.setenv("SECRET", "hunter2")
    install("fn", 'cat; echo "secret: $SECRET" >&2; exit 3')
    evaluation = await chain.evaluate(Request("fn:v1", LIST))
    assert (evaluation.resource_list, evaluation.log, evaluation.exit_code) == (
        LIST,
        b"secret: \n",
        3,
    )


async def test_nothing_runs_that_no_config_names(chain, install, tmp_path):
    install("fn", "cat")
    (tmp_path / "other").symlink_to(tmp_path / "fn")
    for path in ["fn", str(tmp_path / "fn")]:
        assert (await chain.evaluate(Request("any", LIST, exec_path=path))).resource_list == LIST
    for path in ["other", "/bin/cat", "../fn", "/home/nonroot/functions/set-labels"]:
        with pytest.raises(errors.NotFound, match="no FunctionConfig names the executable"):
            await chain.evaluate(Request("fn:v1", LIST, exec_path=path))


async def test_an_executable_that_cannot_start_fails_but_a_missing_one_passes_the_call_on(
    chain, install, tmp_path
):
    install("fn", "cat")
    (tmp_path / "fn").chmod(0o644)
    with pytest.raises(errors.LaunchFailed, match="fn: Permission denied"):
        await chain.evaluate(Request("fn:v1", LIST))
    (tmp_path / "fn").unlink()
    with pytest.raises(errors.NotFound, match="fn does not exist"):
        await chain.evaluate(Request("fn:v1", LIST))


async def test_an_executable_may_ignore_its_input_flood_its_log_and_leave_a_child(chain, install):
    install("fn", "sleep 300 & echo $!; yes | head -c 1000000 >&2; echo last >&2")
    evaluation = await chain.evaluate(Request("fn:v1", b"#" * 2**20))
    assert evaluation.log.startswith(b"[934469 bytes cut]")
    assert evaluation.log.endswith(b"y\nlast\n")
    await async_eventually(lambda: is_gone(int(evaluation.resource_list)))


async def test_cancelling_stops_an_executable_and_its_children(chain, install, tmp_path):
    pid = tmp_path / "pid"
    install("fn", f"sleep 300 & echo $! > {pid}; wait")
    call = asyncio.create_task(chain.evaluate(Request("fn:v1", LIST)))
    child = int(await async_eventually(lambda: pid.exists() and pid.read_text()))
    call.cancel()
    await async_eventually(lambda: is_gone(child))


async def test_cancelling_while_it_starts_stops_its_children_too(tmp_path):
    pid = tmp_path / "pid"
    command = ["sh", "-c", f"sleep 300 & echo $! > {pid}; wait"]
    call = asyncio.create_task(run_process("exec", command, b"", os.environ))
    before = set(psutil.Process().children())
    while set(psutil.Process().children()) <= before:
        await asyncio.sleep(0)
    # Blocks the loop, so that the start cannot finish.
    child = int(eventually(lambda: pid.exists() and pid.read_text()))
    call.cancel()
    await async_eventually(lambda: is_gone(child))


async def test_each_limit_is_named(chain, install):
    install("slow", "sleep 300")
    install("endless", "yes")
    with pytest.raises(errors.ExecutionTimeout, match="time limit of 50ms"):
        await replace(chain, timeout=0.05).evaluate(Request("slow:v1", LIST))
    most = limits.RESOURCE_LIST_BYTES
    with pytest.raises(errors.InvalidOutput, match=str(most)):
        await chain.evaluate(Request("endless:v1", LIST))
    with pytest.raises(errors.ResourceListTooLarge, match=f"{most + 1} bytes.*limit is {most}"):
        await chain.evaluate(Request("slow:v1", b"#" * (most + 1)))


async def test_images_can_be_restricted_by_prefix(chain, install):
    install("fn", "cat")
    restricted = replace(chain, allowed_prefixes=["a.test/team"])
    assert (await restricted.evaluate(Request("a.test/team/fn:v1", LIST))).exit_code == 0
    with pytest.raises(errors.Forbidden, match=r"a\.test/team"):
        await restricted.evaluate(Request("a.test/other/fn:v1", LIST))
