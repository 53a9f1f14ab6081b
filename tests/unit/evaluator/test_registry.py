"""The ways in which a registry can fail. The cluster's tests use a real one."""

import hashlib
import json
from dataclasses import replace

import httpx
import pytest

from warmrun.evaluator.images import parse_image
from warmrun.evaluator.pods.registry import Registry
from warmrun_api import limits
from warmrun_api.errors import ImagePullFailed

IMAGE = parse_image("registry.test/fn:v1", "")
CONFIG = json.dumps({"config": {"Entrypoint": ["/fn"], "Cmd": ["--fast"]}}).encode()
CONFIG_DIGEST = f"sha256:{hashlib.sha256(CONFIG).hexdigest()}"


def healthy(request):
    if "/manifests/" in request.url.path:
        return httpx.Response(200, json={"config": {"digest": CONFIG_DIGEST}})
    return httpx.Response(200, content=CONFIG)


def registry_of(handler, logins=(("user", "secret"),)):
    async def logins_for(image):
        return logins

    return Registry(httpx.AsyncClient(transport=httpx.MockTransport(handler)), logins_for, {})


def challenge(header):
    return httpx.Response(401, headers={"www-authenticate": header})


async def test_a_login_goes_to_the_registry_but_not_where_it_redirects():
    seen = []

    def handler(request):
        seen.append((request.url.host, "authorization" in request.headers))
        if seen[-1] == ("registry.test", False):
            return challenge('Basic realm="x"')
        if request.url.host == "registry.test" and "/blobs/" in request.url.path:
            return httpx.Response(307, headers={"location": "https://storage.test/blob"})
        return healthy(request)

    registry = registry_of(handler)
    for _ in range(2):
        assert (await registry.inspect(IMAGE)).command == ["/fn", "--fast"]
    assert seen[1:] == [("registry.test", True), ("registry.test", True), ("storage.test", False)]


@pytest.mark.parametrize("header", ['Basic realm="x"', 'Bearer realm="https://auth.test/token"'])
async def test_a_stale_login_does_not_hide_a_good_one(header):
    def handler(request):
        if request.headers.get("authorization") not in ("Basic YTpuZXc=", "Bearer granted"):
            return challenge(header)
        is_login = request.url.host == "auth.test"
        return httpx.Response(200, json={"token": "granted"}) if is_login else healthy(request)

    assert await registry_of(handler, [("a", "old"), ("a", "new")]).inspect(IMAGE)
    with pytest.raises(ImagePullFailed, match="wants a login"):
        await registry_of(handler, [("a", "old")]).inspect(IMAGE)


async def test_a_constraint_gets_the_highest_tag_of_all_pages():
    def handler(request):
        if "tags" not in request.url.path:
            return healthy(request)
        if request.url.query:
            return httpx.Response(200, json={"tags": ["v1.3.0", "v2.0.0"]})
        link = {"link": '</v2/fn/tags/list?last=x>; rel="next"'}
        return httpx.Response(200, json={"tags": ["v1.2.0"]}, headers=link)

    inspection = await registry_of(handler).inspect(replace(IMAGE, tag="^1", is_range=True))
    assert str(inspection.image) == "registry.test/fn:v1.3.0"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (httpx.Response(429), "limits our rate"),
        (httpx.Response(200, text="<html>"), "malformed"),
        (httpx.Response(200, json={"config": {"digest": CONFIG_DIGEST}}), "another digest"),
        (httpx.Response(200, json={"manifests": [{"platform": {"os": "windows"}}]}), "for Linux"),
        (httpx.Response(200, content=b" " * (limits.REGISTRY_REPLY_BYTES + 1)), "bytes"),
        (challenge('Bearer realm="http://auth.test/token"'), "plain HTTP"),
    ],
)
async def test_a_bad_reply_is_a_pull_failure(reply, cause):
    def handler(request):
        return httpx.Response(reply.status_code, headers=reply.headers, content=reply.content)

    with pytest.raises(ImagePullFailed, match=f"cannot pull registry.test/fn:v1: .*{cause}"):
        await registry_of(handler).inspect(IMAGE)
