"""How a kubeconfig is read. These tests run on our client, and on kubectl to show it agrees."""

import json
import os
import stat

import pytest
import yaml

from tests.support.api_server import api_stand_in, jwt

EXEC_VERSION = "client.authentication.k8s.io/v1"


class Refused(Exception):
    pass


class Kubeconfig:
    """The file `config`, whose context `test` leads to `api`."""

    def __init__(self, folder, api):
        self.folder, self.api, self.file = folder, api, folder / "config"

    def write(self, user, **cluster):
        cluster = {"server": self.api.url, "certificate-authority": "ca.crt"} | cluster
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "c", "cluster": cluster}],
            "contexts": [{"name": "test", "context": {"cluster": "c", "user": "u"}}],
            "users": [{"name": "u", "user": user}],
        }
        self.file.write_text(yaml.safe_dump(config))
        self.file.chmod(0o600)

    def plugin(self, script="", status='{"token": "plugged"}', **fields):
        """A user whose plugin runs `script`, and then prints `status`."""
        printed = (
            f'{{"apiVersion": "{EXEC_VERSION}", "kind": "ExecCredential", "status": {status}}}'
        )
        (self.folder / "plugin").write_text(f"#!/bin/sh\n{script}\ncat <<END\n{printed}\nEND\n")
        (self.folder / "plugin").chmod(0o700)
        plugin = {"apiVersion": EXEC_VERSION, "command": "./plugin", "interactiveMode": "Never"}
        return {"exec": plugin | fields}

    def oidc(self, seconds_left):
        config = {
            "idp-issuer-url": self.api.url,
            "idp-certificate-authority": str(self.api.ca_file),
            "client-id": "cli",
            "id-token": jwt(seconds_left),
            "refresh-token": "first",
        }
        return {"auth-provider": {"name": "oidc", "config": config}}

    def saved_login(self):
        return yaml.safe_load(self.file.read_text())["users"][0]["user"]["auth-provider"]["config"]


class WithKubeconfig:
    @pytest.fixture
    def api(self, tmp_path):
        with api_stand_in(tmp_path) as api:
            yield api

    @pytest.fixture
    def config(self, tmp_path, api, monkeypatch):
        config = Kubeconfig(tmp_path, api)
        monkeypatch.setenv("KUBECONFIG", str(config.file))
        return config


class AsKubectl(WithKubeconfig):
    """The fixture `get` makes one request in the context `test`, or raises `Refused`."""

    @pytest.fixture
    def token(self, get, api):
        """Makes a request, and gives the token that it bore."""

        def token():
            get()
            return api.seen[-1].headers["authorization"].removeprefix("Bearer ")

        return token

    @pytest.mark.parametrize("content", [None, "", "# Nothing yet\n", "users: null\n"])
    def test_an_empty_or_missing_file_is_passed_over(self, config, token, monkeypatch, content):
        config.write({"token": "plain"})
        other = config.folder / "other"
        if content is not None:
            other.write_text(content)
        for paths in ([config.file, other], [other, "", config.file]):
            monkeypatch.setenv("KUBECONFIG", os.pathsep.join(map(str, paths)))
            assert token() == "plain"

    def test_the_first_file_wins_and_paths_start_at_it(self, config, token, monkeypatch):
        config.write({"token": "second"})
        first = config.folder / "elsewhere" / "config"
        first.parent.mkdir()
        first.write_text("users: [{name: u, user: {tokenFile: token}}]")
        first.with_name("token").write_text("first\n")
        monkeypatch.setenv("KUBECONFIG", f"{first}{os.pathsep}{config.file}")
        assert token() == "first"

    def test_every_as_field_is_sent(self, config, get, api):
        others = {"as-uid": "7", "as-groups": ["a", "b"], "as-user-extra": {"x.io/why": ["test"]}}
        config.write({"token": "plain", "as": "ada", **others})
        get()
        assert {k: v for k, v in api.seen[-1].headers.items() if "impersonate" in k} == {
            "impersonate-user": "ada",
            "impersonate-uid": "7",
            "impersonate-group": "a,b",
            "impersonate-extra-x.io%2fwhy": "test",
        }

    def test_groups_with_no_user_are_refused(self, config, get, api):
        config.write({"token": "plain", "as-groups": ["a"]})
        with pytest.raises(Refused):
            get()
        assert not api.seen

    def test_a_plugin_is_found_beside_the_file_and_is_heard(self, config, token, capfd):
        script = 'echo "Open $PAGE for $1" >&2'
        config.write(config.plugin(script, args=["ada"], env=[{"name": "PAGE", "value": "this"}]))
        assert token() == "plugged"
        assert "Open this for ada" in capfd.readouterr().err

    def test_a_plugin_is_told_of_the_cluster_if_it_asks(self, config, get, api):
        script = f'echo "$KUBERNETES_EXEC_INFO" >{config.folder}/told'
        extension = {"name": "client.authentication.k8s.io/exec", "extension": {"audience": "a"}}
        config.write(config.plugin(script, provideClusterInfo=True), extensions=[extension])
        get()
        spec = json.loads((config.folder / "told").read_text())["spec"]
        assert spec["interactive"] is False
        assert spec["cluster"].keys() == {"server", "config", "certificate-authority-data"}
        assert (spec["cluster"]["server"], spec["cluster"]["config"]) == (
            api.url,
            {"audience": "a"},
        )

    def test_a_written_token_wins_over_a_plugin(self, config, token):
        config.write(config.plugin() | {"token": "plain"})
        assert token() == "plain"

    @pytest.mark.parametrize(
        ("plugin", "cause"),
        [
            ({"script": "exit 3"}, "exit code 3"),
            ({"status": "{}"}, "token"),
            ({"command": "no-such-plugin", "installHint": "Ask\nAda."}, r"Ask\sAda"),
            ({"interactiveMode": "Always"}, "standard input"),
        ],
    )
    def test_a_plugin_that_cannot_work_is_refused(self, config, get, plugin, cause):
        config.write(config.plugin(**plugin))
        with pytest.raises(Refused, match=cause):
            get()

    def test_a_valid_oidc_login_is_left_alone(self, config, token, api):
        config.write(config.oidc(seconds_left=200))
        before = config.file.read_bytes()
        assert token() == config.saved_login()["id-token"]
        assert (config.file.read_bytes(), api.refresh_token) == (before, "first")

    def test_a_renewed_oidc_login_is_saved(self, config, token, api):
        config.write(config.oidc(seconds_left=-1))
        linked = config.file.rename(config.folder / "linked")
        config.file.symlink_to(linked)
        assert token() == token() == api.id_token == config.saved_login()["id-token"]
        assert config.saved_login()["refresh-token"] == api.refresh_token == "after-first"
        assert config.file.is_symlink()
        assert stat.S_IMODE(linked.stat().st_mode) == 0o600

    def test_it_waits_as_long_as_a_429_asks(self, config, get, api):
        config.write({"token": "plain"})
        api.throttle(times=1, seconds=1)
        get()
        assert api.seen[1].time - api.seen[0].time >= 1
