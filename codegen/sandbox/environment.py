"""The sandbox's own folders, variables and packages."""

import os
import shutil
import site
import sys
import time
from contextlib import suppress
from pathlib import Path

from . import facts

# A module's path leads through the bundle, as it would through a zip file.
BUNDLE = Path(__file__).parent.resolve()
WORKSPACE = BUNDLE.parent
FILES = WORKSPACE / "files"
ALIVE = WORKSPACE / facts.SANDBOX_ALIVE_FILE
SITE = Path(next(filter(os.path.isdir, site.getsitepackages()), sys.prefix))
# An older server gives a Run with no requirements no environment of its own.
HAS_OWN_PACKAGES = os.environ.get("VIRTUAL_ENV") == sys.prefix
UV = os.environ.get(facts.UV_VARIABLE) or shutil.which("uv")

_ready = False


def enter() -> None:
    """Sets the variables that the sandbox's code and commands inherit, unless the user has."""
    env = os.environ
    shared_cache = env.get("XDG_CACHE_HOME", "")
    if shared_cache:
        env.setdefault("UV_CACHE_DIR", f"{shared_cache}/uv")
    env.setdefault("UV_SYSTEM_CERTS", "true")
    # If the cache is inside HOME, both came from the server and not the user. Replace them.
    if Path(shared_cache).parent == Path(env.get("HOME", "")):
        env["HOME"], env["XDG_CACHE_HOME"] = str(WORKSPACE / "home"), str(WORKSPACE / "home/.cache")
        Path(env["XDG_CACHE_HOME"]).mkdir(parents=True, exist_ok=True)
    # The worker's scratch folder goes when it does, and its path is short enough for a socket's.
    scratch = Path(env[facts.OUTPUTS_VARIABLE]).parent
    if scratch.is_relative_to(env.get("TMPDIR", "/")):
        env["TMPDIR"] = str(scratch / "tmp")
        Path(env["TMPDIR"]).mkdir(parents=True, exist_ok=True)
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), env.get("PATH", "")])
    env["PYTHONUNBUFFERED"], env["PWD"] = "1", str(FILES)
    FILES.mkdir(exist_ok=True)
    keep_alive(until=time.time())  # The processes of an earlier worker went with it.


def path_of(given: str) -> Path:
    """`~` is the sandbox's home, and a relative path starts in its working folder."""
    if given == "~" or given.startswith("~/"):
        return Path(os.environ["HOME"] + given[1:])
    return FILES / given


def keep_alive(until: float) -> None:
    """Tells runtimed that the sandbox is in use until then. An older one makes no such file."""
    with suppress(OSError):
        os.utime(ALIVE, (until, until))


def is_ready() -> bool:
    return _ready


def make_ready() -> None:
    """Gives the sandbox its own copy of its packages. Call it before anything can change them."""
    global _ready
    if not _ready and HAS_OWN_PACKAGES:
        from . import packages

        packages.take_over()
    _ready = True


def is_package_file(path: str | bytes | os.PathLike[str]) -> bool:
    return Path(os.path.realpath(os.fsdecode(path))).is_relative_to(SITE.resolve())
