import asyncio
import os
import pty
import subprocess
import sys

import aiohttp
import pytest

from tests.support.kubeconfigs import AsKubectl, Refused, WithKubeconfig
from warmrun.sdk.connect import kubernetes, oidc, pod
from warmrun.sdk.connect.kubeconfig import proxy_for
from warmrun.sdk.connect.kubernetes import KubeContext
from warmrun_api import names
from warmrun_api.errors import Forbidden, InvalidRequest, Unauthenticated, Unreachable, WarmrunError


class TestAsKubectl(AsKubectl):
    @pytest.fixture
    def get(self, config):
        async def get():
            async with aiohttp.ClientSession() as http:
                try:
                    await KubeContext("test", http).request("/version")
                except WarmrunError as error:
                    assert "\n" not in error.detail
                    raise Refused(error.detail) from error

        return lambda: asyncio.run(get())


class TestTheGatewaysToken(WithKubeconfig):
    @pytest.fixture
    async def http(self):
        async with aiohttp.ClientSession() as http:
            yield http

    @pytest.fixture
    def token(self, config, http):
        kube = KubeContext("test", http)
        return lambda: kube.gateway_token("team")

    @pytest.mark.parametrize("account", [names.DEPLOYER_ROLE, names.CALLER_ROLE])
    async def test_with_as_it_is_one_that_the_other_user_may_borrow(
        self, config, api, token, account
    ):
        config.write({"token": "administrator", "as": "ada"})
        granted = 201, {"status": {"token": "borrowed"}}, {}
        api.answer = lambda request: granted if account in request.path else (403, {}, {})
        assert await token() == "borrowed"
        assert {request.headers["impersonate-user"] for request in api.seen} == {"ada"}

    async def test_whoever_may_borrow_none_is_told_the_roles(self, config, api, token):
        config.write({"token": "administrator", "as": "ada"})
        api.answer = lambda _: (403, {}, {})
        with pytest.raises(Forbidden, match=names.CALLER_TOKEN_ROLE):
            await token()

    async def test_a_plugin_runs_again_only_for_a_token_that_is_refused(
        self, config, api, token, monkeypatch
    ):
        monkeypatch.setattr(kubernetes, "_CHECK_SECONDS", 0)
        runs = config.folder / "runs"
        config.write(config.plugin(f"printf x >>{runs}", f'{{"token": "$(cat {runs})"}}'))
        assert await asyncio.gather(token(), token(), token()) == ["x"] * 3
        api.answer = lambda request: (
            200 if "xx" in request.headers["authorization"] else 401,
            {},
            {},
        )
        assert await token() == "xx"

    async def test_a_plugin_runs_again_once_its_token_has_expired(self, config, token):
        runs = config.folder / "runs"
        status = f'{{"token": "$(cat {runs})", "expirationTimestamp": "2001-01-01T00:00:00Z"}}'
        config.write(config.plugin(f"printf x >>{runs}", status))
        assert [await token(), await token()] == ["x", "xx"]

    async def test_programs_that_start_together_spend_one_refresh_token(self, config, api, http):
        config.write(config.oidc(seconds_left=-1))
        tokens = [KubeContext("test", http).gateway_token("team") for _ in range(3)]
        assert await asyncio.gather(*tokens) == [api.id_token] * 3
        assert config.saved_login()["refresh-token"] == "after-first"

    async def test_a_refresh_token_is_not_spent_if_its_successor_cannot_be_saved(
        self, config, api, token, monkeypatch
    ):
        monkeypatch.setattr(oidc, "_LOCK_SECONDS", 0)
        config.write(config.oidc(seconds_left=-1))
        (config.folder / "config.lock").touch()
        with pytest.raises(Unauthenticated, match=r"config\.lock exists"):
            await token()
        assert api.refresh_token == "first"

    async def test_a_revoked_login_leaves_the_file_as_it_was(self, config, api, token):
        config.write(config.oidc(seconds_left=-1))
        api.refresh_token, before = "another", config.file.read_bytes()
        with pytest.raises(Unauthenticated, match=r"invalid_grant.*Log in again"):
            await token()
        assert config.file.read_bytes() == before
        assert not (config.folder / "config.lock").exists()

    async def test_google_s_provider_gives_its_saved_token(self, config, token):
        saved = {"access-token": "saved", "expiry": "2999-01-01T00:00:00Z"}
        config.write({"auth-provider": {"name": "gcp", "config": saved}})
        assert await token() == "saved"

    @pytest.mark.parametrize(
        ("user", "cluster", "cause"),
        [
            ({"token": "t"}, {"proxy-url": "socks5://127.0.0.1:1"}, "`proxy-url` names a socks5"),
            ({"token": "t"}, {"server": None}, "no `server`"),
            ({"token": "t"}, {"certificate-authority": "absent.crt"}, "absent.crt"),
            ({"token": ["t"]}, {}, "`token` of u"),
            ({"auth-provider": {"name": "azure"}}, {}, "azure is not supported"),
            ({"username": "ada", "password": "secret"}, {}, "no token and no certificate"),
        ],
    )
    async def test_what_cannot_work_is_refused_in_one_line(
        self, config, token, user, cluster, cause
    ):
        config.write(user, **cluster)
        with pytest.raises(WarmrunError, match=cause) as refusal:
            await token()
        assert "\n" not in refusal.value.detail

    def test_a_plugin_asks_on_the_terminal(self, config, api):
        asks = "printf 'Code: ' >&2; read code"
        config.write(config.plugin(asks, '{"token": "$code"}', interactiveMode="IfAvailable"))
        api.answer = lambda _: (404, {}, {})
        keyboard, terminal = pty.openpty()
        command = [sys.executable, "-c", "import warmrun; warmrun.Client(context='test')"]
        with subprocess.Popen(command, stdin=terminal, stderr=subprocess.PIPE) as client:
            assert client.stderr.read(6) == b"Code: "
            os.write(keyboard, b"1234\n")
            client.communicate()
        os.close(keyboard)
        os.close(terminal)
        assert api.seen[0].headers["authorization"] == "Bearer 1234"


class TestInsideAPod(WithKubeconfig):
    @pytest.fixture(autouse=True)
    def inside(self, api, tmp_path, monkeypatch):
        (tmp_path / "token").write_text("mounted")
        monkeypatch.setattr(pod, "ACCOUNT", tmp_path)
        monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
        monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(api.server_port))
        api.answer = lambda _: (200, {"data": {"url": "https://gateway.invalid"}}, {})

    def test_it_waits_as_long_as_a_429_asks(self, api):
        api.throttle(times=1, seconds=1)
        assert pod.connect("team").server.url == "https://gateway.invalid"
        assert api.seen[1].time - api.seen[0].time >= 1

    def test_it_gives_up_if_that_is_too_long(self, api):
        api.throttle(times=1, seconds=3600)
        with pytest.raises(Unreachable, match="slow down"):
            pod.connect("team")


def test_the_environment_s_proxy_is_chosen_as_go_does(monkeypatch):
    monkeypatch.setenv("https_proxy", "proxy.invalid:3128")
    monkeypatch.setenv("no_proxy", ".inside.invalid, 192.0.2.0/24")
    assert proxy_for("https://api.invalid") == "http://proxy.invalid:3128"
    for host in ("api.inside.invalid", "192.0.2.7", "localhost", "127.0.0.1", "[::1]"):
        assert proxy_for(f"https://{host}:6443") is None
    monkeypatch.setenv("https_proxy", "socks5://proxy.invalid")
    with pytest.raises(InvalidRequest, match="HTTPS_PROXY names a socks5 proxy"):
        proxy_for("https://api.invalid")
