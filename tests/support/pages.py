"""Follows a page of the manual as a reader would.

A block whose first line is a comment with a file's name is saved as that file. In a `console` block
each `$` line is run, and must print the lines below it. There `...` stands for any text, and runs
of spaces count as one. A command must succeed, unless its line ends with `# fails`.
"""

import re
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2]

_BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")
_FILE_NAME = re.compile(r"# ([\w/-]*\.\w+)\n")
_COMMAND = re.compile(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)")


class Reader:
    """Works in `folder`, beside a link to docs/. Shell variables last between commands."""

    def __init__(self, page, folder, env):
        self._text = (PROJECT / page).read_text("utf-8")
        self._folder = folder
        self._variables = folder / ".variables"
        self._variables.touch()
        self._env = env | {"PATH": f"{Path(sys.executable).parent}:{env['PATH']}"}
        (folder / "docs").symlink_to(PROJECT / "docs")

    def follow(self, start=None, end=None):
        """From the heading `start` up to the heading `end`. Gives the number of commands run."""
        text = self._text
        text = text[text.index(f"# {start}\n") :] if start else text
        text = text[: text.index(f"# {end}\n")] if end else text
        commands = 0
        for language, block in _BLOCK.findall(text):
            if language == "console":
                for command, expected in _COMMAND.findall(block):
                    self._run(command, expected)
                    commands += 1
            elif name := _FILE_NAME.match(block):
                file = self._folder / name[1]
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(block, "utf-8")
        assert commands, "the page has no command to run there"
        return commands

    def _run(self, command, expected):
        keep = f"trap 'export -p > {self._variables}' EXIT"
        script = f". {self._variables}; {keep}; set -aeo pipefail\n{command}"
        done = subprocess.run(
            ["bash", "-c", script],
            cwd=self._folder,
            env=self._env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        report = f"$ {command}\n{done.stdout}"
        assert bool(done.returncode) == command.endswith("# fails"), report
        assert not expected.strip() or matches(expected, done.stdout), (
            f"{report}\nis not\n{expected}"
        )


def matches(expected, printed):
    parts = (re.escape(" ".join(part.split())) for part in expected.split("..."))
    return bool(re.fullmatch(".*".join(parts), " ".join(printed.split())))
