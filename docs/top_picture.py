"""Draws docs/top.svg: what `krt top` prints while a few examples are called."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rich.console import Console

from warmrun import Client

DOCS = Path(__file__).parent
KRT = Path(sys.executable).with_name("krt")
SECONDS = 8


def keep_calling(name: str, event: object, pause: float, tool: str | None = None) -> None:
    end = time.monotonic() + SECONDS
    with Client() as client:
        while time.monotonic() < end:
            client.invoke(name, event, tool=tool)
            time.sleep(pause)


def top_under_load() -> str:
    with Client() as client:
        client.deploy("hello", DOCS / "examples/hello.py")
        client.deploy("shop", DOCS / "examples/shop.py")
        client.deploy("reports", DOCS / "examples/reports.py", min_replicas=0, max_replicas=4)
    with ThreadPoolExecutor(3) as threads:
        callers = [
            threads.submit(keep_calling, "hello", {"name": "Ada"}, 0),
            threads.submit(keep_calling, "shop", {"order": "A1"}, 0.01, "price"),
            threads.submit(keep_calling, "reports", {"below": 1_000_000}, 0.1),
        ]
        time.sleep(SECONDS - 2)
        printed = subprocess.check_output([KRT, "top", "--once"], text=True)
        for caller in callers:
            caller.result()
    return printed


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["KRT_HOME"] = home
        with subprocess.Popen([KRT, "dev", "--port=0"], stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout and server.stdout.readline(), "the server did not start"
                lines = top_under_load().splitlines()
            finally:
                server.terminate()
    console = Console(record=True, width=max(map(len, lines)), highlight=False, markup=False)
    for above, line in zip(["", *lines], lines, strict=False):
        console.print(line, style="" if above else "bold cyan")
    console.save_svg(str(DOCS / "top.svg"), title="krt top", unique_id="top")


if __name__ == "__main__":
    main()
