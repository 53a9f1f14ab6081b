import asyncio
import base64
import json
import time

import pytest

from warmrun.contracts.identity import Identity
from warmrun.security.authorizer import to_get_run, to_invoke_function
from warmrun.security.reviews import IDENTITY_REVIEW, ReviewAuthorizer
from warmrun.security.token import TokenAuthorizer
from warmrun_api import limits
from warmrun_api.errors import (
    AuthorizationUnavailable,
    Forbidden,
    StoreUnavailable,
    Unauthenticated,
)

INVOKE = to_invoke_function("default", "hello")


class Reviewer:
    """Stands for the API server and the clock. The cluster tests use the real ones."""

    def __init__(self):
        self.now = 0.0
        self.allowed = True
        self.failure = None
        self.reviews = []
        self.authorizer = ReviewAuthorizer(self.submit, lambda: self.now)

    async def submit(self, token, kind, fields):
        self.reviews.append(fields)
        await asyncio.sleep(0)
        if self.failure:
            raise self.failure
        if kind is IDENTITY_REVIEW:
            return {"userInfo": {"username": token, "groups": ["team"]}}
        return {"allowed": self.allowed}

    def check(self, token="ada", access=INVOKE):
        return self.authorizer.authorize(token, access)


@pytest.fixture
def api():
    return Reviewer()


def jwt(seconds_left):
    claims = json.dumps({"exp": time.time() + seconds_left}).encode()
    return f"header.{base64.urlsafe_b64encode(claims).decode().rstrip('=')}.signature"


@pytest.mark.parametrize("token", ["", "wrong", "secret ", "sécret"])
async def test_the_local_server_takes_only_its_own_token(token):
    authorizer = TokenAuthorizer("secret")
    await authorizer.authorize("secret", INVOKE)
    with pytest.raises(Unauthenticated):
        await authorizer.authorize(token, INVOKE)
    with pytest.raises(Unauthenticated):
        await authorizer.identify(token)


async def test_a_revoked_right_ends_with_the_cache(api):
    await api.check()
    api.allowed = False
    api.now = limits.GRANT_CACHE_SECONDS - 1
    await api.check()
    api.now += 1
    with pytest.raises(Forbidden, match="create functions/invoke 'hello' in namespace 'default'"):
        await api.check()


async def test_a_decision_ends_with_its_token(api):
    token = jwt(10)
    await api.check(token)
    api.now, api.failure = 10, Unauthenticated("expired")
    with pytest.raises(Unauthenticated):
        await api.check(token)


@pytest.mark.parametrize("token", ["", "é", jwt(-1)], ids=["empty", "not-ascii", "expired"])
async def test_a_hopeless_token_costs_no_review(api, token):
    with pytest.raises(Unauthenticated):
        await api.check(token)
    assert not api.reviews


async def test_a_decision_is_for_one_token_and_one_object(api):
    for token, uid in [("ada", "1"), ("ada", "2"), ("bob", "1"), ("ada", "1")]:
        await api.check(token, to_get_run("default", "hello", uid))
    assert len(api.reviews) == 3


async def test_misses_share_a_review_that_outlives_its_first_caller(api):
    first, *others = [asyncio.create_task(api.check()) for _ in range(20)]
    await asyncio.sleep(0)
    first.cancel()
    await asyncio.gather(*others)
    assert len(api.reviews) == 1


async def test_it_fails_closed_and_remembers_no_failure(api):
    api.failure = StoreUnavailable("connection refused")
    with pytest.raises(AuthorizationUnavailable, match="connection refused"):
        await api.check()
    api.failure = None
    await api.check()


async def test_the_cache_is_bounded_and_refusals_push_no_grant_out(api, monkeypatch):
    monkeypatch.setattr(limits, "CACHED_DECISIONS", 2)
    for token in "abc":
        await api.check(token)
    api.allowed = False
    for token in "xyza":
        with pytest.raises(Forbidden):
            await api.check(token)
    await api.check("b")


async def test_an_identity_is_cached_too(api):
    for _ in range(2):
        assert await api.authorizer.identify("ada") == Identity("ada", groups=("team",))
    assert len(api.reviews) == 1
