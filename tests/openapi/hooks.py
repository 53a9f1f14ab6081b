"""Keeps generated requests harmless and finite, and says which refusals are no faults."""

import os
import re
from contextlib import suppress
from functools import cache
from itertools import count

import schemathesis

from tests.openapi.fixture import FUNCTION
from warmrun import Client
from warmrun_api.errors import ERRORS, WarmrunError
from warmrun_api.resources import RESOURCES
from warmrun_api.validators import problems
from warmrun_api.validators.rules import RULES

NAMESPACE = os.environ["KRT_NAMESPACE"]
REAL_WATCHES = 6

# What JSON Schema cannot say, so that a request may fit the schema and still be refused.
BEYOND_THE_SCHEMA = re.compile(
    "|".join(
        [
            *(re.escape(rule.message) for rules in RULES.values() for rule in rules),
            r"metadata\.namespace: must be",
            r"metadata\.name: is required, unless",
            r"is not a label selector",
            r"continue: is not the",
        ]
    )
)

watches = count()


@cache
def client():
    return Client()


@cache
def fixture_run():
    return client().api.get_function(NAMESPACE, FUNCTION).status.runs[0]


@cache
def real_runtimes():
    return [runtime.metadata.name for runtime in client().api.list_runtimes(NAMESPACE).items]


def exists(name):
    with suppress(WarmrunError):
        return client().api.get_function(NAMESPACE, name)


@schemathesis.hook
def filter_case(context, case):
    """As in Kubernetes, a null in a resource counts as unset, so it is no fault on its own."""
    kind = case.body.get("kind") if isinstance(case.body, dict) else None
    return not (str(kind) in RESOURCES and has_null(case.body) and not problems(kind, case.body))


def has_null(value):
    if isinstance(value, dict):
        return any(map(has_null, value.values()))
    return any(map(has_null, value)) if isinstance(value, list) else value is None


@schemathesis.hook
def before_call(context, case, kwargs):
    operation = case.operation.definition.raw["operationId"]
    is_valid = case.meta.generation.mode.is_positive
    if isinstance(case.body, dict) and not operation.startswith("invoke"):
        disarm(case.body, is_valid)
    if isinstance(case.query, dict):
        end_streams(case.query, is_valid)
    aim(case.path_parameters, operation)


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
    if query.get("follow") in (True, "true"):
        query["follow"] = "false"
    if query.get("watch") in (True, "true") and next(watches) >= REAL_WATCHES:
        query["watch"] = "false"
    elif query.get("watch") in (True, "true") and is_valid:
        query["timeoutSeconds"] = 1


def aim(path, operation):
    """A disarmed object never gets ready, so calls go to the fixture. Writes never do."""
    name, uid = path.get("name"), str(path.get("uid"))
    if operation == "invokeFunction" and isinstance(name, str) and name and exists(name):
        path["name"] = FUNCTION
    elif operation.startswith("invokeRun") and (uid == "hello" or re.fullmatch(r"[-\w]{36}", uid)):
        path["uid"] = fixture_run().uid
        if path["runtime"] == "no-such-runtime":
            path["runtime"] = "python"
    elif operation.startswith(("patch", "delete")) and name in (FUNCTION, fixture_run().name):
        path["name"] = "not-the-fixture"
    elif operation.startswith(("put", "delete")) and str(name).startswith("warmrun"):
        path["name"] = "not-the-charts"


def problem_of(response):
    return response.json() if "problem+json" in response.headers["content-type"][0] else {}


@schemathesis.check
def only_a_handler_may_cause_a_5xx(context, response, case):
    if response.status_code >= 500:
        code = problem_of(response).get("code")
        assert code in ERRORS and ERRORS[code].by_handler, f"The gateway itself failed: {code}"


@schemathesis.check
def valid_data_is_refused_only_for_what_the_schema_cannot_say(context, response, case):
    # Any object is a merge patch, and any text fits a ResourceList's schema.
    open_ended = case.method == "PATCH" or case.path.endswith(":evaluate")
    if response.status_code == 400 and case.meta.generation.mode.is_positive and not open_ended:
        detail = problem_of(response).get("detail", "")
        assert BEYOND_THE_SCHEMA.search(detail), f"Valid data was refused: {detail}"
