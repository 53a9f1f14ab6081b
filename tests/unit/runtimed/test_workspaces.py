import base64
import gzip
import io
import os
import subprocess
import tarfile
import uuid
from pathlib import PurePosixPath

import pytest

from tests.support.objects import task_run
from tests.support.projects import commit_all, write_files
from warmrun.formats.git import empty_submodules
from warmrun.runtimed.failure import Failure
from warmrun.runtimed.source.folder import Folder
from warmrun.runtimed.source.workspaces import Workspaces
from warmrun_api import limits
from warmrun_api.models import Run


def entry(name, content=b"", **attributes):
    info = tarfile.TarInfo(name)
    info.size = len(content)
    for attribute, value in attributes.items():
        setattr(info, attribute, value)
    return info, content


def link(name, target, kind=tarfile.SYMTYPE):
    return entry(name, type=kind, linkname=target)


def packed(*entries):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", compresslevel=1) as tar:
        for info, content in entries:
            tar.addfile(info, io.BytesIO(content))
    return base64.b64encode(buffer.getvalue()).decode()


@pytest.fixture
def prepare(tmp_path):
    async def prepare(**source):
        document = task_run("run", source={"inline": None} | source)
        document["metadata"]["uid"] = str(uuid.uuid4())
        return await Workspaces(tmp_path / "root").prepare(Run.model_validate(document), print)

    return prepare


async def test_an_archive_keeps_its_folders_modes_and_inner_links(prepare):
    archive = packed(
        entry("./", type=tarfile.DIRTYPE),
        entry("./pkg/data.txt", b"data"),
        entry("run.sh", mode=0o4755),
        link("pkg/alias", "../pkg/data.txt"),
    )
    folder = await prepare(archive=archive)
    assert (folder / "pkg/alias").read_text() == "data"
    assert (folder / "run.sh").stat().st_mode & 0o7100 == 0o100


@pytest.mark.parametrize(
    ("entries", "complaint"),
    [
        ([entry("../../escaped")], "outside"),
        ([entry("/escaped")], "outside"),
        ([link("up", "../.."), entry("up/escaped")], "outside"),
        ([link("a", "."), link("a/b", ".."), entry("a/b/escaped")], "cannot be written"),
        ([link("alias", "file"), entry("alias", b"through a link")], "cannot be written"),
        ([link("hard", "../../outside", tarfile.LNKTYPE)], "not a plain file"),
        ([entry("pipe", type=tarfile.FIFOTYPE)], "not a plain file"),
    ],
)
async def test_unpacking_never_leaves_the_workspace(prepare, tmp_path, entries, complaint):
    with pytest.raises(Failure, match=complaint):
        await prepare(archive=packed(*entries))
    assert not list(tmp_path.rglob("escaped"))


async def test_an_archive_cannot_expand_past_its_limits(prepare):
    with pytest.raises(Failure, match=f"{limits.UNPACKED_SOURCE_BYTES} bytes"):
        await prepare(archive=packed(entry("zeros", bytes(limits.UNPACKED_SOURCE_BYTES + 1))))
    many = [entry("same", type=tarfile.DIRTYPE)] * (limits.UNPACKED_SOURCE_FILES + 1)
    with pytest.raises(Failure, match=f"{limits.UNPACKED_SOURCE_FILES} entries"):
        await prepare(archive=packed(*many))


@pytest.mark.parametrize(
    "content",
    [
        b"plain text",
        gzip.compress(b"no tar"),
        base64.b64decode(packed(entry("a", os.urandom(9999))))[:5000],
    ],
    ids=["plain", "no tar", "cut short"],
)
async def test_a_broken_archive_is_named_as_such(prepare, content):
    with pytest.raises(Failure, match=r"not a whole \.tar\.gz"):
        await prepare(archive=base64.b64encode(content).decode())


def test_a_folder_follows_no_planted_link(tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/token").write_text("secret")
    (tmp_path / "root").mkdir()
    (tmp_path / "root/run").symlink_to(tmp_path / "private")
    folder = Folder(tmp_path / "root")
    with pytest.raises(NotADirectoryError):
        folder.read(PurePosixPath("run/token"), 100)
    with pytest.raises(NotADirectoryError):
        folder.write(PurePosixPath("run/new"), io.BytesIO())
    folder.remove(PurePosixPath("run/token"))
    folder.remove(PurePosixPath("run"))
    assert [path.name for path in tmp_path.glob("*/*")] == ["token"]


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """Two commits, reached over a stand-in for ssh that runs Git's own server on this machine."""
    folder = tmp_path / "repository"
    folder.mkdir()

    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        return subprocess.check_output(
            ["git", *identity, *arguments], cwd=folder, text=True
        ).strip()

    git("init", "-q")
    (folder / ".gitattributes").write_text("version export-ignore\n")
    for version in ("one", "two"):
        (folder / "version").write_text(version)
        git("add", ".")
        git("commit", "-qm", version)
        git("tag", version)
    monkeypatch.setenv("GIT_SSH_COMMAND", """sh -c 'eval "$2"' ssh""")
    monkeypatch.setenv("GIT_SSH_VARIANT", "simple")
    return f"ssh://localhost{folder}", git("rev-parse", "one")


async def test_a_git_source_is_found_by_any_ref(prepare, repository):
    url, first = repository
    for ref, version in ((None, "two"), ("one", "one"), (first, "one"), (first[:8], "one")):
        folder = await prepare(repoURL=url, commitSHA=ref)
        assert (folder.name, (folder / "version").read_text()) == ("repo", version)


async def test_gits_complaint_reaches_the_user(prepare, repository):
    url, _ = repository
    with pytest.raises(Failure, match="missing-branch"):
        await prepare(repoURL=url, commitSHA="missing-branch")
    with pytest.raises(Failure, match="does not appear to be a git repository"):
        await prepare(repoURL=f"{url}-missing")


async def test_submodules_are_fetched_and_one_that_cannot_be_is_named(
    prepare, repository, tmp_path, monkeypatch, caplog
):
    _, first = repository
    listing = "".join(
        f'[submodule "{name}"]\npath = lib/{name}\nurl = ../{name}\n'
        for name in ("repository", "gone")
    )
    parent = write_files(tmp_path / "parent", {".gitmodules": listing})
    commit_all(parent)
    for name in ("repository", "gone"):
        (parent / "lib" / name).mkdir(parents=True)
        entry = f"160000,{first},lib/{name}"
        subprocess.run(
            ["git", "update-index", "--add", "--cacheinfo", entry], cwd=parent, check=True
        )
    commit_all(parent)
    folder = await prepare(repoURL=f"ssh://localhost{parent}")
    assert (folder / "lib/repository/version").read_text() == "one"
    [warning] = empty_submodules(folder)
    assert "lib/gone is empty" in warning
    [logged] = [each for each in caplog.records if "submodule lib/gone" in each.getMessage()]
    assert logged.run_uid == folder.parent.name
    # Each archive alone is within this.
    monkeypatch.setattr("warmrun.runtimed.source.archives.UNPACKED_SOURCE_FILES", 5)
    with pytest.raises(Failure, match="more than 5 entries"):
        await prepare(repoURL=f"ssh://localhost{parent}")
