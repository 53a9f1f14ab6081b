"""The engine runs in workers here too: Go's runtime must stay out of a process that forks."""

import asyncio
import hashlib
import re
import sys

import psutil
import pytest
import pytest_asyncio

from tests.krm.lists import config_map, load, resource, resource_list, script
from tests.support.waiting import async_eventually
from warmrun.apps.evaluator_chain import chain_of
from warmrun.evaluator.builtins.worker import run
from warmrun.evaluator.interface import Request
from warmrun_api.errors import FunctionFailed, NotFound
from warmrun_api.settings import EvaluatorSettings

pytestmark = pytest.mark.asyncio(loop_scope="module")

LOADS = """
load("encoding/json.star", "json"); load('encoding/yaml.star', 'yaml')
load(
    "encoding/base64.star",  # with "another" name
    b64 = "base64",
)
load("re.star", "re")
load("math.star", "math")
load("hash.star", "hash")
load("krmfn.star", "krmfn")
item = ctx.resource_list["items"][0]
"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def evaluate():
    async with chain_of(EvaluatorSettings()) as chain:

        def evaluate(config):
            items = [resource("Deployment", "web", "apps/v1")]
            text = config if isinstance(config, str) else resource_list(items, config)
            return chain.evaluate(Request("starlark:v0.5", text.encode()))

        yield evaluate


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ('json.encode({"b": [1.5, None], "a": "é"})', '{"a":"é","b":[1.5,null]}'),
        ("json.decode('{\"a\": [1, 2.0]}')", {"a": [1, 2.0]}),
        ('json.decode("{", default = 1)', 1),
        ('json.indent("[1]", indent = "  ")', "[\n  1\n]"),
        ('yaml.loads("a: [on, 010]")', {"a": [True, 8]}),
        ('yaml.dumps({"b": ["y"], "a": 1})', 'a: 1\nb:\n- "y"\n'),
        ('b64.encode("a?>>>")', "YT8+Pj4="),
        ('b64.decode("YT8-Pj4", encoding = "url_raw")', "a?>>>"),
        ('hash.sha256("a")', hashlib.sha256(b"a").hexdigest()),
        ('re.search("b+", "ébb")', [2, 4]),
        ('re.match("(a)(x)?", "a a")', [["a", "a", ""], ["a", "a", ""]]),
        ('re.findall("[[:digit:]]+", "1 a 22")', ["1", "22"]),
        ('re.split(", *", "a, b,c,")', ["a", "b", "c", ""]),
        ('re.split(",", "a,b,c", 2)', ["a", "b,c"]),
        (r're.sub("(?P<k>\\w)=(\\w)", "$2=${k}$$", "a=b")', "b=a$"),
        ('re.sub("x*", "-", "axb")', "-a-b-"),
        ("[math.ceil(1.2), math.round(-2.5), math.pow(2, 3), int(math.pi)]", [2, -3.0, 8.0, 3]),
        ('krmfn.match_gvk(item, "apps/v1", "Deployment")', True),
        ('[krmfn.match_name(item, "db"), krmfn.match_namespace(item, "")]', [False, True]),
        ('"json.encode re.split".split(" ")', ["json.encode", "re.split"]),
        ('(lambda c: c.resource_list["functionConfig"]["params"])(ctx)', {"size": 2}),
        ("sorted(set([2, 1, 2]))", [1, 2]),
        ("ctx.environment", {}),
    ],
)
async def test_libraries_and_dialect(evaluate, expression, value):
    evaluation = await evaluate(script(f'{LOADS}item["value"] = {expression}', size=2))
    assert evaluation.log == b""
    assert repr(load(evaluation.resource_list)["items"][0]["value"]) == repr(value)


async def test_a_config_map_may_hold_a_script_that_loops_recurses_and_prints(evaluate):
    source = """
load("http.star", "http")  # never used
def count(n):
    return 0 if n == 0 else 1 + count(n - 1)
n = 0
while n < 2:
    n += 1
    print("round", count(n), ctx.resource_list["functionConfig"]["data"]["word"])
ctx.resource_list["items"] = []
"""
    evaluation = await evaluate(config_map(source=source, word="hi"))
    assert evaluation.log == b"round 1 hi\nround 2 hi\n"
    assert load(evaluation.resource_list)["items"] == []


async def test_what_a_script_leaves_alone_keeps_its_text(evaluate):
    text = """\
kind: ResourceList
items:
- kind: Job  # goes
- kind: ConfigMap  # stays
  data: {mode: 0755, on: yes, y: "Y", version: 1.10, big: 123456789012345678901234567890}
  size: 1  # grows
functionConfig:
  apiVersion: fn.kpt.dev/v1alpha1
  kind: StarlarkRun
  source: |
    items = ctx.resource_list["items"]
    items.pop(0)
    items[0]["size"] += 1
"""
    expected = text.replace("- kind: Job  # goes\n", "").replace("size: 1", "size: 2")
    assert (await evaluate(text)).resource_list.decode() == expected


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('print("before")\n\nfail("not allowed")', "before\nTraceback.*line 3.*not allowed"),
        ("x = (", "line 1: got end of file"),
        ('\nopen("file")', "line 2: undefined: open"),
        ("import os", "line 1"),
        ('load("re.star", "re")\nre.sub("(", "", "")', "line 2.*re.sub.*not a regular expression"),
        ('load("re.star", "regexp")', "re.star has no regexp"),
        ('ctx.resource_list["items"] = [].append(1)', "must be a list of dicts"),
        ('ctx.resource_list["items"] = [1]', "must be a list of dicts"),
        ('ctx.resource_list["items"][0]["a"] = set([1])', "set has no YAML form"),
        ('ctx.resource_list["items"][0]["a"] = len', "convert"),
        ('item = ctx.resource_list["items"][0]\nitem["self"] = item', "holds itself"),
        ("", "source must hold the script"),
    ],
)
async def test_a_failure_gives_a_result_and_the_log(evaluate, source, cause):
    evaluation = await evaluate(script(source))
    assert evaluation.exit_code == 1
    assert re.search(cause, evaluation.log.decode(), re.DOTALL)
    assert load(evaluation.resource_list)["results"][0]["severity"] == "error"


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ('load("time.star", "time")\ntime.now()', "no library time.star"),
        ("print(ctx.open_api)", "no ctx.open_api"),
        (LOADS + 're.compile("a")', "no re.compile"),
        (LOADS + 'b64.decode("/w==")', "not UTF-8"),
        (LOADS + 'hash.md5("a\\x00b")', "NUL"),
        (LOADS + 'item["a"] = b64.decode("AA==")', "NUL"),
    ],
)
async def test_a_script_that_needs_more_is_left_to_the_real_image(evaluate, source, reason):
    with pytest.raises(NotFound, match=reason):
        await evaluate(script(source))


async def test_without_the_engine_every_script_is_left_to_the_real_image(monkeypatch):
    monkeypatch.setitem(sys.modules, "starlark_go", None)
    with pytest.raises(NotFound, match="not installed"):
        run("starlark", resource_list([], script("pass")))


async def test_cancelling_kills_an_endless_script():
    def request(source):
        return Request("starlark", resource_list([], script(source)).encode())

    others = set(psutil.Process().children(recursive=True))
    async with chain_of(EvaluatorSettings(builtin_workers=1)) as chain:
        await chain.evaluate(request("pass"))
        ours = set(psutil.Process().children(recursive=True)) - others
        [worker] = [process for process in ours if process.parent() in ours]
        idle = worker.cpu_times().user
        call = asyncio.create_task(chain.evaluate(request("while True: pass")))
        await async_eventually(lambda: worker.cpu_times().user > idle + 0.05)
        call.cancel()
        await async_eventually(lambda: not worker.is_running())
        assert (await chain.evaluate(request("pass"))).exit_code == 0


async def test_a_crash_of_the_engine_costs_only_its_worker(evaluate):
    with pytest.raises(FunctionFailed, match="needs more than"):
        await evaluate(script("[0] * 1000000000"))
    assert (await evaluate(script("pass"))).exit_code == 0
