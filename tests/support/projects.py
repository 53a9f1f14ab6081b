"""Writes users' files."""

import subprocess
import textwrap


def write_files(folder, files):
    """`files` maps relative paths to bytes, or to text that may be indented."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).encode()
        )
    return folder


def commit_all(folder):
    """Makes the folder a Git repository if it is none, and returns the new commit."""

    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        command = ["git", "-C", folder, *identity, "-c", "commit.gpgsign=false", *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    git("init", "--initial-branch=main")
    git("add", "--all")
    git("commit", "--message=Change")
    return git("rev-parse", "HEAD")
