"""What client/pyproject.toml declares fits the code. tests/install does the real installs."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import grimp
import pytest

import warmrun
from codegen.tree import PROJECT

WHOLE, SMALL = (
    tomllib.loads((PROJECT / folder / "pyproject.toml").read_text()) for folder in (".", "client")
)
NEEDS = SMALL["project"]["dependencies"]
KUBERNETES = SMALL["project"]["optional-dependencies"]["kubernetes"]
LEFT_OUT = SMALL["tool"]["hatch"]["build"]["hooks"]["custom"]["leave-out"]
CLUSTER = "warmrun.sdk.connect.cluster"


def is_shipped(module):
    return "/".join(module.split(".")[:2]) not in LEFT_OUT


def name_of(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


@pytest.fixture(scope="module")
def graph():
    graph = grimp.build_graph(
        "warmrun", "warmrun_api", include_external_packages=True, cache_dir=None
    )
    graph.remove_import(importer="warmrun.sdk.connect.discovery", imported=CLUSTER)
    return graph


def test_the_two_distributions_agree_and_name_no_package_of_ours():
    for key in ("version", "requires-python"):
        assert SMALL["project"][key] == WHOLE["project"][key]
    assert {*NEEDS, *KUBERNETES} <= {*WHOLE["project"]["dependencies"]}
    assert not [each for each in WHOLE["project"]["dependencies"] if "warmrun" in each]


def test_what_users_import_needs_only_what_is_shipped_and_declared(graph):
    public = {f"warmrun.{module}" for module in warmrun._MODULES.values()}
    public |= {each for each in graph.find_children("warmrun") if not graph.find_children(each)}
    owners = packages_distributions() | {"pydantic_core": ["pydantic"]}
    for roots, declared in ((public, NEEDS), ({CLUSTER}, NEEDS + KUBERNETES)):
        for module in roots.union(*map(graph.find_upstream_modules, roots)):
            if module.startswith("warmrun"):
                assert is_shipped(module), f"the SDK imports {module}, which the client lacks"
            elif module not in sys.stdlib_module_names:
                assert name_of(owners[module][0]) in map(name_of, declared), module
