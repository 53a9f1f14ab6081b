"""An edit that nothing would honour is refused. Each test loads many of them at once."""

import pytest

from codegen.loader import load
from codegen.mistakes import SpecError

# A field's definition, and the complaint after its place.
BAD_VALUES = {
    "type: int32, maximum: 5, default: 9": ".default: 9 is greater than the maximum of 5",
    "type: int32, default: heavy": ".default: 'heavy' is not of type 'integer'",
    "type: int32, assumed: 3000000000": ".assumed: 3000000000 is greater than",
    "type: boolean, default: 'true'": ".default: 'true' is not of type 'boolean'",
    "type: Language, default: cobol": ".default: 'cobol' is not one of",
    "type: string, pattern: '^a+$', assumed: b": ".assumed: 'b' does not match",
    "type: Duration, default: 0s": ".default: '0s' should not be valid",
    "type: string, maxLength: 1, const: ab": ".const: 'ab' is too long",
    "list: Label, default: [UP]": ".default: [0]: 'UP' does not match",
    "list: string, minItems: 1, assumed: []": ".assumed: [] should be non-empty",
    "type: Pool, default: {maxWorkers: 0}": ".default: maxWorkers: 0 is less than",
    "type: Pool, assumed: {workers: 1}": ".assumed: Additional properties are not allowed",
}
IDLE_KEYS = {
    "type: int32, maxLength: 3": ".maxLength: has no effect on the type int32",
    "type: string, maximum: 3": ".maximum: has no effect on the type string",
    "type: Pool, pattern: a": ".pattern: has no effect on the type Pool",
    "type: Label, pattern: a": ".pattern: would take the place of",
    "type: string, maxItems: 3": ".maxItems: has no effect",
    "map: string, minItems: 1": ".minItems: has no effect",
    "list: string, keys: Label": ".keys: has no effect",
    "map: string, keys: Label": ".keys: has no effect in a CRD",
    "type: RunSpec": ": a CRD cannot hold a RunSpec inside a RunSpec",
    "list: EnvVar, key: value": ".key: unknown required field value",
    "type: int32, const: a": ".const: has no effect",
    "type: string, required: true, default: a": ".default: has no effect",
    "type: string, default: a, assumed: b": ".assumed: has no effect",
    "type: string, refused: true, required: true": ".required: has no effect",
    "type: string, revision: true": ".revision: has no effect",
    "type: int32, minimum: 2, maximum: 1": ".minimum: is above maximum",
    "type: string, maxLength: -1": ".maxLength: cannot be negative",
    "type: Label, maxLength: 500": ".maxLength: is beyond the 63 of Label",
    "type: int32, maximum: 9999999999": ".maximum: is beyond the 2147483647 of int32",
    "type: string, pattern: '^(?!kube-)'": ".pattern: has (?!, which Kubernetes",
}
REVISION_PARTS = {"type: boolean, default: true": ".default: would be written into stored"}
FUNCTION_FIELDS = {
    "type: string": ": must say whether an edit makes new Runs",
    "type: string, revision: true": ": must say whether an edit makes new Runs",
    "type: string, revision: true, toRun: nowhere": ".toRun: unknown field nowhere",
    "type: string, revision: true, toRun: timeout": ".toRun: a Run's timeout does not take all",
    "type: Duration, revision: false, toRun: timeout": ".toRun: a Run's timeout is immutable",
    "type: object, revision: true, toRun: affinity": ".toRun: a Run refuses affinity",
}


def refusal(path):
    with pytest.raises(SpecError) as refused:
        load(path)
    return str(refused.value)


@pytest.mark.parametrize(
    ("type_name", "cases"),
    [
        ("RunSpec", BAD_VALUES),
        ("RunSpec", IDLE_KEYS),
        ("FunctionSpec", FUNCTION_FIELDS),
        ("EnvVar", REVISION_PARTS),
    ],
    ids=["values", "keys", "function", "revision"],
)
def test_a_field_that_cannot_work_is_refused(merged_spec, type_name, cases):
    fields = ", ".join(f"f{n}: {{{text}, doc: X}}" for n, text in enumerate(cases))
    said = refusal(merged_spec(f"types: {{{type_name}: {{fields: {{{fields}}}}}}}"))
    expected = [f"{type_name}.fields.f{n}{words}" for n, words in enumerate(cases.values())]
    assert [words for words in expected if words not in said] == []


def test_defaults_and_examples_outside_types_are_checked_too(merged_spec):
    said = refusal(
        merged_spec("""
        scalars: {Label: {example: UP}}
        resources: {Function: {example: {replicas: -1}}}
        settings: {Pool: {fields: {maxWorkers: {default: 0}}}}
        chart: {values: {image: {fields: {pullPolicy: {default: Sometimes}}}}}
        """)
    )
    for place in ("Label.example", "Function.example", "maxWorkers.default", "pullPolicy.default"):
        assert f"{place}: " in said


def test_a_key_that_nothing_reads_is_refused_in_every_section(merged_spec):
    said = refusal(
        merged_spec("""
        limits: {outputBYTES: {value: 1, doc: X}}
        enums: {Pool: {doc: X, values: {A: X}}}
        types:
          EnvVar: {rules: [immutable: [name]]}
          Pool: {rules: [oneWay: minWorkers, ordered: [idleTimeout, maxWorkers]]}
          RunStatus: {fields: {conditions: {list: null, type: string, key: null, maxItems: null}}}
        resources:
          Runtime: {serves: [list], deletion: X, shortNames: [fn], columns: {A: spec.capacity}}
          Function: {scale: {spec: spec.count}, table: {A: "spec.runtime[0]"}}
        machines:
          Run: {actors: {idler: X}}
          Worker: {conditions: {Ready: true}}
        http:
          groups: {lonely: X}
          parameters:
            priority: {required: true}
            tail: {default: 5}
            follow: {type: Language}
            name: {wire: other}
          routes:
            checkHealth: {group: object, status: 204, parameters: [uid], aliases: ["/h/{name}"]}
            readOpenApi: {body: {type: Values, maxBytes: 1, required: false}}
        settings: {Host: {fields: {python: {type: Quantity}, passEnv: {env: KRT_PYTHON}}}}
        metrics: {httpErrors: {buckets: [1], scale: 2}}
        chart:
          roles: {nobody: {doc: X}}
          values: {image: {default: x}, unheardOf: {type: string, default: x, doc: X}}
        """)
    )
    expected = [
        "limits.outputBYTES: clashes with outputBytes",
        "types.Pool: clashes with Pool in enums",
        "EnvVar.rules[0]: has no effect",
        "minWorkers must be a boolean",
        "idleTimeout must be a number",
        "RunStatus.fields.conditions: the machine Run needs `list: 'Condition'`",
        "Runtime.serves: list needs get",
        "Runtime.deletion: has no effect",
        "fn already names the kind Function",
        "columns.A: spec.capacity must lead to a single value",
        "scale.spec: unknown field count",
        "table.A: [0] must follow a list",
        "actors.idler: makes no move",
        "Worker.conditions: has no effect",
        "groups.lonely: has no route",
        "priority.required: has no effect on a parameter",
        "tail.default: has no effect on a parameter",
        "follow: the gateway cannot check a Language",
        "name.wire: has no effect in the path",
        "checkHealth.group: unknown group object; did you mean objects?",
        "checkHealth.reply: has no effect with the status 204",
        "checkHealth: uid is a path parameter",
        "checkHealth.aliases: must have the path's parameters",
        "readOpenApi.body: has no effect on a GET",
        "readOpenApi.body.required: a body of type Values is always required",
        "python: a setting cannot be read as a Quantity",
        "passEnv: python has the same variable",
        "httpErrors.buckets: has no effect",
        "httpErrors.scale: has no effect",
        "roles.nobody: no template of the chart grants it",
        "image.default: has no effect on a group of values",
        "unheardOf: no template of the chart reads it",
    ]
    assert [words for words in expected if words not in said] == []


@pytest.mark.parametrize("priority", ["", "        priority: 10\n"], ids=["none", "tied"])
def test_rival_moves_need_priorities_of_their_own(edited_spec, priority):
    move = "        from: [Pending]\n        to: Cancelled\n"
    said = refusal(edited_spec(f"{move}        priority: 30\n", move + priority))
    assert "needs a priority of its own, since scheduler also tries" in said
