import json

import pytest

from tests.support.projects import write_files
from warmrun.sdk.deployments import Deployment
from warmrun.sdk.errors import DeployFailed, Superseded
from warmrun_api.errors import NotFound

READS_ENV = "import os\ndef handler(name):\n    return os.environ.get(name)"


def returning(folder, value):
    return write_files(folder, {"app.py": f"def handler(event):\n    return {value!r}"}) / "app.py"


def test_a_file_gives_way_to_a_folder_at_the_same_url(server, name, tmp_path):
    first = server.client.deploy(name, returning(tmp_path, "file"), pool={"maxWorkers": 2})
    assert server.client.invoke(name) == "file"
    files = {
        "main.py": "from kit import word\ndef handler(event):\n    return word",
        "kit/__init__.py": "word = open('kit/word.txt').read()",
        "kit/word.txt": "folder",
    }
    second = server.client.deploy(name, write_files(tmp_path / "project", files))
    assert server.client.invoke(name) == "folder"
    assert second.status.endpoint.url == first.status.endpoint.url
    assert second.spec.pool.max_workers is None


def test_deploying_the_same_again_keeps_the_runs_and_their_number(server, name, tmp_path):
    first = server.client.deploy(name, returning(tmp_path, 1), replicas=2)
    second = server.client.deploy(name, returning(tmp_path, 1))
    assert len(second.status.runs) == 2
    assert second.status.runs == first.status.runs


def test_a_version_that_cannot_load_is_reported_and_the_last_one_serves(server, name, tmp_path):
    server.client.deploy(name, returning(tmp_path, "good"))
    write_files(tmp_path, {"app.py": "import absent_module"})
    with pytest.raises(DeployFailed, match=r"(?s)app\.py.*absent_module.*still serving"):
        server.client.deploy(name, tmp_path / "app.py")
    assert server.client.invoke(name) == "good"


def test_after_a_failure_the_same_code_gets_a_fresh_try(server, name, tmp_path):
    needed = tmp_path / "needed"
    write_files(tmp_path, {"app.py": f"open({str(needed)!r}).close()\n{READS_ENV}"})
    with pytest.raises(DeployFailed, match="FileNotFoundError"):
        server.client.deploy(name, tmp_path / "app.py")
    needed.touch()
    assert server.client.deploy(name, tmp_path / "app.py").status.ready_replicas == 1


def test_a_deploy_does_not_claim_a_later_ones_success(server, name, tmp_path):
    write_files(tmp_path, {"slow.py": "import time\ntime.sleep(600)"})
    slow = Deployment.of(name, tmp_path / "slow.py").start(server.client.objects)
    server.client.deploy(name, returning(tmp_path, "later"))
    with pytest.raises(Superseded):
        slow.wait()


def test_an_env_file_stays_out_of_objects_and_a_redeploy_reads_it_again(server, name, tmp_path):
    client, env_file = server.client, tmp_path / ".env"
    write_files(tmp_path, {"app.py": READS_ENV})

    def deploy(text):
        env_file.write_text(text)
        return client.deploy(name, tmp_path, env_file=env_file, env={"MODE": "given"})

    deploy("KEY=first-secret\nMODE=filed")
    assert [client.invoke(name, each) for each in ("KEY", "MODE")] == ["first-secret", "given"]
    changed = deploy("KEY=second-secret")
    assert client.invoke(name, "KEY") == "second-secret"
    assert deploy("KEY=second-secret").status.revision == changed.status.revision
    visible = json.dumps([changed.document(), client.api.list_runs("default").document()])
    assert "second-secret" not in visible + server.log.read_text()

    notes = []
    client.deploy(name, tmp_path, progress=notes.append)
    assert "KEY, MODE" in notes[0]
    client.delete(name)
    with pytest.raises(NotFound):
        client.api.delete_secret("default", f"{name}.env")
