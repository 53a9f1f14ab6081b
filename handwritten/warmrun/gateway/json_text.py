"""Checks of a request's JSON. A call's input is checked without being parsed."""

from array import array
from codecs import BOM_UTF8
from functools import lru_cache
from itertools import accumulate
from typing import Any

import orjson

from warmrun_api.errors import InvalidRequest, UnsupportedMediaType
from warmrun_api.limits import JSON_DEPTH

# As signed bytes, an opening bracket becomes +1 and a closing one -1.
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[{]}"'))


def call_input(body: bytes, content_type: bytes) -> bytes:
    """The JSON text to pass on. Only a body that does not claim to be JSON is parsed here."""
    body = body.removeprefix(BOM_UTF8)
    if not body:
        return b"null"
    if not _claims_json(content_type):
        parse(body, content_type)
    elif len(body) > JSON_DEPTH:
        _check_depth(body)
    return body


def checked_input(body: bytes, content_type: bytes) -> bytes:
    """The JSON text to store. It is always parsed, since no worker answers this request."""
    body = body.removeprefix(BOM_UTF8) or b"null"
    parse(body, content_type)
    return body


def parse(body: bytes, content_type: bytes) -> Any:
    _check_depth(body)
    try:
        return orjson.loads(body.removeprefix(BOM_UTF8))
    except orjson.JSONDecodeError as error:
        refusal = InvalidRequest if _claims_json(content_type) else UnsupportedMediaType
        raise refusal(f"the body is not JSON: {error}") from None


def depth(text: bytes) -> int:
    """How deeply arrays and objects nest, in time that is linear and nearly all spent in C."""
    if b"\\" in text:
        text = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    structure = text.translate(_STEPS, _NOT_STRUCTURE).replace(b'""', b"")
    outside_strings = b"".join(structure.split(b'"')[::2])
    return max(accumulate(array("b", outside_strings)), default=0)


def _check_depth(body: bytes) -> None:
    may_be_deep = len(body) > JSON_DEPTH and (_has_many(b"[", body) or _has_many(b"{", body))
    if may_be_deep and depth(body) > JSON_DEPTH:
        raise InvalidRequest(f"the body's JSON nests deeper than the limit of {JSON_DEPTH} levels")


def _has_many(bracket: bytes, body: bytes) -> bool:
    """Whether the bracket occurs half as often as the depth limit.

    On long text, `find` beats `count`.
    """
    position = found = 0
    while found < JSON_DEPTH // 2 and (position := body.find(bracket, position) + 1):
        found += 1
    return found == JSON_DEPTH // 2


@lru_cache(maxsize=16)
def _claims_json(content_type: bytes) -> bool:
    return content_type.partition(b";")[0].rstrip().lower().endswith((b"/json", b"+json"))
