"""Holds replies to the OpenAPI file, with no code of the product's own."""

import json
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator

PROJECT = Path(__file__).parents[2]
DOCUMENT = yaml.load((PROJECT / "generated/openapi.yaml").read_text(), yaml.CSafeLoader)


def operation_of(route):
    """A route is a method and a path, as in `GET /healthz`."""
    method, path = route.split()
    return DOCUMENT["paths"].get(path, {}).get(method.lower())


def parameters_of(route):
    """By their names on the wire."""
    shared = DOCUMENT["components"]["parameters"]
    used = (shared[each["$ref"].rpartition("/")[2]] for each in operation_of(route)["parameters"])
    return {parameter["name"]: parameter for parameter in used}


def mismatches(schema, value):
    validator = Draft202012Validator(schema | {"components": DOCUMENT["components"]})
    return [f"{error.json_path}: {error.message}" for error in validator.iter_errors(value)]


def checked_values(route, status, headers, text):
    """The JSON value of a reply, or those of a stream. Fails on all that the contract rules out."""
    promised = operation_of(route)["responses"].get(str(status))
    assert promised, f"{route} has no status {status}: {text}"
    for name, header in promised.get("headers", {}).items():
        assert not mismatches(header["schema"], headers.get(name.lower())), f"the header {name}"
    if "content" not in promised:
        assert not text
        return []
    media_type = headers["content-type"].partition(";")[0]
    media = promised["content"][media_type]
    if media_type == "text/plain":
        values = [text]
    elif media_type == "text/event-stream":
        values = [json.loads(line[5:]) for line in text.split("\n") if line.startswith("data:")]
    elif "x-itemSchema" in media:
        values = [json.loads(line) for line in text.split("\n") if line]
    else:
        values = [json.loads(text)]
    for value in values:
        found = mismatches(media.get("x-itemSchema") or media["schema"], value)
        assert not found, f"{route} broke its schema: {found}"
    return values
