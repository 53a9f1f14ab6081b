import asyncio
import json

import pytest

from tests.local.executor.harness import is_gone
from tests.support.waiting import async_eventually
from warmrun.contracts.invoker import BYTES
from warmrun_api import limits
from warmrun_api.errors import ExecutionTimeout, HandlerError, InvalidOutput, InvalidRequest

EVALUATE = 'handler() { local code=${1#\\"}; eval "${code%\\"}"; }'


async def test_the_largest_input_is_on_stdin_and_in_the_first_argument(bash):
    function = await bash.deploy('handler() { echo "[${#1}, $(wc -c)]"; }')
    size = limits.REQUEST_BODY_BYTES
    assert await function("x" * (size - 2)) == [size, size]
    assert await function(body=b"") == [len("null"), len("null")]
    with pytest.raises(InvalidRequest, match="not JSON"):
        await function(body=b"{")


async def test_output_is_json_or_text(bash):
    function = await bash.deploy(f"echo loading\n{EVALUATE}")
    reply = await function.invoke("echo [1.10,; echo 2]; echo noise >&2")
    assert (reply.output, reply.logs) == (b"[1.10,2]", "loading\nnoise\n")
    assert await function("echo plain; echo text") == "plain\ntext"
    assert await function("echo NaN") == "NaN"
    assert await function("true") == ""


async def test_bytes_that_are_not_text_come_back_as_base64(bash):
    reply = await (await bash.deploy(r"handler() { printf '\377'; }")).invoke()
    assert (reply.output, reply.content_type) == (b'"/w=="', BYTES)


async def test_failures_are_named(bash):
    function = await bash.deploy(EVALUATE)
    with pytest.raises(HandlerError, match="exited with code 3") as caught:
        await function("echo why >&2; exit 3")
    assert caught.value.logs == "why\n"
    with pytest.raises(HandlerError, match="SIGKILL"):
        await function("kill -9 $$")
    with pytest.raises(InvalidOutput, match=str(limits.OUTPUT_BYTES)):
        await function("yes")
    with pytest.raises(ExecutionTimeout):
        await function("sleep 300", timeout=0.05)
    assert await function("echo 1") == 1


async def test_a_background_job_holds_up_nothing_and_ends_with_the_worker(bash):
    function = await bash.deploy(EVALUATE)
    pid = await function("sleep 300 & echo $!")
    await function.unregister()
    await async_eventually(lambda: is_gone(pid))


async def test_scripts_saved_on_windows_run(bash):
    function = await bash.deploy(
        {
            "lib/app.sh": b'\xef\xbb\xbf. "${BASH_SOURCE%/*}/util.sh"\r\nrun() { greet; }\r\n',
            "lib/util.sh": b"greet() {\r\n echo hello\r\n}\r\n",
        },
        handler="lib/app.run",
    )
    assert await function() == "hello"


async def test_calls_that_share_a_worker_keep_their_own_logs_and_outputs(bash):
    function = await bash.deploy(
        """
        handler() {
          echo "log $1" >&2; echo "n=$1" >"$KRUNTIME_OUTPUTS"; touch "began-$1"
          until [[ -e began-1 && -e began-2 ]]; do sleep 0.01; done
          echo "$KRUNTIME_INVOCATION_ID"
        }
        """,
        {"max_workers": 1, "max_concurrent_requests_per_worker": 2},
    )
    replies = await asyncio.gather(*(function.invoke(n, invocation_id=f"id-{n}") for n in (1, 2)))
    assert [(json.loads(each.output), each.logs, each.outputs) for each in replies] == [
        ("id-1", "log 1\n", {"n": "1"}),
        ("id-2", "log 2\n", {"n": "2"}),
    ]


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("handler() {", "syntax error"),
        ("first() { :; }; second() { :; }", "no function 'handler'. Its functions: first, second"),
        ("exit 4", "exited with code 4"),
        ({"other.sh": ""}, "no file app.sh. Its .sh files: other.sh"),
    ],
)
async def test_a_script_that_cannot_load_says_why(bash, source, named):
    with pytest.raises(InvalidRequest, match=named):
        await bash.deploy(source)
