"""Sandboxes whose packages come from the package index."""

import pytest

from tests.support.pages import Reader
from tests.support.sandboxes import create
from warmrun.sdk.errors import InstallFailed

PNG = b"\x89PNG"
# The server has none of them.
WAYS = {
    "humanize": "pip install -q humanize",
    "cowsay": "python -m pip install cowsay",
    "inflection": "uv pip install inflection",
}


def test_every_way_to_install_means_this_sandbox_alone(server):
    with create(server) as sandbox, create(server) as other:
        for line in WAYS.values():
            assert sandbox.run(line).ok
        sandbox.install("roman")
        assert sandbox.run_code("%pip install 'toolz>=0.1'\nimport toolz").ok
        for package in (*WAYS, "roman", "toolz"):
            assert sandbox.run_code(f"import {package}").ok
            assert package in sandbox.run("pip list").stdout
            assert "ModuleNotFoundError" in other.run_code(f"import {package}").error
        assert sandbox.run("pip uninstall -y roman && ! python -c 'import roman'").ok

        # The cache is enough.
        assert other.install("--offline", "roman").ok
        with pytest.raises(InstallFailed, match="No solution found"):
            other.install("roman<1", "roman>2")


def test_changes_to_requirements_stay_in_their_sandbox(server):
    find = "import roman; path = roman.__file__; "
    changes = [
        lambda box: box.run_code(find + "open(path, 'w').close()"),
        lambda box: box.run_code(find + "import os; os.remove(path)"),
        lambda box: box.run_code("!pip uninstall -y roman"),
        lambda box: box.run("pip uninstall -y roman"),
        lambda box: box.write_file(box.run_code(find + "print(end=path)").stdout, ""),
    ]
    with create(server, requirements=["roman"]) as witness:
        for change in changes:
            with create(server, requirements=["roman"]) as sandbox:
                change(sandbox)
                assert not sandbox.run("python -c 'from roman import toRoman'").ok
        assert witness.run_code("import roman; roman.toRoman(4)").value == "'IV'"
        assert "ModuleNotFoundError" in witness.run_code("import httpx").error


def test_the_guides_example_works_as_written(server, tmp_path):
    Reader("docs/guides/sandboxes.md", tmp_path, server.env).follow(end="Isolation")
    assert (tmp_path / "chart.png").read_bytes().startswith(PNG)


def test_a_data_analysis_gives_tables_and_charts(server):
    def shown(code, **options):
        result = sandbox.run_code(code, timeout=120, **options)
        assert (result.error, result.stderr.count("Warning")) == (None, 0)
        return [each.data[:4] for each in result.results]

    with create(server) as sandbox:
        sandbox.install("pandas", "matplotlib")
        sandbox.write_file("sales.csv", "month,total\n1,3\n2,5\n")
        assert shown("import pandas as pd\ndf = pd.read_csv('sales.csv')\ndf") == ["<div"]
        assert shown("df.plot()") == [PNG]
        assert shown("import matplotlib.pyplot as plt") == []
        # A program may build one chart over several calls.
        assert shown("plt.title('Sales')") == [PNG]
        assert sandbox.run_code("len(plt.gca().lines)").value == "2"
        assert shown("plt.show()") == [PNG]
        assert sandbox.run_code("plt.get_fignums()").value == "[]"
        assert shown("plt.switch_backend('svg')") == []
        assert shown("for n in (1, 2):\n    plt.plot([0, n])\n    plt.show()") == [PNG, PNG]
        assert shown("figure, axes = plt.subplots()\nfigure") == [PNG]
        assert shown("plt.plot([1, 2])", results=False) == []
        assert sandbox.run_code("len(plt.gca().lines)").value == "1"

        assert shown(
            "plt.savefig('after.png')\nfrom PIL import Image\nImage.open('after.png')"
        ) == [PNG]
        colours = sandbox.run_code("len(set(Image.open('after.png').tobytes()))")
        assert int(colours.value) > 1
