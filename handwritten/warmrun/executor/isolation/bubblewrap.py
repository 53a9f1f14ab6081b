"""What an isolated worker can see, as bubblewrap's command line, and why that may not start."""

import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from uv import find_uv_bin

from warmrun import worker
from warmrun.executor.python.interpreter import Interpreter
from warmrun.pool.process.confined import Command
from warmrun.worker.boot import CONFINED
from warmrun_api import envelope, limits, names
from warmrun_api.errors import InvalidRequest
from warmrun_api.settings import HostSettings

# Inside the sandbox, the first holds its lasting files, and the second what we mount for it.
OWN = Path("/sandbox")
_LENT = Path("/run/warmrun")
WORK, HOME, VENV = OWN / "work", OWN / "home", OWN / "venv"
PACKAGES = _LENT / "packages"

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
# By name, since /etc also holds credentials.
_ETC = (
    *("alternatives", "fonts", "ld.so.cache", "localtime", "mime.types", "os-release"),
    *("hosts", "nsswitch.conf", "protocols", "resolv.conf", "services"),
    *("ca-certificates", "pki/ca-trust", "pki/tls/certs", "ssl/certs", "ssl/openssl.cnf"),
)
# Not the whole prefix, which may be `~/.local`.
_OF_PYTHON = ("bin", "include", "lib", "lib64", "ssl")
_TRUST_VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR")
_VARIABLES = ("LANG", "LC_ALL", "TZ", "LD_LIBRARY_PATH", *_TRUST_VARIABLES)
_USER = "sandbox"
# Older kernels count all the user's processes against the limit, and not only those inside.
_COUNTS_BY_NAMESPACE = (5, 14)
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")


class Bubblewrap:
    """`private` names folders that must stay hidden, even if they are among the system's."""

    def __init__(
        self, interpreter: Interpreter, settings: HostSettings, private: Iterable[Path]
    ) -> None:
        self._interpreter, self._settings = interpreter, settings
        self._private = [folder.resolve() for folder in (Path.home(), *private)]

    def command(self, own: Path, packages: Path | None, network: bool) -> Command:
        """`own` is the folder that it may write to, and `packages` an environment to read."""
        program = _find_program()
        options = [
            *("--unshare-all", "--unshare-user", "--hostname", _USER, "--cap-drop", "ALL"),
            *("--die-with-parent", "--new-session"),
            *(["--share-net"] if network else []),
            *(["--disable-userns"] if _has_option(program, "--disable-userns") else []),
            *_fresh_file_systems(),
            *self._system(),
            *_lent(packages),
            *("--bind", str(own), str(OWN), "--ro-bind", str(own / ".." / "passwd"), "/etc/passwd"),
            *("--remount-ro", "/"),
        ]
        return Command([program, *options], self._worker, _environment())

    def _worker(self, control: int) -> list[str]:
        bounds = [f"--fsize={self._settings.isolated_disk_bytes}", "--core=0"]
        if tuple(map(int, re.findall(r"\d+", platform.release())[:2])) >= _COUNTS_BY_NAMESPACE:
            bounds.append(f"--nproc={self._settings.isolated_processes}")
        python = [VENV / "bin/python", "-P", _LENT / "lib/warmrun/worker/boot.py"]
        arguments = [control, "/tmp/warmrun", _LENT / "envelope.py", CONFINED]
        return list(map(str, ["prlimit", *bounds, *python, *arguments]))

    def _system(self) -> Iterator[str]:
        """Read-only, and each at its own path."""
        base = Path(self._interpreter.base)
        prefixes = {base.parents[1], base.resolve().parents[1]}
        shown = {
            *map(Path, _SYSTEM),
            *(Path("/etc", name) for name in _ETC),
            *(prefix / name for prefix in prefixes for name in _OF_PYTHON),
            *(Path(os.environ[name]) for name in _TRUST_VARIABLES if os.environ.get(name)),
        }
        shown = {path for path in shown if path.exists()}
        hidden = {
            path / folder.relative_to(path.resolve())
            for path in shown
            for folder in self._private
            if path.resolve() in folder.parents and folder.exists()
        }
        visible: dict[Path, bool] = {}
        # Parents first, so that the nearest one decides.
        for path in sorted(shown | hidden):
            inherited = next((visible[each] for each in path.parents if each in visible), False)
            visible[path] = path not in hidden
            if visible[path] != inherited:
                yield from ["--ro-bind", str(path)] if visible[path] else ["--tmpfs"]
                yield str(path)


def passwd() -> str:
    return f"{_USER}:x:{os.getuid()}:{os.getgid()}::{HOME}:/bin/bash\n"


def refusal(complaint: str) -> InvalidRequest:
    """For a bubblewrap that is installed, and did not start."""
    remedy = (
        "It needs user namespaces. Set the sysctl user.max_user_namespaces above 0, and run the "
        "server outside any container that forbids them, as Docker's default profile does"
    )
    with suppress(OSError):
        if _APPARMOR_SWITCH.read_text().strip() == "1":
            remedy = (
                "AppArmor keeps user namespaces from programs without a profile, as on Ubuntu "
                "24.04. Give bubblewrap its own: `sudo apt install apparmor-profiles && sudo ln -s "
                "/usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && "
                "sudo systemctl reload apparmor`"
            )
    advice = f". {remedy}" if re.search("namespace|uid map|loopback|mount", complaint) else ""
    return _cannot_isolate(f"bubblewrap did not start ({complaint}){advice}")


def _cannot_isolate(reason: str) -> InvalidRequest:
    return InvalidRequest(f"cannot isolate the Run: {reason}")


def _find_program() -> str:
    if sys.platform != "linux":
        raise _cannot_isolate(
            f"a local server needs bubblewrap for that, which exists only on Linux, and this is "
            f"{platform.system()}. Run the server in a Linux virtual machine, or use a cluster"
        )
    if program := shutil.which("bwrap"):
        return program
    raise _cannot_isolate(
        "bubblewrap is not installed: there is no `bwrap` on the server's PATH. Install it, as "
        "with `sudo apt install bubblewrap`"
    )


@cache
def _has_option(program: str, option: str) -> bool:
    return option in subprocess.run([program, "--help"], capture_output=True, text=True).stdout


def _fresh_file_systems() -> Iterator[str]:
    yield from ("--proc", "/proc", "--dev", "/dev")
    if os.getuid() == 0:  # Root may write the kernel's settings, even with no capability.
        yield from ("--remount-ro", "/proc")
    for folder in ("/tmp", "/dev/shm"):
        if _has_option(_find_program(), "--size"):
            yield from ("--size", str(limits.ISOLATED_TMP_BYTES))
        yield from ("--tmpfs", folder)
    yield from ("--remount-ro", "/dev")


def _lent(packages: Path | None) -> Iterator[str]:
    ours = Path(worker.__file__).parents[1]
    sources = {
        _LENT / "lib/warmrun/__init__.py": ours / "__init__.py",
        _LENT / "lib/warmrun/worker": ours / "worker",
        _LENT / "envelope.py": envelope.__file__,
        _LENT / "bin/uv": find_uv_bin(),
        PACKAGES: packages,
    }
    for target, source in sources.items():
        if source:
            yield from ("--ro-bind", str(source), str(target))


def _environment() -> dict[str, str]:
    """None of what KRT_PASS_ENV gives to other Runs."""
    programs = [VENV / "bin", PACKAGES / "bin", _LENT / "bin", "/usr/local/bin", "/usr/bin", "/bin"]
    return {name: os.environ[name] for name in _VARIABLES if name in os.environ} | {
        "HOME": str(HOME),
        "PATH": os.pathsep.join(map(str, programs)),
        names.LENT_PACKAGES_VARIABLE: str(PACKAGES),
        "PYTHONUNBUFFERED": "1",
        "RUNTIME_MODE": "localPool",
        "USER": _USER,
        "VIRTUAL_ENV": str(VENV),
        "XDG_CACHE_HOME": str(HOME / ".cache"),
    }
