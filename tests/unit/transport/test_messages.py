"""No field works in one process and is lost between two."""

import dataclasses
import inspect
import typing
from collections.abc import AsyncIterator, Mapping, Sequence
from enum import Enum
from pathlib import Path
from types import UnionType

import orjson
import pytest

from warmrun.contracts.dataplane import LogQuery
from warmrun.contracts.invoker import Call, Envelope, Reply, StreamEnd
from warmrun.contracts.runtime_server import (
    FunctionWorkload,
    Registration,
    TaskResult,
    TaskWorkload,
)
from warmrun.transport.rpc import messages
from warmrun.transport.rpc.codec import Codec, require_same_fields
from warmrun_api.envelope import envelope_from_json
from warmrun_api.grpc import warmrun_v1_pb2 as pb
from warmrun_api.models import Pool

SAMPLES = {bytes: b"\xff", bool: True, float: 1.5, Path: Path("/a"), Pool: Pool(min_workers=0)}


def filled(kind, name=""):
    """A value in which every field, whatever is added later, differs from its default."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (UnionType, typing.Union):
        return filled(arguments[0], name)
    if origin in (Mapping, tuple, Sequence, AsyncIterator):
        return {name: "value"} if origin is Mapping else (name, "second")
    if kind in SAMPLES:
        return SAMPLES[kind]
    if kind in (str, int):
        return name if kind is str else len(name)
    if issubclass(kind, Enum):
        return list(kind)[-1]
    hints = typing.get_type_hints(kind)
    return kind(**{name: filled(hints[name], name) for name in inspect.signature(kind).parameters})


def carried(message):
    return type(message).FromString(message.SerializeToString())


@pytest.mark.parametrize(
    ("kind", "codec"),
    [
        (FunctionWorkload, messages.FUNCTION),
        (TaskWorkload, messages.TASK),
        (TaskResult, messages.TASK_RESULT),
        (Registration, messages.REGISTRATION),
        (LogQuery, messages.LOG_QUERY),
    ],
)
def test_every_field_of_a_request_crosses(kind, codec):
    # Field by field, since `==` may leave some out.
    arrived = codec.unpack(carried(codec.pack(filled(kind))))
    assert dataclasses.astuple(arrived) == dataclasses.astuple(filled(kind))


@pytest.mark.parametrize("pool", [None, Pool()])
def test_no_pool_and_an_empty_pool_stay_apart(pool):
    workload = dataclasses.replace(filled(FunctionWorkload), pool=pool, options={})
    assert messages.FUNCTION.unpack(carried(messages.FUNCTION.pack(workload))) == workload


def test_every_field_of_a_call_and_its_answers_crosses():
    messages.pack_call(filled(Call), call := pb.Call())
    messages.pack_reply(filled(Reply), reply := pb.Result())
    assert messages.unpack_call(carried(call)) == filled(Call)
    assert messages.unpack_reply(carried(reply)) == filled(Reply)
    assert messages.unpack_end(carried(messages.pack_end(filled(StreamEnd)))) == filled(StreamEnd)


def test_every_field_of_an_envelope_crosses_to_the_worker():
    sent = filled(Envelope)._replace(body=b"")
    assert envelope_from_json(orjson.loads(orjson.dumps(sent[1:]))) == sent


@pytest.mark.parametrize("check", [Codec, require_same_fields])
def test_a_field_on_one_side_alone_is_named(check):
    longer = dataclasses.make_dataclass("Longer", ["run_uid", "id", "concurrency", "region"])
    with pytest.raises(TypeError, match="Longer has the field `region`, so add it to the spec's"):
        check(longer, pb.Registration)
    with pytest.raises(TypeError, match="has the field `id`, so add it to Shorter"):
        check(dataclasses.make_dataclass("Shorter", ["run_uid", "concurrency"]), pb.Registration)
