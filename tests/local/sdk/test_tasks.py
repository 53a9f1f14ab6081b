import pytest

from tests.support.projects import write_files
from warmrun_api.errors import AlreadyExists, NotFound
from warmrun_api.models import RunPhase


def test_a_folder_runs_with_arguments_and_secrets(server, name, tmp_path):
    files = {
        "main.sh": 'cat data.txt; echo "$1 $KEY" >&2; exit 3',
        "data.txt": "x\n",
        ".env": "KEY=k",
    }
    write_files(tmp_path, files)
    result = server.client.run(tmp_path, ["a b"], name=name, env_file=tmp_path / ".env")
    assert (result.stdout, result.stderr, result.exit_code, result.ok) == (
        "x\n",
        "a b k\n",
        3,
        False,
    )
    with pytest.raises(NotFound):
        server.api.delete_secret("default", f"{name}.env")
    with pytest.raises(AlreadyExists):
        server.client.run(tmp_path, name=name, env_file=tmp_path / ".env")


def test_a_task_is_tried_again_if_asked(server, tmp_path):
    write_files(tmp_path, {"flaky.sh": 'echo try; [ -e "$1" ] || { touch "$1"; exit 1; }'})
    result = server.client.run(tmp_path / "flaky.sh", [str(tmp_path / "tried")], attempts=2)
    assert (result.phase, result.stdout) == (RunPhase.SUCCEEDED, "try\ntry\n")


def test_a_misspelt_runtime_fails_at_once_and_leaves_nothing(server, name, tmp_path):
    write_files(tmp_path, {"job.py": ""})
    with pytest.raises(NotFound, match="pyhton"):
        server.client.run(tmp_path / "job.py", runtime="pyhton", name=name)
    with pytest.raises(NotFound):
        server.client.get(name)
