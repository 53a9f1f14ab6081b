import psutil
import pytest

from tests.support.objects import task_run
from tests.support.runs import NS, ended, is_gone, reason, started
from tests.support.waiting import eventually

RETRIES = {"maxAttempts": 3, "backoff": "1ms"}


def test_a_task_succeeds_with_its_outputs(server, name):
    script = 'echo "greeting = $1 $WHO" > "$KRUNTIME_OUTPUTS"'
    spec = {"mode": {"task": {"args": ["hello"]}}, "env": [{"name": "WHO", "value": "Ada"}]}
    run = started(server, task_run(name, script, **spec))
    assert (run.status.phase, run.status.exit_code) == ("Succeeded", 0)
    assert run.status.outputs == {"greeting": "hello Ada"}
    assert (reason(run, "Completed"), reason(run, "Running")) == ("RunCompleted", "Completed")


def test_a_task_with_no_source_runs_its_arguments(server, name):
    run = started(server, task_run(name, source=None, mode={"task": {"args": ["exit 4"]}}))
    assert (run.status.phase, reason(run), run.status.exit_code) == ("Failed", "RuntimeError", 4)


def test_a_retry_starts_without_the_outputs_of_the_last(server, name):
    script = """
        [ -e tried ] && exit 0
        touch tried; echo stale=yes > "$KRUNTIME_OUTPUTS"; exit 1
    """
    run = started(server, task_run(name, script, retryPolicy=RETRIES))
    assert (run.status.phase, run.status.attempt, run.status.outputs) == ("Succeeded", 2, {})


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('echo nonsense > "$KRUNTIME_OUTPUTS"', "OutputsInvalid"),
        ('echo a=b > other; ln -s other "$KRUNTIME_OUTPUTS"', "OutputsInvalid"),
        ('mkfifo "$KRUNTIME_OUTPUTS"', "OutputsInvalid"),
        ('for n in {1..100}; do echo "k$n=v"; done > "$KRUNTIME_OUTPUTS"', "OutputsTooLarge"),
    ],
)
def test_bad_outputs_fail_a_task_for_good(server, name, script, expected):
    run = started(server, task_run(name, script, retryPolicy=RETRIES))
    assert (run.status.phase, reason(run), run.status.attempt) == ("Failed", expected, 1)


def test_a_task_runs_out_of_time(server, name):
    run = started(server, task_run(name, "sleep 300", timeout="200ms"))
    assert (run.status.phase, reason(run)) == ("Timeout", "Timeout")
    assert "200ms" in run.status.message


@pytest.mark.parametrize("how", ["cancel", "delete"])
def test_a_task_is_stopped(server, name, tmp_path, how):
    pid = tmp_path / "pid"
    server.api.create_run(NS, task_run(name, f"echo $$ > {pid}.new; mv {pid}.new {pid}; sleep 300"))
    eventually(pid.exists)
    if how == "cancel":
        server.api.patch_run(NS, name, {"spec": {"cancelRequested": True}})
        assert ended(server, name).status.phase == "Cancelled"
    else:
        server.api.delete_run(NS, name)
        eventually(lambda: is_gone(server, name))
    assert not psutil.pid_exists(int(pid.read_text()))
