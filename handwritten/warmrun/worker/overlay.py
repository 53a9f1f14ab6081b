"""Moves a forked process into its Run's own virtual environment.

Runs with no requirements share a template, which started on the server's interpreter. With this,
`sys.executable -m pip` and `sysconfig` lead to the Run's folders, and not to the server's.
"""

import site
import sys


def enter(folder: str) -> None:
    shared = {*site.getsitepackages(), site.USER_SITE}
    sys.prefix = sys.exec_prefix = folder
    sys.executable = f"{folder}/bin/python"
    site.PREFIXES[:] = [folder]
    # It reads the prefix once, when it is imported.
    sys.modules.pop("sysconfig", None)
    first = next((n for n, entry in enumerate(sys.path) if entry in shared), len(sys.path))
    sys.path.insert(first, site.getsitepackages()[0])
