"""The chart's alerts and dashboard, as Prometheus reads them. It needs promtool."""

import json
import re
import subprocess
from pathlib import Path

import pytest
import yaml

from warmrun_api import metrics

FOLDER = Path(__file__).parents[2] / "charts" / "warmrun" / "monitoring"
RULES = FOLDER / "alerts.yaml"
ALERTS = {rule["alert"]: rule for rule in yaml.safe_load(RULES.read_text())["groups"][0]["rules"]}
PANELS = json.loads((FOLDER / "dashboard.json").read_text())["panels"]
METRICS = [each for each in vars(metrics).values() if isinstance(each, metrics.Metric)]
CASES = yaml.safe_load(Path(__file__).with_name("alert_cases.yaml").read_text())
MINUTES = 40


def promtool_test(folder, tests, rule_files=()):
    suite = {"rule_files": list(map(str, rule_files)), "evaluation_interval": "1m", "tests": tests}
    (folder / "suite.yaml").write_text(yaml.safe_dump(suite))
    done = subprocess.run(
        ["promtool", "test", "rules", folder / "suite.yaml"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def expecting(count, query, series):
    """A test that the query gives that many results, once the series have run for a while."""
    samples = [{"labels": "{}", "value": count}] if count else []
    return {
        "interval": "1m",
        "input_series": [{"series": s, "values": f"{v}x{MINUTES}"} for s, v in series.items()],
        "promql_expr_test": [
            {"expr": f"count({query})", "eval_time": f"{MINUTES}m", "exp_samples": samples}
        ],
    }


def example_of(metric):
    """One series of a metric, with all the labels that the spec gives it."""
    labels = [f'{label}="x"' for label in metric.labels]
    if metric.kind != "histogram":
        return {f"{metric.name}{{{','.join(labels)}}}": "1+1"}
    bounds = ('le="1"', 'le="+Inf"')
    return {f"{metric.name}_bucket{{{','.join([*labels, le])}}}": "1+1" for le in bounds}


def test_the_rules_are_well_formed():
    subprocess.run(["promtool", "check", "rules", RULES], check=True)


@pytest.mark.parametrize("alert", ALERTS)
def test_an_alert_fires_on_its_failure_and_not_on_health(alert, tmp_path):
    assert alert in CASES, "add the alert to alert_cases.yaml"
    firing = f'ALERTS{{alertname="{alert}", alertstate="firing"}}'
    labels_of = {metric.name: set(metric.labels) for metric in METRICS}
    for series in CASES[alert]:
        assert set(re.findall(r"(\w+)=", series)) <= labels_of[series.partition("{")[0]]
    failing, healthy = ({s: pair[i] for s, pair in CASES[alert].items()} for i in (0, 1))
    promtool_test(tmp_path, [expecting(1, firing, failing), expecting(0, firing, healthy)], [RULES])


def test_each_metric_has_a_panel_whose_queries_show_it(tmp_path):
    queries = [
        re.sub(r"\$\w+", ".*", target["expr"].replace("$__rate_interval", "5m"))
        for panel in PANELS
        for target in panel.get("targets", ())
    ]
    for metric in METRICS:
        assert any(re.search(rf"{metric.name}(_bucket)?\b", query) for query in queries)
    series = {name: values for metric in METRICS for name, values in example_of(metric).items()}
    tests = [expecting(1, query, series) for query in queries]
    checks = [check for test in tests for check in test["promql_expr_test"]]
    promtool_test(tmp_path, [tests[0] | {"promql_expr_test": checks}])
