"""Runs a command with a fresh home folder, and as `nobody` if root runs this.

Root's Python or checkout may be in a folder that only root can enter. The command then gets a mount
namespace in which that folder holds nothing else. No permission of a real file is changed.
"""

import os
import pwd
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

NEEDED = [Path(sys.base_prefix), Path(sys.base_prefix).resolve(), Path(__file__).parents[2]]


def as_nobody(home):
    nobody = pwd.getpwnam("nobody")
    os.chown(home, nobody.pw_uid, nobody.pw_gid)
    covers, mounts = {}, []
    for path in dict.fromkeys(map(Path.absolute, NEEDED)):
        closed = [each for each in path.parents if not each.stat().st_mode & stat.S_IXOTH]
        if closed:
            covers[closed[-1]] = ["--tmpfs", closed[-1]]
            for parent in reversed(path.parents[: path.parents.index(closed[-1])]):
                mounts += ["--dir", parent]
            mounts += ["--bind", path, path]
    user = [f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}", "--clear-groups"]
    covering = [word for cover in covers.values() for word in cover]
    return ["bwrap", "--dev-bind", "/", "/", *covering, *mounts, "setpriv", *user]


with tempfile.TemporaryDirectory(prefix="home-") as home:
    is_root = os.geteuid() == 0
    env = os.environ | {"HOME": home, "HYPOTHESIS_STORAGE_DIRECTORY": home}
    env |= {"PYTEST_DEBUG_TEMPROOT": home}
    sys.exit(
        subprocess.run([*(as_nobody(home) if is_root else []), *sys.argv[1:]], env=env).returncode
    )
