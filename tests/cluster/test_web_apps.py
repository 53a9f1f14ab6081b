"""Web apps behind a real Traefik, which reads the chart's Ingress."""

import base64
import hashlib
import os
import shutil
import ssl
import subprocess
from contextlib import contextmanager, suppress
from http.cookiejar import DefaultCookiePolicy

import httpx
import pytest

from tests.cluster.harness.cluster import until
from tests.cluster.harness.release import HOME, NAMESPACE, PROJECT
from tests.support.web import APPS, WEBHOOK, anonymous, free_port, signed
from warmrun import Client
from warmrun.store.kinds import POD
from warmrun_api import names, ports
from warmrun_api.resources import FUNCTION, Kind

SERVICE = Kind("Service", "v1", "services")
SHARED, OWN = "apps.test", "shop.test"
PUBLIC = {
    "namespaces": [NAMESPACE],
    "url": f"http://{SHARED}",
    "hosts": {OWN: f"{NAMESPACE}/shop"},
    "ingress": {"enabled": True},
}

pytestmark = pytest.mark.skipif(
    not os.environ.get("ON_CLUSTER_NETWORK"), reason="Traefik must reach the Pods' addresses"
)


@contextmanager
def traefik(cluster):
    """It runs outside the cluster, with the rights of KUBECONFIG."""
    port = free_port()
    command = [
        shutil.which("traefik") or PROJECT / ".tools/traefik/bin/traefik",
        "--global.checknewversion=false",
        "--global.sendanonymoususage=false",
        f"--entrypoints.web.address=127.0.0.1:{port}",
        f"--providers.kubernetesingress.namespaces={HOME}",
    ]
    with subprocess.Popen(command, cwd=cluster.folder) as process:
        try:
            with anonymous(f"http://127.0.0.1:{port}") as browser:
                browser.headers["Host"] = SHARED
                yield browser
        finally:
            process.kill()


@contextmanager
def listening_publicly(release):
    def upgrade():
        release.install()
        release.wait()
        until(lambda: not any("deletionTimestamp" in p["metadata"] for p in pods()))

    def pods():
        return release.cluster.list(POD, HOME)

    release.values["public"] = PUBLIC
    try:
        upgrade()
        yield
    finally:
        del release.values["public"]
        upgrade()


def reaches_the_gateway(browser):
    with suppress(httpx.TransportError):
        return names.ERROR_HEADER in browser.get("/").headers


def test_apps_are_public_only_once_the_chart_says_so(cluster, release):
    with Client(context=cluster.context, namespace=NAMESPACE) as client:
        told = []
        hook = client.deploy(
            "hook", WEBHOOK, public=True, env={"WEBHOOK_SECRET": "s"}, progress=told.append
        )
        shop = client.deploy("shop", APPS, handler="wsgi", interface="wsgi", public=True)
        try:
            assert hook.status.public_url is None
            assert any("public.namespaces" in line for line in told)
            with (
                cluster.reach(release.pods("gateway")[0], ports.GATEWAY_PUBLIC) as (host, port),
                pytest.raises(httpx.ConnectError),
            ):
                httpx.get(f"http://{host}:{port}/", trust_env=False)
            check_with_a_token(cluster, shop)

            with listening_publicly(release), traefik(cluster) as browser:
                until(lambda: reaches_the_gateway(browser))
                check_the_shared_host(client, browser)
                check_the_own_host(client, browser)
                cluster.patch(FUNCTION, NAMESPACE, "hook", {"spec": {"public": False}})
                until(lambda: browser.post(f"/{NAMESPACE}/hook").status_code == 404)
        finally:
            client.delete("hook")
            client.delete("shop")


def check_with_a_token(cluster, shop):
    url = httpx.URL(shop.status.web_url)
    authority = base64.b64decode(shop.status.endpoint.ca_bundle).decode()
    token = cluster.token(NAMESPACE, names.CALLER_ROLE)
    with (
        cluster.reach(cluster.get(SERVICE, HOME, names.GATEWAY_SERVICE), 443) as (host, port),
        httpx.Client(verify=ssl.create_default_context(cadata=authority), trust_env=False) as http,
    ):
        request = {
            "url": url.copy_with(host=host, port=port),
            "extensions": {"sni_hostname": url.host},
        }
        seen = http.get(**request, headers={"Authorization": f"Bearer {token}"}).json()
        assert (f"{seen['root']}/", "authorization" in seen["headers"]) == (url.path, False)
        assert http.get(**request).status_code == 401


def check_the_shared_host(client, browser):
    url = until(lambda: client.get("hook").status.public_url)
    assert url == f"http://{SHARED}/{NAMESPACE}/hook/"
    body = b'{ "action":  "opened" }\n'
    for secret, status in (("s", 202), ("guess", 401)):
        reply = browser.post(f"/{NAMESPACE}/hook/", content=body, headers=signed(body, secret))
        assert reply.status_code == status
    for path in ("/healthz", f"/v1/namespaces/{NAMESPACE}/functions", f"/{NAMESPACE}/shop/"):
        assert browser.get(path).headers[names.ERROR_HEADER] == "NotFound"


def check_the_own_host(client, browser):
    assert until(lambda: client.get("shop").status.public_url) == f"http://{OWN}/"
    own, body = {"Host": OWN}, os.urandom(2**24)
    seen = browser.put(f"/{NAMESPACE}/hook/a%20b", content=body, headers=own).json()
    assert (seen["root"], seen["raw"]) == ("", f"/{NAMESPACE}/hook/a%20b")
    assert seen["sha256"] == hashlib.sha256(body).hexdigest()
    assert len(browser.get("/download?16", headers=own).content) == 2**24
    # httpx cannot send back a cookie that is not ASCII.
    browser.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=[]))
    assert len(browser.get("/cookies", headers=own).headers.get_list("set-cookie")) == 2
    with browser.stream("GET", "/events?closed", headers=own) as events:
        assert next(events.iter_lines()) == "data: tick"
