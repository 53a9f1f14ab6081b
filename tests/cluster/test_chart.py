"""The chart as it renders. Nothing here is installed."""

import json
import re

import pytest
import yaml

from tests.cluster.harness.cluster import run
from tests.cluster.harness.release import CHART, EXAMPLES
from warmrun_api import metrics, names
from warmrun_api.settings import ControllerSettings


def render(*values):
    options = [f"--set={value}" for value in values]
    return run("helm", "template", "warmrun", CHART, "--namespace", "home", *options)


def objects(*values):
    documents = filter(None, yaml.load_all(render(*values), yaml.CSafeLoader))
    return {(d["kind"], d["metadata"]["name"]): d for d in documents}


def pod_specs(rendered):
    """Those of the Deployments, and of the Runtimes that the controller is told to make."""
    documents = filter(None, yaml.load_all(rendered, yaml.CSafeLoader))
    pods = [d["spec"]["template"]["spec"] for d in documents if d["kind"] == "Deployment"]
    variables = {v["name"]: v.get("value") for pod in pods for v in pod["containers"][0]["env"]}
    runtimes = json.loads(ControllerSettings.from_env(variables).runtimes)
    return pods + [runtime["template"]["spec"] for runtime in runtimes.values()]


def serving_secret(found):
    volumes = found["Deployment", names.GATEWAY_SERVICE]["spec"]["template"]["spec"]["volumes"]
    return next(volume["secret"]["secretName"] for volume in volumes if volume["name"] == "serving")


def test_it_renders_the_same_bytes_twice():
    assert render() == render()


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (["gateway.replica=3"], "replica"),
        (["namespaces={Team_A}"], "namespaces"),
        (["runtimes.python.hostCapabilities={shell}"], "hostCapabilities"),
        (["tls.certManager.enabled=true"], "issuerRef.name"),
        (
            ["tls.certManager.enabled=true,tls.certManager.issuerRef.name=a,tls.existingSecret=b"],
            "not both",
        ),
    ],
)
def test_a_wrong_value_is_named(values, cause):
    with pytest.raises(AssertionError, match=rf"(?s)Error.*{cause}"):
        render(*values)


def test_cert_manager_is_asked_for_the_secret_that_the_gateway_mounts():
    found = objects("tls.certManager.enabled=true", "tls.certManager.issuerRef.name=ours")
    wanted = found["Certificate", names.GATEWAY_SERVICE]["spec"]
    assert wanted["secretName"] == serving_secret(found)
    assert f"{names.GATEWAY_SERVICE}.home.svc" in wanted["dnsNames"]
    assert wanted["issuerRef"] == {"name": "ours"}


@pytest.mark.parametrize("tag", ["1.2.3", "20300101"])
def test_a_tag_may_be_a_build_number(tag):
    assert f'image: "warmrun:{tag}"' in render(f"image.tag={tag}")


def test_porch_keeps_its_crd_where_the_chart_cannot_look_it_up():
    """As under Argo CD, which renders with the APIs that the cluster serves."""
    command = ["helm", "template", CHART, "--set=evaluator.enabled=true"]
    crd = "name: functionconfigs.config.porch.kpt.dev"
    # On a second sync, the FunctionConfig API is our own.
    assert crd in run(*command, "--api-versions=config.porch.kpt.dev/v1alpha1")
    assert crd not in run(*command, "--api-versions=porch.kpt.dev/v1alpha1")


@pytest.mark.parametrize(("value", "fixed"), [("false", "false"), ("null", "true")])
def test_the_user_is_fixed_unless_the_values_say_otherwise(value, fixed):
    rendered = render("evaluator.enabled=true", f"fixedUser={value}")
    assert re.findall(r'_FIXED_USER\s+value: "(.*)"', rendered) == [fixed, fixed]
    assert "runAsUser" not in rendered


def test_every_pod_takes_an_affinity_tolerations_and_a_priority_class(tmp_path):
    term = {"matchExpressions": [{"key": "pool", "operator": "In", "values": ["warm"]}]}
    required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}
    placement = {
        "affinity": {"nodeAffinity": required},
        "tolerations": [{"key": "warm", "operator": "Exists"}],
        "priorityClassName": "serving",
    }
    values = dict.fromkeys(["controller", "gateway", "dispatcher"], placement) | {
        "evaluator": placement | {"enabled": True},
        "runtimes": {"python": placement, "bash": placement},
        "calls": {"database": {"secret": "calls"}},
    }
    (tmp_path / "values.yaml").write_text(json.dumps(values))
    pods = pod_specs(run("helm", "template", CHART, "--values", tmp_path / "values.yaml"))
    assert len(pods) == 6
    assert [pod for pod in pods if not placement.items() <= pod.items()] == []


def test_the_example_of_small_requests_sets_those_of_both_runtimes():
    pods = pod_specs(run("helm", "template", CHART, "--values", EXAMPLES / "small-requests.yaml"))
    servers = [c for pod in pods for c in pod["containers"] if c["name"] == "runtime"]
    assert [server["resources"]["requests"]["memory"] for server in servers] == ["128Mi"] * 2


def test_the_gateway_can_be_left_out():
    found = objects("gateway.enabled=false")
    assert [name for kind, name in found if kind == "Deployment"] == [names.CONTROLLER_NAME]
    assert not [name for _, name in found if "gateway" in name]


def test_the_gateway_admits_only_named_namespaces():
    found = objects("namespaces={a}", "gateway.allowedNamespaces={b}")
    _, https = found["NetworkPolicy", names.GATEWAY_SERVICE]["spec"]["ingress"]
    assert https["from"][0]["namespaceSelector"]["matchExpressions"][0]["values"] == [
        "home",
        "a",
        "b",
    ]


def test_no_cluster_wide_right_reaches_a_secret():
    roles = [found for (kind, _), found in objects().items() if kind == "ClusterRole"]
    reached = {
        resource for role in roles for rule in role["rules"] for resource in rule["resources"]
    }
    assert "runs" in reached
    assert not reached & {"*", "secrets", "configmaps", "tokenreviews"}


def test_the_dashboard_reaches_grafana_whole():
    made = objects("monitoring.dashboard=true")["ConfigMap", "warmrun-dashboard"]
    assert made["metadata"]["labels"]["grafana_dashboard"] == "1"
    assert made["data"] == {"warmrun.json": (CHART / "monitoring/dashboard.json").read_text()}


def test_alerts_use_metrics_that_exist():
    found = objects(
        "monitoring.alerts=true", "monitoring.podMonitor=true", "monitoring.labels.team=a"
    )
    assert found["PodMonitor", "warmrun"]["metadata"]["labels"]["team"] == "a"
    alerts = found["PrometheusRule", "warmrun"]["spec"]["groups"][0]["rules"]
    used = {name for alert in alerts for name in re.findall(r"warmrun_\w+", alert["expr"])}
    known = {m.name for m in vars(metrics).values() if isinstance(m, metrics.Metric)}
    assert used
    assert {name.removesuffix("_total") for name in used} <= {
        n.removesuffix("_total") for n in known
    }
