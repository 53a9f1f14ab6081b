"""Finds out whether a request deserved its refusal, without trusting the gateway's word for it.

Nothing here uses the product's validators. The rules come from the spec's own text, the schemas
from the OpenAPI file, and the state of the server from its lists.
"""

import json
import re
from datetime import UTC, datetime
from zoneinfo import available_timezones

import yaml
from cronsim import CronSim, CronSimError

from tests.openapi.fixture import FAILING, NAMESPACE, listed
from tests.support.openapi import PROJECT, mismatches

SPEC = yaml.load((PROJECT / "spec/warmrun.yaml").read_text(), yaml.CSafeLoader)

_VALUE = r"(?:[A-Za-z0-9](?:[-\w.]{0,61}[A-Za-z0-9])?)"
_KEY = rf"(?:[a-z0-9][-a-z0-9.]*/)?{_VALUE}"
_SET = rf" +(?:in|notin) *\( *{_VALUE}? *(?:, *{_VALUE}? *)*\)"
_TERM = rf" *(?:! *{_KEY}|{_KEY}(?: *(?:==|!=|=) *{_VALUE}?|{_SET})?) *"
_SELECTOR = re.compile(rf" *|{_TERM}(?:,{_TERM})*", re.ASCII)


class Request:
    """One request, and the object that it was about just before it was sent."""

    # The Secrets and ConfigMaps that were stored, since no route lists them.
    stored = set()
    page_tokens = set()
    # The call records that were seen, by Function and ID, and the idempotency keys that were taken.
    records = {}
    keys = set()

    def __init__(self, case):
        self.method, self.path, self.body = case.method, case.path, case.body
        self.place, self.query = case.path_parameters or {}, case.query or {}
        self.headers = {name.lower(): value for name, value in (case.headers or {}).items()}
        self.plural = self.path.removeprefix("/v1/namespaces/{namespace}/").partition("/")[0]
        self.kind = next(
            (kind for kind, each in SPEC["resources"].items() if each["plural"] == self.plural),
            None,
        )
        is_collection = self.kind and self.path.endswith(f"}}/{self.plural}")
        self.creates = is_collection and self.method == "POST"
        self.name = _at(self.body, "metadata.name") if self.creates else self.place.get("name")
        self.before = (
            self._object() if self.kind and (self.creates or self.method == "PATCH") else None
        )

    def succeeded(self, reply):
        if self.method == "PUT":
            self.stored.add((self.plural, str(self.name)))
        elif self.method == "DELETE":
            self.stored.discard((self.plural, str(self.name)))
        if self.path.endswith(":spawn") or "/calls" in self.path:
            for record in reply.get("items", [reply]):
                self.records[record["function"], record["id"]] = record
            self.keys.add(self.headers.get("idempotency-key"))
        self.page_tokens.add((self.path, _at(reply, "metadata.continue")))

    def deserves(self, status):
        causes = {
            400: self._is_invalid,
            404: self._is_about_nothing,
            409: self._conflicts,
            410: self._watches_from_another_version,
            422: self._reuses_a_key,
            500: self._makes_its_function_fail,
            503: self._has_not_loaded,
            504: self._allows_no_time,
        }
        return status in causes and bool(causes[status]())

    def _object(self):
        found = (each for each in listed(self.plural) if each["metadata"]["name"] == self.name)
        return next(found, None)

    def _is_invalid(self):
        """Only for what JSON Schema cannot say, since the request fits its schema."""
        if self.creates:
            meta = self.body["metadata"]
            is_named = "name" in meta or "generateName" in meta
            is_elsewhere = meta.get("namespace", NAMESPACE) != NAMESPACE
            return not is_named or is_elsewhere or _breaks_rules(self.kind, self.body, None)
        if self.method == "PATCH":
            return self.before and self._patch_is_invalid()
        if start := self.headers.get("x-kruntime-start-time"):
            return not _is_a_near_time(start)
        if self.path.endswith(":rollback"):
            return len(self._rollback_targets()) > 1 or _at(self._object(), "spec.public")
        if "streamInput" in self.query:
            return self.query.get("tool")
        token = self.query.get("continue")
        is_unknown_page = token and (self.path, token) not in self.page_tokens
        return is_unknown_page or not _SELECTOR.fullmatch(self.query.get("labelSelector", ""))

    def _patch_is_invalid(self):
        after = _patched(self.before, self.body)
        fixed = [f"metadata.{field}" for field in ("name", "namespace", "uid")]
        return (
            mismatches({"$ref": f"#/components/schemas/{self.kind}Input"}, after)
            or any(_at(after, path) != _at(self.before, path) for path in fixed)
            or _breaks_rules(self.kind, after, self.before)
        )

    def _is_about_nothing(self):
        if self.query.get("tool"):
            return True  # The fixture has none.
        if "{callId}" in self.path:
            return not self._record() or (self.path.endswith(":replay") and not self._object())
        if self.path.endswith(":rollback"):
            return not self._object() or not self._rollback_targets()
        if "{uid}" in self.path:
            runs = [(run["spec"]["runtime"], run["metadata"]["uid"]) for run in listed("runs")]
            return (self.place["runtime"], self.place["uid"]) not in runs
        if "{name}" not in self.path:
            return False
        return not self._object() if self.kind else (self.plural, str(self.name)) not in self.stored

    def _rollback_targets(self):
        kept = [each for each in listed("revisions") if each["spec"]["function"] == self.name]
        if wanted := self.query.get("to"):
            return [each for each in kept if each["spec"]["revision"].startswith(str(wanted))]
        current = _at(self._object(), "status.revision")
        return [r for r in kept if r["spec"]["revision"] != current and _at(r, "status.served")]

    def _record(self):
        return self.records.get((str(self.name), self.place["callId"]))

    def _reuses_a_key(self):
        return self.headers.get("idempotency-key") in self.keys - {None}

    def _conflicts(self):
        if self.path.endswith(":replay"):
            record = self._record()
            return "completionTime" not in record or record["origin"] == "invoke"
        if self.method == "PUT":
            return self.body.get("addOnly") and (self.plural, str(self.name)) in self.stored
        if self.creates:
            return self.before
        version = _at(self.body, "metadata.resourceVersion")
        return version and version != _at(self.before, "metadata.resourceVersion")

    def _watches_from_another_version(self):
        return str(self.query.get("watch")).lower() == "true" and "resourceVersion" in self.query

    def _makes_its_function_fail(self):
        if self.path.endswith(":evaluate"):
            return "ResourceList" not in self.body["resourceList"]
        return self.path.endswith(":invoke") and isinstance(self.body, FAILING)

    def _has_not_loaded(self):
        return self.path.endswith("/tools") and not _at(self._object(), "status.readyRevision")

    def _allows_no_time(self):
        limits = ("x-kruntime-timeout", "x-kruntime-time-left")
        return min(float(self.headers.get(name, "inf")) for name in limits) < 1


def _is_a_near_time(text):
    try:
        ahead = datetime.fromisoformat(text) - datetime.now(UTC)
    except ValueError:
        return False
    return ahead.total_seconds() <= SPEC["limits"]["callDelaySeconds"]["value"]


def _at(value, path):
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _patched(value, patch):
    if not isinstance(patch, dict):
        return patch
    value = value if isinstance(value, dict) else {}
    changed = value | {key: _patched(value.get(key), each) for key, each in patch.items()}
    return {key: each for key, each in changed.items() if each is not None}


def _never_ticks(spec):
    if spec.get("timeZone", "UTC") not in available_timezones():
        return True
    if re.fullmatch("@(hourly|daily|midnight|weekly|monthly|yearly|annually)", spec["cron"]):
        return False
    try:
        first = next(CronSim(spec["cron"], datetime.now(UTC)), None)
    except (CronSimError, ValueError):
        return True
    return first is None or len(spec["cron"].split()) != 5


def _breaks_rules(kind, new, old):
    if kind == "Schedule" and _never_ticks(new["spec"]):
        return True
    spec = SPEC["resources"][kind].get("spec", f"{kind}Spec")
    return _type_breaks_rules(spec, new["spec"], _at(old, "spec"))


def _type_breaks_rules(name, new, old):
    described = SPEC["types"].get(name)
    if not described or not isinstance(new, dict):
        return False
    for field, about in described["fields"].items():
        if "list" in about:
            inner = [(about["list"], item, None) for item in new.get(field) or []]
        else:
            inner = [(about.get("type"), new.get(field), _at(old, field))]
        if any(_type_breaks_rules(*each) for each in inner):
            return True
    rules = (pair for rule in described.get("rules", []) for pair in rule.items())
    return not all(_holds(word, operand, new, old) for word, operand in rules)


def _holds(word, operand, new, old):
    def given(paths):
        return [value for path in paths if (value := _at(new, path)) is not None]

    match word:
        case "exactlyOneOf":
            return len(given(operand)) == 1
        case "atMostOneOf":
            return len(given(operand)) <= 1
        case "atLeastOneOf":
            return len(given(operand)) >= 1
        case "requires":
            return len(given(operand["when"])) < len(operand["when"]) or given([operand["then"]])
        case "ordered":
            return given(operand) == sorted(given(operand))
        case "firstNamed":
            return new[operand["list"]][0]["name"] == operand["name"]
        case "immutable":
            return old is None or all(_at(new, path) == _at(old, path) for path in operand)
        case "oneWay":
            return not _at(old, operand) or _at(new, operand)
    raise NotImplementedError(f"The rule {word} needs a check here: {json.dumps(operand)}")
