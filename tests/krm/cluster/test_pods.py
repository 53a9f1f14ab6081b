"""Functions in real Pods, from a real registry. Every image holds one file, a static busybox."""

import subprocess
from collections import Counter

import pytest

from tests.cluster.harness.cluster import until
from tests.cluster.harness.release import HOME, SMALL
from tests.krm.cluster.installation import FUNCTIONS, UNREACHABLE
from tests.krm.cluster.registry import HOST
from tests.krm.lists import KRT, config_map, load, padded_list, resource_list
from warmrun.store.kinds import POD, SERVICE
from warmrun_api.resources import FUNCTION_CONFIG

# Echoes its input, and logs the name of its Pod.
SCRIPT = """
list=$(cat)
case $list in
  *hold*) touch /dev/shm/call-$$; until [ -e /dev/shm/go ]; do sleep 0.1; done ;;
  *fail*) echo '{kind: ResourceList, results: [{message: not today}]}'; echo boom >&2; exit 3 ;;
  *garble*) echo 'Done.'; exit ;;
esac
echo "$list"
echo -n "$(hostname)$GREETING" >&2
"""
PLAIN, HOLD, FAIL, GARBLE = (
    resource_list([], config_map(do=word)) for word in ("echo", "hold", "fail", "garble")
)


@pytest.fixture
def push(evaluator):
    def push(repository, tag="v1"):
        return evaluator.registry.push(repository, tag, "busybox", ["/busybox", "sh", "-c", SCRIPT])

    return push


@pytest.fixture(scope="module")
def shared(evaluator):
    return evaluator.registry.push(
        "public/shared", "v1", "busybox", ["/busybox", "sh", "-c", SCRIPT]
    )


def pod_that_answers(evaluator, image, **fields):
    return evaluator.porch.evaluate(image, PLAIN, **fields).log.decode()


def in_pod(evaluator, pod, command):
    return evaluator.cluster.execute(pod, "function", "/busybox", "sh", "-c", command)


def hold(evaluator, image, pod, count):
    """Starts calls, and returns once they all run at once in that Pod."""
    calls = [evaluator.porch.start(image, HOLD) for _ in range(count)]
    until(lambda: in_pod(evaluator, pod, "ls /dev/shm").count("call") == count)
    return calls


def test_a_burst_of_first_calls_starts_one_pod_which_is_then_reused(evaluator, shared):
    evaluator.configure(
        "shared", podExecutor={"maxParallelExecutions": 3, "preferredMaxQueueLength": 8}
    )
    calls = [evaluator.porch.start("shared:v1", PLAIN) for _ in range(8)]
    assert {call.result().resource_list.decode() for call in calls} == {PLAIN}
    [pod] = evaluator.pods(shared)
    name = pod["metadata"]["name"]
    assert pod_that_answers(evaluator, shared) == name
    assert "@sha256:" in pod["spec"]["containers"][0]["image"]
    assert evaluator.cluster.get(SERVICE, FUNCTIONS, name)["spec"]["type"] == "ClusterIP"


def test_a_failing_function_gives_its_results_and_log_and_keeps_its_pod(evaluator, shared):
    before = pod_that_answers(evaluator, shared)
    code, message = evaluator.porch.refusal(shared, FAIL)
    assert code == "INTERNAL"
    assert all(part in message for part in ("code 3", "not today", "boom"))
    code, message = evaluator.porch.refusal(shared, GARBLE)
    assert (code, "not ResourceList" in message) == ("INTERNAL", True)
    assert pod_that_answers(evaluator, shared) == before


def test_a_deadline_stops_the_function_in_its_pod(evaluator, shared):
    pod_that_answers(evaluator, shared)
    [pod] = evaluator.pods(shared)
    assert evaluator.porch.refusal(shared, HOLD, timeout=3)[0] == "DEADLINE_EXCEEDED"
    pid = in_pod(evaluator, pod, "ls /dev/shm; rm /dev/shm/call-*").strip().removeprefix("call-")
    assert pid.isdigit()
    until(lambda: pid not in in_pod(evaluator, pod, "ls /proc").split())


def test_a_killed_pod_fails_its_call_and_is_replaced_from_the_cache(evaluator, shared):
    before = pod_that_answers(evaluator, shared)
    lookups = evaluator.registry.lookups("public/shared")
    [pod] = evaluator.pods(shared)
    [call] = hold(evaluator, shared, pod, 1)
    kill = "for p in /proc/[0-9]*; do [ $(cat $p/comm) != ld.so ] || kill -9 ${p#/proc/}; done"
    in_pod(evaluator, pod, f"(sleep 0.2; {kill}) >/dev/null 2>&1 &")
    assert call.exception().code().name == "UNAVAILABLE"
    assert pod_that_answers(evaluator, shared) != before
    assert evaluator.registry.lookups("public/shared") == lookups > 0
    until(lambda: not evaluator.cluster.get(POD, FUNCTIONS, before))


def test_warm_up_scale_out_least_load_and_turns(evaluator, push):
    image = push("public/busy")
    greeting = {"container": {"env": [{"name": "GREETING", "value": "!"}]}}
    executor = {"tags": ["v1"], "maxParallelExecutions": 2, "templateOverrides": greeting}
    evaluator.configure("busy", podExecutor=executor)
    [first] = until(lambda: evaluator.pods(image))
    name = pod_that_answers(evaluator, image)
    assert name == first["metadata"]["name"] + "!"

    held = hold(evaluator, image, first, 2)
    assert len(evaluator.pods(image)) == 1
    other = until(lambda: {pod_that_answers(evaluator, image)} - {name}).pop()
    assert {pod_that_answers(evaluator, image) for _ in range(3)} == {other}
    in_pod(evaluator, first, "touch /dev/shm/go")
    assert {call.result().log.decode() for call in held} == {name}
    assert Counter(pod_that_answers(evaluator, image) for _ in range(4)) == {name: 2, other: 2}
    assert len(evaluator.pods(image)) == 2


def test_an_idle_pod_expires_with_its_service(evaluator, push):
    push("public/brief", "v1.2.0")
    push("public/brief", "v2.0.0")
    evaluator.configure("brief", podExecutor={"timeToLive": "1s"})
    name = pod_that_answers(evaluator, "brief", Tag="^1")
    assert name.startswith("fn-brief-v1-2-0-")
    until(lambda: not evaluator.cluster.get(POD, FUNCTIONS, name))
    until(lambda: not evaluator.cluster.get(SERVICE, FUNCTIONS, name))


def test_what_cannot_be_pulled_is_reported_and_a_pull_secret_opens_it(evaluator):
    image = evaluator.registry.push("private/cat", "v1", "cat", ["/cat"])
    for name, cause in [(image, "wants a login"), ("absent:v1", "no such image")]:
        code, message = evaluator.porch.refusal(name, PLAIN)
        assert (code, "cannot pull" in message, cause in message) == ("UNKNOWN", True, True)
    evaluator.add_login()
    large = padded_list(5 << 20)
    assert evaluator.porch.evaluate(image, large).resource_list.decode() == large


def test_a_pull_that_fails_on_the_node_is_reported_too(evaluator, push):
    image = push("public/mirrored").replace(HOST, UNREACHABLE)
    code, message = evaluator.porch.refusal(image, PLAIN)
    assert (code, "cannot pull" in message, "connection refused" in message) == (
        "UNKNOWN",
        True,
        True,
    )
    until(lambda: not evaluator.pods(image))


def test_an_image_outside_the_allowed_prefixes_is_refused(evaluator):
    assert evaluator.porch.refusal("localhost:2/fn:v1", PLAIN)[0] == "PERMISSION_DENIED"


def test_a_second_config_is_told_why_it_is_ignored_and_none_gets_a_finalizer(evaluator):
    mapped = {"tags": ["v7"], "id": "set-namespace"}
    assert evaluator.configure("move", goExecutor=mapped) == {"functionRunnerObservedGeneration": 1}
    assert "already" in evaluator.configure("move", "move-again", podExecutor={})["error"]
    reply = evaluator.porch.evaluate("move:v7", resource_list([], config_map(namespace="a")))
    assert load(reply.resource_list)["results"]
    assert "finalizers" not in str(evaluator.cluster.list(FUNCTION_CONFIG, FUNCTIONS))


def test_a_new_evaluator_adopts_the_pods(evaluator, shared):
    before = pod_that_answers(evaluator, shared)
    [old] = evaluator.wait()
    evaluator.cluster.kubectl("delete", "pod", "-n", HOME, old["metadata"]["name"])
    evaluator.wait()
    assert pod_that_answers(evaluator, shared) == before


def test_krt_eval_goes_through_the_gateway(evaluator, shared):
    one = {"replicas": 1, "resources": SMALL}
    no_runtimes = {name: {"enabled": False} for name in ("python", "bash")}
    evaluator.release.values |= {"controller": one, "gateway": one, "runtimes": no_runtimes}
    evaluator.release.install()
    evaluator.wait("gateway")

    def krt_eval(text):
        command = [KRT, "eval", shared, "--context", evaluator.cluster.context, "-n", FUNCTIONS]
        return subprocess.run(command, input=text, capture_output=True, text=True)

    large = padded_list(5 << 20)
    done = krt_eval(large)
    assert "succeeded (evaluator: pod)" in done.stderr
    assert done.stdout == large
    failed = krt_eval(FAIL)
    assert (failed.returncode, load(failed.stdout)["results"]) == (3, [{"message": "not today"}])


def test_uninstalling_takes_the_pods_and_a_foreign_crd_is_left_alone(evaluator, shared):
    cluster, crd = evaluator.cluster, f"crd/{FUNCTION_CONFIG.plural}.{FUNCTION_CONFIG.group}"
    pod_that_answers(evaluator, shared)
    evaluator.release.uninstall()
    until(lambda: not cluster.list(POD, FUNCTIONS))

    cluster.kubectl("annotate", crd, "meta.helm.sh/release-name-")
    version = cluster.kubectl("get", crd, "-o", "jsonpath={.metadata.resourceVersion}")
    evaluator.release.values["controller"] = {"enabled": False}
    evaluator.release.install()
    assert cluster.kubectl("get", crd, "-o", "jsonpath={.metadata.resourceVersion}") == version
    assert "status" not in cluster.kubectl("get", "role", "-n", FUNCTIONS, "-o", "yaml")
