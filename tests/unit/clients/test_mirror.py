"""`AsyncClient` keeps in step with `Client`."""

import inspect
from collections.abc import AsyncIterable, Generator, Iterable
from typing import Any, get_origin

import pytest

from warmrun import AsyncClient, Client
from warmrun.sdk.spawning import AsyncSpawnedCall, SpawnedCall

# The types that differ on purpose.
TWINS = {SpawnedCall: AsyncSpawnedCall}
EITHER_ITERABLE = Iterable[Any] | AsyncIterable[Any]


def parameters_of(signature):
    return [
        each.replace(annotation=Iterable[Any]) if each.annotation == EITHER_ITERABLE else each
        for each in signature.parameters.values()
    ]


def public(subject):
    return sorted(name for name in vars(subject) if not name.startswith("_"))


def test_they_have_the_same_methods_and_attributes():
    assert public(AsyncClient) == public(Client), "mirror it in sdk/async_client.py"
    url = "https://gateway.test"
    assert {*public(Client(url))} - {*public(AsyncClient(url))} == {"objects"}
    assert inspect.signature(AsyncClient) == inspect.signature(Client)


@pytest.mark.parametrize("name", public(Client))
def test_a_method_takes_the_same_arguments_and_does_not_block(name):
    mirror = getattr(AsyncClient, name)
    ours, theirs = inspect.signature(mirror), inspect.signature(getattr(Client, name))
    assert parameters_of(ours) == parameters_of(theirs)
    if get_origin(theirs.return_annotation) is Generator:
        assert inspect.isasyncgenfunction(mirror)
    else:
        assert inspect.iscoroutinefunction(mirror)
        assert ours.return_annotation == TWINS.get(
            theirs.return_annotation, theirs.return_annotation
        )
