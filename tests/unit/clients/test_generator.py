"""The generator stands alone: the product depends on it, and never the reverse."""

import shutil
import subprocess
import sys

from codegen.tree import PROJECT


def test_it_needs_nothing_from_handwritten(tmp_path):
    for folder in ("codegen", "spec"):
        shutil.copytree(PROJECT / folder, tmp_path / folder)
    shutil.copy(PROJECT / "pyproject.toml", tmp_path)
    # The package `warmrun` is installed, so its import has to be refused.
    program = "import sys; sys.modules['warmrun'] = None; import codegen.__main__"
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    assert (tmp_path / "generated/go/sandbox/tools.py").exists()
