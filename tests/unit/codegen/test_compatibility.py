import subprocess
import sys

import pytest

from codegen import compatibility
from codegen.loader import load
from codegen.tree import PROJECT

ENTRYPOINT = "      entrypoint: {type: Entrypoint,"
NEW_FIELD = "      extra: {type: string, doc: New.%s}\n" + ENTRYPOINT

NARROWER = [
    ("path: /readyz", "path: /ready", "route GET /readyz was removed"),
    ("attempt: {type: int32,", "attempt: {type: number,", "RunStatus.attempt: type"),
    ("      daemonImage:", "      sidecarImage:", "field RuntimeSpec.daemonImage was removed"),
    ("maxLength: $invocationIdBytes", "maxLength: 12", "invocationId: maxLength"),
    ("maximum: 100, assumed: 1", "maximum: 99, assumed: 1", "maximum was 100, and is now 99"),
    (
        "      headers: [invocationId]\n",
        "",
        "header invokeRun.X-Kruntime-Invocation-ID was removed",
    ),
    ("assumed: 1s", "assumed: 2s", "RetryPolicy.backoff: unset"),
    ("maxItems: 256, maxLength: 8192", "maxItems: 256, maxLength: 80", "args: items.maxLength"),
    (ENTRYPOINT, ENTRYPOINT + " minLength: 2,", "minLength was null"),
    (ENTRYPOINT, NEW_FIELD % ", required: true", "requiring TaskMode.extra is a new demand"),
    ("immutable: [runtime,", "immutable: [cancelRequested, runtime,", "cannot be changed is a new"),
    (
        "when: [sourceRevision], then",
        "when: [timeout], then",
        "mode.function must be set with timeout is a new demand",
    ),
    ("MethodNotAllowed", "WrongMethod", "error MethodNotAllowed was removed"),
    ("WatchExpired: {status: 410", "WatchExpired: {status: 409", "WatchExpired: status was 410"),
    (", HTTP: Written only by kruntimes.", "", "enum EndpointProtocol: values"),
    (
        "1 healthy bool, 2 message",
        "1 healthy bool, 3 message",
        "HealthResponse number 2 was removed",
    ),
    (
        "[UNSPECIFIED, PENDING, RUNNING,",
        "[UNSPECIFIED, RUNNING, PENDING,",
        "ExecutionState number 1",
    ),
]
WIDER = [
    ("maximum: 100, assumed: 1", "maximum: 101, assumed: 1"),
    ("maximum: 100, assumed: 1", "assumed: 1"),
    (ENTRYPOINT, NEW_FIELD % ""),
    ("      - oneWay: cancelRequested\n", ""),
    ("affinity: {type: object, refused: true,", "affinity: {type: object,"),
    ("1 healthy bool, 2 message", "1 healthy bool, 2 message, 3 more"),
    ("shortNames: [rn]", "shortNames: [rn, r]"),
]


@pytest.fixture(scope="module")
def contract():
    return compatibility.contract_of(load(PROJECT / "spec/warmrun.yaml"))


def breaks(contract, path):
    return list(compatibility.breaks(contract, compatibility.contract_of(load(path))))


@pytest.mark.parametrize(("old", "new", "complaint"), NARROWER, ids=[n[2] for n in NARROWER])
def test_a_narrower_spec_is_a_break(contract, edited_spec, old, new, complaint):
    assert complaint in "\n".join(breaks(contract, edited_spec(old, new)))


@pytest.mark.parametrize(("old", "new"), WIDER)
def test_a_wider_spec_is_none(contract, edited_spec, old, new):
    assert breaks(contract, edited_spec(old, new)) == []


def test_a_narrower_limit_or_default_breaks_the_release(merged_spec):
    spec = load(
        merged_spec("""
        limits: {outputBytes: {value: 1024}, maskedSecretChars: {value: 9}, envVars: {value: 999}}
        settings:
          Pool: {fields: {maxQueueSize: {default: 5}, maxWorkers: {default: 50}}}
          Evaluator: {fields: {timeout: {default: 1s}, podTtl: {default: 1s, mayChange: freely}}}
        chart: {values: {gateway: {fields: {enabled: {default: false}}}}}
        types: {FunctionSpec: {fields: {pool: {revision: true}}}}
        """)
    )
    found = compatibility.breaks(compatibility.released(PROJECT), compatibility.contract_of(spec))
    assert sorted(line.partition(" was ")[0] for line in found) == [
        "limit maskedSecretChars",
        "limit outputBytes",
        "the default of EVALUATOR_TIMEOUT in Evaluator",
        "the default of POOL_SERVICE_MAX_QUEUE_SIZE in Pool",
        "the default of the chart value gateway.enabled",
        "whether pool makes a revision",
    ]


def test_a_lost_metric_or_label_or_another_port_breaks_the_release(merged_spec):
    spec = load(
        merged_spec("""
        metrics: {invocations: {labels: [namespace, function, added]}}
        components: {gateway: {ports: {https: {number: 8444}}}}
        """)
    )
    del spec.metrics["httpConnections"]
    found = compatibility.breaks(compatibility.released(PROJECT), compatibility.contract_of(spec))
    assert sorted(found) == [
        "label code of the metric invocations was removed",
        "metric httpConnections was removed",
        "port gateway.https was 8443, and is now 8444 (mayChange: never)",
    ]


def test_the_check_fails_on_a_break_and_on_drift(contract, edited_spec, tmp_path):
    edited_spec("path: /readyz", "path: /ready")
    compatibility.record(tmp_path, contract)
    command = [sys.executable, "-m", "codegen", "--root", tmp_path]
    check, release = (
        subprocess.run([*command, flag], cwd=PROJECT, capture_output=True, text=True)
        for flag in ("--check", "--release")
    )
    assert (check.returncode, release.returncode) == (1, 1)
    assert "GET /readyz was removed" in check.stderr and "routes.py is outdated" in check.stderr
    assert compatibility.released(tmp_path) == contract


def test_a_role_keeps_the_rights_that_were_released(merged_spec):
    spec = load(
        merged_spec("""
        chart:
          roles:
            gateway: {rights: [{group: kruntimes.io, resources: [runs, functions],
              verbs: [list, watch]}, {group: discovery.k8s.io, resources: [endpointslices],
              verbs: [list]}]}
            portForward: {rights: [{resources: [services, pods, pods/portforward],
              verbs: [get, list, create]}]}
            editor: {kinds: reconciled}
            evaluator: {rights: [], mayChange: down}
        """)
    )
    found = compatibility.breaks(compatibility.released(PROJECT), compatibility.contract_of(spec))
    lost = dict(
        line.removeprefix("the rights of the role ").split(" have lost: ") for line in found
    )
    assert lost.keys() == {"gateway", "dispatcher", "editor"}  # The second includes the first.
    assert lost["gateway"] == "watch discovery.k8s.io/endpointslices (mayChange: up)"
    assert "delete kruntimes.io/functions" in lost["editor"]


def test_a_rule_that_applies_only_with_a_new_field_is_no_break(contract):
    rule = "rule RunSpec: mode.function must be set with sourceRevision"
    without_rule = {subject: facts for subject, facts in contract.items() if subject != rule}
    assert list(compatibility.breaks(without_rule, contract)) == [
        f"{rule} is a new demand on what was released"
    ]
    del without_rule["field RunSpec.sourceRevision"]
    assert list(compatibility.breaks(without_rule, contract)) == []
