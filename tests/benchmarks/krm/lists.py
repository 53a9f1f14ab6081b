"""One replacement in a long list, beside `kustomize build`."""

import os
import subprocess
from functools import partial

import yaml

from tests.benchmarks.report import Row
from tests.benchmarks.rounds import milliseconds
from tests.krm.lists import KRT, dump, kpt_config, load, resource, resource_list
from tests.krm.server import evaluator_server

IMAGE = "apply-replacements:v0.1"
TAG = "v9.9.9"
REPLACEMENT = {
    "source": {"kind": "ConfigMap", "fieldPath": "data.tag"},
    "targets": [
        {
            "select": {"kind": "Deployment"},
            "fieldPaths": ["spec.template.spec.containers.[name=app].image"],
            "options": {"delimiter": ":", "index": 1},
        }
    ],
}


def deployment(name):
    labels = {"app": name, "tier": "web"}
    container = {
        "name": "app",
        "image": "example.com/app:v1",
        "ports": [{"containerPort": 8080}],
        "env": [{"name": "MODE", "value": "production"}],
        "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}},
    }
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
    spec = {"replicas": 2, "selector": {"matchLabels": labels}, "template": template}
    return resource("Deployment", name, "apps/v1", {"labels": labels}, spec=spec)


def items(count):
    source = resource("ConfigMap", "release", data={"tag": TAG})
    return [source, *(deployment(f"app-{index}") for index in range(count - 1))]


def long_list(count):
    return resource_list(items(count), kpt_config("ApplyReplacements", replacements=[REPLACEMENT]))


def measure(bench):
    (bench.folder / "items.yaml").write_text(dump(*items(1000)))
    kustomization = {"resources": ["items.yaml"], "replacements": [REPLACEMENT]}
    (bench.folder / "kustomization.yaml").write_text(
        dump(kustomization | {"sortOptions": {"order": "fifo"}})
    )
    text, longer = long_list(1000), long_list(4000)
    kustomize = partial(_output, [os.environ["KUSTOMIZE"], "build", bench.folder], "")
    command = partial(_output, [KRT, "eval", IMAGE], text)
    with evaluator_server() as porch:
        call, longer_call = (partial(porch.evaluate, IMAGE, each) for each in (text, longer))
        expected = list(yaml.load_all(kustomize(), yaml.CSafeLoader))
        assert load(call().resource_list)["items"] == load(command())["items"] == expected
        assert longer_call().resource_list.count(TAG.encode()) == 4000
        actions = (kustomize, command, call, longer_call)
        theirs, cold, warm, fourfold = bench.slow_samples(
            *(partial(milliseconds, action) for action in actions)
        )
    return [
        Row("1,000 resources, warm", "ms", warm, "kustomize build", theirs, at_most=1),
        Row("1,000 resources, `krt eval`", "ms", cold, "kustomize build", theirs, at_most=1),
        Row("4,000 resources, warm", "ms", fourfold, "4 x 1,000", 4 * warm, at_most=1.25),
    ]


def _output(command, text):
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
