"""Builds ResourceLists, and the configuration of the functions that take them."""

import re
import sys
from pathlib import Path

import yaml

from warmrun_api.models import FunctionConfig

KRT = Path(sys.executable).with_name("krt")


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data):
        return True


# Kubernetes reads these as booleans too, so strings that look like them need quotes.
_Dumper.add_implicit_resolver("tag:yaml.org,2002:bool", re.compile("[yYnN]$"), "yYnN")


def dump(*documents):
    return yaml.dump_all(documents, Dumper=_Dumper, sort_keys=False)


def load(text):
    return yaml.load(text, yaml.CSafeLoader)


def resource(kind, name, api_version="v1", metadata=None, **fields):
    metadata = {"name": name, **(metadata or {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def resource_list(items, config=None):
    head = {"apiVersion": "config.kubernetes.io/v1", "kind": "ResourceList", "items": items}
    return dump(head | ({"functionConfig": config} if config else {}))


def config_map(**data):
    return resource("ConfigMap", "config", data=data)


def kpt_config(kind, **fields):
    return resource(kind, "config", "fn.kpt.dev/v1alpha1", **fields)


def script(source, **params):
    return kpt_config("StarlarkRun", source=source, params=params)


def function_config(image, name=None, **spec):
    api_version = "config.porch.kpt.dev/v1alpha1"
    return resource("FunctionConfig", name or image, api_version, spec={"image": image, **spec})


def parsed_config(image, name=None, **spec):
    return FunctionConfig.model_validate(function_config(image, name, **spec))


def install_executable(folder, name, body, tags=("v1",)):
    """A shell script, and a FunctionConfig that names it."""
    (folder / name).write_text(f"#!/bin/sh\n{body}\n")
    (folder / name).chmod(0o755)
    config = function_config(name, binaryExecutor={"tags": list(tags), "path": name})
    (folder / f"{name}.yaml").write_text(dump(config))


def padded_list(size):
    """About that many bytes, with the config of `set-namespace`."""
    items = [resource("Secret", f"s{n}", data={"blob": "x" * (size // 16)}) for n in range(16)]
    return resource_list(items, config_map(namespace="prod"))
