"""The cluster's authorizer: it asks Kubernetes, as the caller, and remembers for a short time."""

import asyncio
import base64
import hashlib
import json
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from warmrun.common.tasks import spawn
from warmrun.contracts.identity import Identity
from warmrun.security.authorizer import Access
from warmrun_api import limits
from warmrun_api.errors import AuthorizationUnavailable, Forbidden, Unauthenticated, WarmrunError
from warmrun_api.resources import RUN, Kind

ACCESS_REVIEW = Kind(
    "SelfSubjectAccessReview", "authorization.k8s.io/v1", "selfsubjectaccessreviews"
)
IDENTITY_REVIEW = Kind("SelfSubjectReview", "authentication.k8s.io/v1", "selfsubjectreviews")

# Creates a review of a kind, with these fields, under a token. Returns the review's status.
Submit = Callable[[str, Kind, dict[str, Any]], Awaitable[dict[str, Any]]]

# A token's digest, and the access that it asks for. None asks who holds it.
_Question = tuple[bytes, Access | None]


class _Answer(NamedTuple):
    expiry: float
    status: dict[str, Any] | None  # None if Kubernetes refused the token itself.


class ReviewAuthorizer:
    def __init__(self, submit: Submit, clock: Callable[[], float] = time.monotonic) -> None:
        self._submit = submit
        self._clock = clock
        # Apart, so that a flood of bad tokens pushes no good caller out.
        self._grants: OrderedDict[_Question, _Answer] = OrderedDict()
        self._refusals: OrderedDict[_Question, _Answer] = OrderedDict()
        self._pending: dict[_Question, asyncio.Task[_Answer]] = {}

    async def authorize(self, token: str, access: Access) -> None:
        if not (await self._status(token, access)).get("allowed"):
            raise Forbidden(f"The caller may not {_describe(access)}.")

    async def identify(self, token: str) -> Identity:
        user = (await self._status(token, None))["userInfo"]
        return Identity(user["username"], user.get("uid", ""), tuple(user.get("groups", ())))

    async def _status(self, token: str, access: Access | None) -> dict[str, Any]:
        if not (token and token.isascii()):
            raise Unauthenticated("The request needs a bearer token.")
        question = (hashlib.sha256(token.encode()).digest(), access)
        answer = self._grants.get(question) or self._refusals.get(question)
        if answer is None or answer.expiry <= self._clock():
            # Shielded: one caller that hangs up must not end the review that others wait for.
            answer = await asyncio.shield(self._shared_review(token, question))
        if answer.status is None:
            raise Unauthenticated("Kubernetes does not accept the token. It may have expired.")
        return answer.status

    def _shared_review(self, token: str, question: _Question) -> asyncio.Task[_Answer]:
        def forget(review: asyncio.Task[_Answer]) -> None:
            del self._pending[question]

        if question not in self._pending:
            if len(self._pending) >= limits.PENDING_REVIEWS:
                raise AuthorizationUnavailable("Too many tokens are being checked at once.")
            self._pending[question] = spawn(self._review(token, question), awaited=True)
            self._pending[question].add_done_callback(forget)
        return self._pending[question]

    async def _review(self, token: str, question: _Question) -> _Answer:
        _, access = question
        asked, token_seconds = self._clock(), _seconds_left(token)
        status = await self._ask(token, access) if token_seconds > 0 else None
        if status is not None and (access is None or status.get("allowed")):
            cache, seconds = self._grants, limits.GRANT_CACHE_SECONDS
        else:
            cache, seconds = self._refusals, limits.REFUSAL_CACHE_SECONDS
        self._grants.pop(question, None)
        self._refusals.pop(question, None)
        answer = cache[question] = _Answer(asked + min(seconds, token_seconds), status)
        if len(cache) > limits.CACHED_DECISIONS:
            cache.popitem(last=False)
        return answer

    async def _ask(self, token: str, access: Access | None) -> dict[str, Any] | None:
        try:
            async with asyncio.timeout(limits.REVIEW_SECONDS):
                if access is None:
                    return await self._submit(token, IDENTITY_REVIEW, {})
                return await self._submit(token, ACCESS_REVIEW, {"spec": _review_spec(access)})
        except Unauthenticated:
            return None
        except TimeoutError:
            raise AuthorizationUnavailable(
                f"Kubernetes did not review the caller's rights in {limits.REVIEW_SECONDS} s."
            ) from None
        except WarmrunError as error:
            raise AuthorizationUnavailable(
                f"Kubernetes could not review the caller's rights: {error}"
            ) from None


def _review_spec(access: Access) -> dict[str, Any]:
    attributes = access._asdict() | {"group": RUN.api_version.partition("/")[0]}
    del attributes["uid"]
    return {"resourceAttributes": attributes}


def _describe(access: Access) -> str:
    resource = "/".join(filter(None, [access.resource, access.subresource]))
    # A Run is called by its UID, so the refusal must not reveal its name.
    name = f" {access.name!r}" if access.name and not access.uid else ""
    return f"{access.verb} {resource}{name} in namespace {access.namespace!r}"


def _seconds_left(token: str) -> float:
    """The time until a JWT's `exp`.

    It needs no verifying, since it can only shorten a cached grant.
    """
    try:
        _, claims, _ = token.split(".")
        return float(json.loads(base64.urlsafe_b64decode(claims + "=="))["exp"]) - time.time()
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return float("inf")
