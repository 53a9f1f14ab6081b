"""The real kustomize, which the variable KUSTOMIZE names, as a caller and as an oracle."""

import json
import os
import random
import subprocess

import yaml

from tests.krm.lists import KRT, config_map, dump, kpt_config, load, resource, resource_list, script
from warmrun.evaluator.builtins.worker import run

CASES = 400


def build(folder, items, *flags, **kustomization):
    (folder / "items.yaml").write_text(dump(*items))
    (folder / "kustomization.yaml").write_text(dump({"resources": ["items.yaml"], **kustomization}))
    command = [os.environ["KUSTOMIZE"], "build", *flags, folder]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def build_with(folder, *steps):
    """Each step is an image and its config."""
    for index, (image, config) in enumerate(steps):
        function = dump({"exec": {"path": str(KRT), "args": ["eval", image]}})
        config["metadata"]["annotations"] = {"config.kubernetes.io/function": function}
        (folder / f"{index}.yaml").write_text(dump(config))
    items = [resource("Service", "web", spec={"mode": "on"}), resource("Secret", "key")]
    files = [f"{index}.yaml" for index in range(len(steps))]
    return build(folder, items, "--enable-alpha-plugins", "--enable-exec", transformers=files)


def test_kustomize_runs_krt_eval_as_an_exec_function(tmp_path):
    target = {
        "select": {"kind": "Secret"},
        "fieldPaths": ["data.mode"],
        "options": {"create": True},
    }
    copy = {"source": {"kind": "Service", "fieldPath": "spec.mode"}, "targets": [target]}
    done = build_with(
        tmp_path,
        ("set-namespace:v0.4", config_map(namespace="prod")),
        ("apply-replacements:v0.1", kpt_config("ApplyReplacements", replacements=[copy])),
        ("starlark:v0.5", script('for r in ctx.resource_list["items"]: r["seen"] = True')),
    )
    assert done.returncode == 0, done.stderr
    prod = {"namespace": "prod"}
    assert list(yaml.safe_load_all(done.stdout)) == [
        resource("Secret", "key", metadata=prod, data={"mode": "on"}, seen=True),
        resource("Service", "web", metadata=prod, spec={"mode": "on"}, seen=True),
    ]


def test_a_failing_function_fails_the_build(tmp_path):
    done = build_with(tmp_path, ("starlark:v0.5", script('fail("not like this")')))
    assert done.returncode != 0
    assert "not like this" in done.stderr


class Generator:
    """Valid and invalid replacements. It avoids only the differences that the manual lists."""

    TEXTS = ("x", "a:b:c", "on", "Y", "7", "true", "1.5", "a b", "#c", "two\nlines", "é: 1")
    NAMES = ("web", "web2", "db")

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def maybe(self, chance, **fields):
        return fields if self.random.random() < chance else {}

    def item(self, name):
        entries = [
            {"name": each, "value": self.pick(self.TEXTS), "port": self.pick([80, 8080])}
            for each in self.random.sample(self.NAMES, self.pick([2, 3, 3]))
        ]
        spec = {
            "text": self.pick(self.TEXTS),
            "number": self.pick([1, 20]),
            "flag": self.pick([True, False]),
            "map": {"a.b": self.pick(self.TEXTS)},
            "entries": entries,
            "words": ["web", "db", "a-web"],
            "json": json.dumps({"z": {"k": "<v>"}, "a": ["p", 1]}, indent=self.pick([None, 2])),
            "yaml": "z:\n  k: v\n",
        }
        metadata = {
            "namespace": self.pick(["a", "b"]),
            "labels": {"tier": self.pick(["front", "back"])},
            **self.maybe(0.5, annotations={"team": "a"}),
        }
        api_version = self.pick(["one.test/v1", "two.test/v2"])
        return resource(self.pick(["App", "AppSet"]), name, api_version, metadata, spec=spec)

    def selector(self):
        return (
            self.maybe(0.3, name=self.pick([*self.NAMES, "web.*", "db|web", "we"]))
            | self.maybe(0.2, kind=self.pick(["App", "App.*"]))
            | self.maybe(0.1, group="one.test")
            | self.maybe(0.1, version="v2")
            | self.maybe(0.15, namespace="a")
            | self.maybe(0.2, labelSelector=self.pick(["tier=front", "tier notin (front)"]))
            | self.maybe(0.1, annotationSelector=self.pick(["team", "!team"]))
        )

    def scalar_path(self):
        entry = self.pick(["0", "1", "[name=web]", "[name=db]", "[port=80]"])
        fields = ["text", r"map.a\.b", "map.[a.b]", f"entries.{entry}.value", "words.[=db]"]
        return "spec." + self.pick([*fields, *fields, "number", "flag", f"entries.{entry}.port"])

    def target(self, is_scalar):
        options = self.maybe(0.6, create=True)
        paths = ["map", "entries", "entries.0", "extra", "deep.er.0", "more.[name=new].to"]
        if is_scalar:
            paths = ["entries.*.value", "words.*", "words.[=web]", "words.3", "new", "a.[k=v].b"]
            options |= self.maybe(0.3, delimiter=":", index=self.pick([-1, 0, 1, 5]))
            if "delimiter" in options:
                paths = paths[:3]
                options.pop("create", None)
            else:
                paths += ["json.z.k", "json.a.0", "yaml.z.k", "words.9"]
        choices = [f"spec.{path}" for path in paths] + [self.scalar_path()] * 4 * is_scalar
        return {
            "select": self.selector(),
            "fieldPaths": [self.pick(choices)],
            "options": options,
            **self.maybe(0.3, reject=[self.selector()]),
        }

    def replacement(self):
        source = {"name": self.pick(self.NAMES)} | self.maybe(0.05, kind="App")
        target = self.target(is_scalar := self.random.random() < 0.8)
        if not is_scalar or "delimiter" in target["options"]:
            target.setdefault("reject", []).append({"name": source["name"]})
        if not is_scalar:
            source["fieldPath"] = self.pick(["spec.map", "spec.entries", "metadata.labels"])
            return {"source": source, "targets": [target]}
        source |= self.maybe(0.9, fieldPath=self.scalar_path())
        source |= self.maybe(0.15, options={"delimiter": ":", "index": self.pick([0, 0, 2])})
        origin = self.maybe(0.15, sourceValue=self.pick(["new", "on", "7"])) or {"source": source}
        return origin | {"targets": [target]}


def comparable(items):
    """As JSON, since True equals 1. YAML inside a string may be quoted differently."""
    inner = [yaml.load(item["spec"]["yaml"], yaml.BaseLoader) for item in items]
    outer = [item | {"spec": item["spec"] | {"yaml": ""}} for item in items]
    return json.dumps([outer, inner], sort_keys=True)


def test_apply_replacements_agrees_with_kustomize(tmp_path):
    changed = refused = 0
    for seed in range(CASES):
        generator = Generator(seed)
        items = [generator.item(name) for name in generator.NAMES]
        replacements = [generator.replacement()]
        theirs = build(tmp_path, items, replacements=replacements, sortOptions={"order": "fifo"})
        config = kpt_config("ApplyReplacements", replacements=replacements)
        output, error = run("apply-replacements", resource_list(items, config))
        case = f"seed {seed}:\n{dump(replacements)}\nours: {error}\ntheirs: {theirs.stderr}"
        assert bool(error) == bool(theirs.returncode), case
        if not error:
            ours, expected = load(output)["items"], list(yaml.safe_load_all(theirs.stdout))
            assert comparable(ours) == comparable(expected), case
            changed += ours != items
        refused += bool(error)
    assert changed > CASES / 3
    assert refused > CASES / 20
