"""Keeps generated requests harmless and finite, and checks each refusal and each stream."""

import os
import re
from functools import cache
from itertools import count

import schemathesis

from tests.openapi.causes import SPEC, Request
from tests.openapi.fixture import FUNCTION, listed
from tests.support.openapi import checked_values, mismatches

REAL_WATCHES = 6
REAL_STREAMS = 2

watches, calls = count(), count()
requests = {}


@cache
def fixture_run():
    [function] = [each for each in listed("functions") if each["metadata"]["name"] == FUNCTION]
    return function["status"]["runs"][0]


def names(plural):
    return [each["metadata"]["name"] for each in listed(plural)]


@cache
def real_runtimes():
    return names("runtimes")


@schemathesis.hook
def filter_case(context, case):
    """As in Kubernetes, a null in a resource counts as unset, so it is no fault on its own."""
    kind = case.body.get("kind") if isinstance(case.body, dict) else None
    if str(kind) not in SPEC["resources"] or (plain := without_nulls(case.body)) == case.body:
        return True
    body = case.operation.definition.raw["requestBody"]["content"]["application/json"]
    return bool(mismatches(body["schema"], plain))


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


@schemathesis.hook
def before_call(context, case, kwargs):
    operation = case.operation.definition.raw["operationId"]
    is_valid = case.meta.generation.mode.is_positive
    if isinstance(case.body, dict) and not operation.startswith(("invoke", "spawn")):
        disarm(case.body, is_valid)
    if isinstance(case.query, dict):
        end_streams(case.query, is_valid)
    aim(case.path_parameters, operation)
    if is_valid and operation == "invokeFunction" and next(calls) < REAL_STREAMS:
        ask_for_a_stream(case)
    requests[case.id] = Request(case)


def ask_for_a_stream(case):
    """Generated calls nearly always name a tool or collect, so few would get one."""
    case.path_parameters["name"], case.body, case.query = FUNCTION, {"n": 1}, {}
    for name in ("X-Kruntime-Timeout", "X-Kruntime-Time-Left"):
        case.headers.pop(name, None)


def disarm(body, is_valid):
    """No generated source is fetched or run, and no generated object outstays its deletion."""
    spec, metadata = body.get("spec"), body.get("metadata")
    if isinstance(spec, dict) and spec.get("runtime") in real_runtimes():
        spec["runtime"] = "no-such-runtime"
    if is_valid and isinstance(metadata, dict):
        metadata.pop("finalizers", None)
        metadata.pop("ownerReferences", None)
    if is_valid and "image" in body:
        body["image"] = "set-namespace:v0.4"


def end_streams(query, is_valid):
    if is_valid and "wait" in query:
        query["wait"] = 0.1
    if query.get("follow") in (True, "true"):
        query["follow"] = "false"
    if query.get("watch") in (True, "true") and next(watches) >= REAL_WATCHES:
        query["watch"] = "false"
    elif query.get("watch") in (True, "true") and is_valid:
        query["timeoutSeconds"] = 1


def aim(path, operation):
    """A disarmed object never gets ready, so calls go to the fixture. Writes never do."""
    name, uid = path.get("name"), str(path.get("uid"))
    at_calls = operation in ("invokeFunction", "spawnFunction", "listCalls")
    if at_calls and isinstance(name, str) and name in ("hello", *names("functions")):
        path["name"] = FUNCTION
    elif operation.startswith("invokeRun") and (uid == "hello" or re.fullmatch(r"[-\w]{36}", uid)):
        path["uid"] = fixture_run()["uid"]
        if path["runtime"] == "no-such-runtime":
            path["runtime"] = "python"
    elif operation.startswith(("patch", "delete")) and name in (FUNCTION, fixture_run()["name"]):
        path["name"] = "not-the-fixture"
    elif operation.startswith(("put", "delete")) and str(name).startswith("warmrun"):
        path["name"] = "not-the-charts"


@schemathesis.check
def a_refusal_has_a_cause(context, response, case):
    status = response.status_code
    if status < 400:
        is_json = response.headers.get("content-type") == ["application/json"]
        requests[case.id].succeeded(response.json() if is_json else None)
        return
    sent = response.request
    is_malformed = case.meta.generation.mode.is_negative
    excused = {
        400: is_malformed,
        401: sent.headers.get("Authorization") != f"Bearer {os.environ['KRT_TOKEN']}",
        405: sent.method.lower() != case.operation.method.lower(),
        413: len(sent.body or b"") > SPEC["limits"]["requestBodyBytes"]["value"],
        415: sent.headers.get("Content-Type") != "application/json",
    }
    assert excused.get(status) or requests[case.id].deserves(status), f"No cause for {status}"


@schemathesis.check
def each_event_of_a_stream_fits_its_schema(context, response, case):
    """Schemathesis does not read `x-itemSchema`."""
    headers = {name: values[0] for name, values in response.headers.items()}
    if re.search("ndjson|event-stream", headers.get("content-type", "")):
        route = f"{case.method} {case.path}"
        checked_values(route, response.status_code, headers, response.text)
