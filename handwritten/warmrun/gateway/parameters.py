"""Reads a route's parameters from a request, and holds them to the spec's bounds."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from starlette.datastructures import QueryParams

from warmrun.common.invocation_ids import new_invocation_id
from warmrun.gateway.http.exchange import INVOCATION_ID_HEADER, Exchange
from warmrun_api.errors import InvalidRequest
from warmrun_api.routes import INVOCATION_ID, Parameter

# The name and text of each parameter in a request's path.
PathValues = tuple[tuple[str, str], ...]

# Calls repeat a few paths, so each is matched and checked once.
REMEMBERED_PATHS = 1024

# Python's own `int` and `float` also take underscores, spaces, `nan` and the digits of any script.
_SPELLINGS: dict[type, tuple[re.Pattern[str], Callable[[str], float]]] = {
    bool: (re.compile("true|false"), "true".__eq__),
    int: (re.compile("-?[0-9]{1,19}"), int),
    float: (re.compile(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"), float),
}
_TRACEPARENT = re.compile(
    r"(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}"
)


class Parameters:
    def __init__(self, parameters: list[Parameter]) -> None:
        self._absent = dict.fromkeys(each.keyword for each in parameters)
        self._in_path = [each for each in parameters if each.location == "path"]
        self._in_query = [each for each in parameters if each.location == "query"]
        self._in_headers = {
            each.wire.lower().encode(): each for each in parameters if each.location == "header"
        }
        self._of_path = lru_cache(REMEMBERED_PATHS)(self._check_path)

    def _check_path(self, path_values: PathValues) -> dict[str, Any]:
        texts = dict(path_values)
        given = {each.keyword: value_of(each, texts[each.wire]) for each in self._in_path}
        return self._absent | given

    def of(self, exchange: Exchange, path_values: PathValues) -> dict[str, Any]:
        """The handler's keyword arguments: None for each parameter that is absent."""
        values = self._of_path(path_values).copy()
        for name in self._in_headers.keys() & exchange.headers.keys():
            parameter = self._in_headers[name]
            values[parameter.keyword] = value_of(
                parameter, exchange.headers[name].decode("latin-1")
            )
        if self._in_query and exchange.scope["query_string"]:
            query = QueryParams(exchange.scope["query_string"])
            for parameter in self._in_query:
                if len(query.getlist(parameter.wire)) > 1:
                    raise InvalidRequest(f"{parameter.wire} must be given only once")
                if parameter.wire in query:
                    values[parameter.keyword] = value_of(parameter, query[parameter.wire])
        return values


def invocation_id_of(exchange: Exchange) -> str:
    """The caller's ID if it is fit to be echoed, and else a new one."""
    if given := exchange.headers.get(INVOCATION_ID_HEADER):
        with suppress(InvalidRequest):
            return str(value_of(INVOCATION_ID, given.decode("latin-1")))
    return new_invocation_id()


def trace_context(traceparent: str | None) -> str:
    """Empty in place of a malformed one."""
    return traceparent if traceparent and _TRACEPARENT.fullmatch(traceparent) else ""


def value_of(parameter: Parameter, text: str) -> Any:
    """No refusal repeats the text, which may be long or hostile."""
    if parameter.type is str:
        if parameter.max_length is not None and len(text) > parameter.max_length:
            raise InvalidRequest(
                f"{parameter.wire} is over the limit of {parameter.max_length} characters"
            )
        if parameter.pattern is None or parameter.pattern.fullmatch(text):
            return text
    else:
        spelling, convert = _SPELLINGS[parameter.type]
        if spelling.fullmatch(text) and _within(parameter, value := convert(text)):
            return value
    raise InvalidRequest(f"{parameter.wire} must be {parameter.must_be}")


def _within(parameter: Parameter, value: float) -> bool:
    low, high = parameter.minimum, parameter.maximum
    return (low is None or value >= low) and (high is None or value <= high)
