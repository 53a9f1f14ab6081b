import pytest

from tests.support.objects import function_run, task_run
from tests.support.runs import NS, call, reason, started

SECRET = "hunter2-hunter2"
SHOWS_KEY = "import os\ndef handler(event): return os.environ.get('KEY')"


def reading(kind, name, key="key", **more):
    return [{"name": "KEY", "valueFrom": {f"{kind}KeyRef": {"name": name, "key": key, **more}}}]


def store(server, kind, name, runtime):
    put = server.api.put_secret if kind == "secret" else server.api.put_config_map
    put(NS, name, {"runtimes": [runtime], "values": {"key": SECRET}})


@pytest.mark.parametrize("kind", ["secret", "configMap"])
def test_a_run_reads_what_is_labelled_for_its_runtime(server, name, kind):
    store(server, kind, name, "python")
    run = started(server, function_run(name, SHOWS_KEY, env=reading(kind, name)))
    assert call(server, run) == SECRET


@pytest.mark.parametrize(
    ("runtime", "key", "complaint"),
    [("bash", "key", "runtime.kruntimes.io/python=allowed"), ("python", "other", "no key other")],
)
def test_any_other_reference_fails_unless_optional(server, name, runtime, key, complaint):
    store(server, "secret", name, runtime)
    run = started(server, function_run(name, SHOWS_KEY, env=reading("secret", name, key)))
    assert (reason(run), complaint in run.status.message) == ("PrepareSource", True)
    optional = function_run(f"{name}-2", SHOWS_KEY, env=reading("secret", name, key, optional=True))
    assert call(server, started(server, optional)) is None


def test_a_secret_reaches_no_status_and_no_log_of_ours(server, name):
    store(server, "secret", name, "python")
    code = "import os\nint(os.environ['KEY'])"
    failed = started(server, function_run(name, code, env=reading("secret", name)))
    assert "invalid literal for int() with base 10: '***'" in failed.status.message

    store(server, "secret", name, "bash")
    script = 'echo "leak=$KEY" > "$KRUNTIME_OUTPUTS"'
    task = started(server, task_run(f"{name}-2", script, env=reading("secret", name)))
    assert task.status.outputs == {"leak": "***"}
    assert SECRET not in str(failed.document()) + server.log.read_text()
