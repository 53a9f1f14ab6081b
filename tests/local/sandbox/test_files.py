import errno
import io
import os
import random
import ssl
from collections import deque

import httpx
import pytest

from tests.support.projects import write_files
from tests.support.sandboxes import create
from tests.support.waiting import eventually
from warmrun.sdk.sandbox import files
from warmrun_api import limits, names
from warmrun_api.errors import ConnectionLost, InputInterrupted, Unsupported, WorkerCrashed


def test_files_are_listed_and_removed(sandbox):
    sandbox.run("mkdir -p tree/sub && cd tree && printf 123 > sub/a && ln -s sub link")
    assert [(each.name, each.kind) for each in sandbox.list_files("tree")] == [
        ("link", "link"),
        ("sub", "folder"),
    ]
    *_, last = sandbox.list_files("tree", recursive=True)
    assert (last.name, last.kind, last.size) == ("sub/a", "file", 3)

    sandbox.remove("tree/link", recursive=True)
    assert sandbox.read_file("tree/sub/a") == b"123"
    with pytest.raises(OSError, match=os.strerror(errno.ENOTEMPTY)):
        sandbox.remove("tree")
    with pytest.raises(FileNotFoundError):
        sandbox.remove("", recursive=True)
    sandbox.remove("tree", recursive=True)
    with pytest.raises(FileNotFoundError, match="tree"):
        sandbox.list_files("tree")


def test_a_long_list_comes_whole(sandbox):
    sandbox.run("mkdir many && cd many && touch {1..250}")
    assert len(sandbox.list_files("many")) == 250


def test_a_folder_goes_there_and_back(sandbox, tmp_path):
    large = random.Random(0).randbytes(2 * limits.REQUEST_BODY_BYTES)
    project = write_files(tmp_path / "project", {"run": "#!/bin/sh\necho ran", "data/é.bin": large})
    (project / "run").chmod(0o755)
    (project / "empty").mkdir()
    (project / "link").symlink_to("run")
    sandbox.write_file("project/older", "stays")
    for _ in range(2):
        sandbox.upload(project)
    assert sandbox.run("./link", cwd="project").stdout == "ran\n"
    assert [each.name for each in sandbox.list_files("~")] == [".cache"]

    sandbox.download("project", back := tmp_path / "back")
    assert {each.name for each in back.iterdir()} == {"run", "data", "empty", "link", "older"}
    assert (back / "data/é.bin").read_bytes() == large
    assert (back / "link").is_symlink() and os.access(back / "run", os.X_OK)


def test_a_python_without_tar_filters_downloads_no_folder(sandbox, tmp_path, monkeypatch):
    monkeypatch.delattr("tarfile.data_filter")
    with pytest.raises(Unsupported, match=r"Python 3\.11\.4"):
        sandbox.download(".", tmp_path / "back")


def test_one_file_goes_there_and_back_and_can_still_be_run(sandbox, tmp_path):
    (tool := tmp_path / "tool").write_text("#!/bin/sh\npwd")
    tool.chmod(0o755)
    sandbox.upload(tool, "~/bin/tool")
    assert sandbox.run("./tool", cwd="~/bin").stdout.endswith("/home/bin\n")
    sandbox.download("~/bin/tool", back := tmp_path / "new/back")
    assert back.read_text() == tool.read_text() and os.access(back, os.X_OK)
    sandbox.remove("~/bin", recursive=True)


def test_a_download_leaves_out_a_link_that_leads_outside(sandbox, tmp_path):
    sandbox.run(f"mkdir linked && touch linked/kept && ln -s {tmp_path} linked/outside")
    with pytest.warns(UserWarning, match="left out.*outside"):
        sandbox.download("linked", tmp_path / "back")
    assert [each.name for each in (tmp_path / "back").iterdir()] == ["kept"]


def test_an_upload_that_breaks_off_leaves_the_old_file_and_no_part(sandbox):
    class Failing(io.BytesIO):
        def read(self, size):
            return super().read(size) or 1 / 0

    sandbox.write_file("broken/file", "old")
    with pytest.raises(InputInterrupted):
        files.write(sandbox._tools, "broken/file", Failing(bytes(4 * limits.SANDBOX_CHUNK_BYTES)))
    eventually(lambda: [each.name for each in sandbox.list_files("broken")] == ["file"])
    assert sandbox.read_file("broken/file") == b"old"


@pytest.mark.parametrize(
    ("path", "cause"), [("pipe", "no end"), (".", "Is a directory"), ("a\0b", "null")]
)
def test_what_cannot_be_read_is_refused(sandbox, path, cause):
    sandbox.run("mkfifo pipe")
    with pytest.raises(OSError, match=cause):
        sandbox.read_file(path)


def test_a_file_comes_as_plain_bytes(sandbox, server):
    sandbox.write_file("raw", content := bytes(range(256)) * 5000)
    run = server.client.get(sandbox.name)
    reply = httpx.post(
        run.status.endpoint.url,
        json={"tool": "send", "path": "raw"},
        headers={"Accept": names.RAW_STREAM_TYPE, "Authorization": f"Bearer {server.token}"},
        verify=ssl.create_default_context(cafile=server.ca_file),
    )
    assert reply.content == content


def test_a_download_that_breaks_off_is_an_error(server):
    with create(server) as sandbox:
        sandbox.run("truncate -s 1G sparse")
        chunks = files.read(sandbox._tools, "sparse")
        next(chunks)
        with pytest.raises(WorkerCrashed):
            sandbox.run("kill -KILL $PPID; sleep 600")
        with pytest.raises(ConnectionLost):
            deque(chunks, maxlen=0)
