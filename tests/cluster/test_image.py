"""The image, from inside one of its containers."""

import os
import re
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.cluster.harness.release import PROJECT
from tests.compatibility.releases import RELEASES


@pytest.fixture
def python(cluster, workloads):
    pod = workloads.pods_of("python")[0]
    return lambda *arguments: cluster.execute(pod, "runtime", "python", *arguments)


@pytest.mark.skipif("INSIDE_TESTCLUSTER" not in os.environ, reason="IMAGE may have any base")
def test_it_is_tested_on_the_python_of_its_default_base(python):
    [version] = re.findall(r"ARG BASE=python:([\d.]+)", (PROJECT / "Dockerfile").read_text())
    assert python("--version").startswith(f"Python {version}."), "change testcluster's BASE_SUITE"


@pytest.mark.parametrize("earlier", RELEASES, ids=str)
def test_handlers_still_find_the_packages_that_a_release_declared(python, earlier):
    project = tomllib.loads((earlier.source / "pyproject.toml").read_text())["project"]
    declared = [Requirement(line).name for line in project["dependencies"]]
    script = "import sys, importlib.metadata as m; print(*map(m.version, sys.argv[1:]))"
    assert len(python("-c", script, *declared).split()) == len(declared)


def test_a_server_compiles_nothing_as_it_starts(python):
    """Its file system is read-only, so it would do that at every start."""
    script = (
        "from importlib.machinery import SourceFileLoader; "
        "SourceFileLoader.source_to_code = lambda _, source, path: exit(f'compiles {path}'); "
        "import warmrun.apps.cluster.gateway; print('imported')"
    )
    assert python("-c", script) == "imported\n"
