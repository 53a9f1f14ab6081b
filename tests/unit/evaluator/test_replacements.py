import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.krm.lists import kpt_config, load, resource, resource_list
from warmrun.evaluator.builtins import field_paths
from warmrun.evaluator.builtins.field_paths import Key, Match
from warmrun.evaluator.builtins.worker import run
from warmrun_api.errors import InvalidRequest

SOURCE = resource(
    "ConfigMap",
    "source",
    data={"word": "new", "count": "3", "on": "on", "url": "a/b/c", "a.b": "dotted", "none": {}},
    list=[{"name": "ab", "value": "first"}, {"name": "a", "value": "exact"}],
)


def evaluate(items, *replacements, function="apply-replacements"):
    config = kpt_config("ApplyReplacements", replacements=list(replacements))
    output, error = run(function, resource_list([SOURCE, *items], config))
    return load(output), error


def replacement(source, target, source_options=None, **options):
    return {
        "source": {"name": "source", "fieldPath": source, "options": source_options},
        "targets": [
            {"select": {"kind": "T"}, "fieldPaths": [f"spec.{target}"], "options": options}
        ],
    }


@pytest.mark.parametrize(
    ("before", "rule", "after"),
    [
        ({"n": 1}, replacement("data.count", "n"), {"n": 3}),
        ({"s": "x"}, replacement("data.count", "s"), {"s": "3"}),
        ({"s": "x"}, replacement(r"data.a\.b", "s"), {"s": "dotted"}),
        ({"s": "x"}, replacement("data.[a.b]", "s"), {"s": "dotted"}),
        ({"s": "x"}, replacement("list.[name=a].value", "s"), {"s": "exact"}),
        ({"s": "x"}, replacement("data.url", "s", {"delimiter": "/", "index": 2}), {"s": "c"}),
        ({"s": "x:y"}, replacement("data.word", "s", delimiter=":", index=1), {"s": "x:new"}),
        ({"s": "x:y"}, replacement("data.word", "s", delimiter=":", index=-3), {"s": "new:x:y"}),
        ({"s": "x:y"}, replacement("data.word", "s", delimiter=":", index=9), {"s": "x:y:new"}),
        ({"m": {"old": 1}}, replacement("list.0", "m"), {"m": SOURCE["list"][0]}),
        ({"l": ["a", "b"]}, replacement("data.word", "l.*"), {"l": ["new", "new"]}),
        ({"l": ["ab", "b", "ca"]}, replacement("data.word", "l.[=a]"), {"l": ["new", "b", "new"]}),
        ({}, replacement("data.on", "a.0.b", create=True), {"a": [{"b": "on"}]}),
        ({}, replacement("data.count", "a.[k=v].b", create=True), {"a": [{"k": "v", "b": 3}]}),
        ({}, replacement("data.count", "labels.n", create=True), {"labels": {"n": "3"}}),
        ({"j": '{"b": 1, "a": "x"}'}, replacement("data.word", "j.a"), {"j": '{"a":"new","b":1}'}),
        ({"y": "a: 1  # one\nb: 2"}, replacement("data.count", "y.a"), {"y": "a: 3  # one\nb: 2"}),
    ],
)
def test_a_value_reaches_its_target(before, rule, after):
    output, error = evaluate([resource("T", "t", spec=before)], rule)
    assert (output["items"][1]["spec"], error) == (after, "")


@pytest.mark.parametrize(
    ("target", "chosen"),
    [
        ({"select": {"name": "web"}}, ["web"]),
        ({"select": {"name": "web.*"}}, ["web", "web2"]),
        ({"select": {"group": "apps", "namespace": "default"}}, ["web"]),
        ({"select": {"labelSelector": "tier in (a, b)"}}, ["web", "db"]),
        ({"select": {"kind": "T"}, "reject": [{"name": "db"}, {}]}, ["web", "web2"]),
        (
            {"select": {"kind": "T"}, "reject": [{"name": "db", "labelSelector": "tier=a"}]},
            ["web2"],
        ),
        ({"select": {"kind": "Absent"}}, []),
    ],
)
def test_targets_are_selected_and_rejected(target, chosen):
    items = [
        resource("T", "web", "apps/v1", {"labels": {"tier": "a"}}, mark=""),
        resource("T", "web2", "apps/v1", {"namespace": "other"}, mark=""),
        resource("T", "db", metadata={"labels": {"tier": "b"}}, mark=""),
    ]
    output, _ = evaluate(
        items, {"sourceValue": "x", "targets": [target | {"fieldPaths": ["mark"]}]}
    )
    assert [item["metadata"]["name"] for item in output["items"] if item.get("mark")] == chosen


def test_a_word_that_only_kubernetes_reads_as_a_boolean_can_be_copied_and_replaced():
    rules = [replacement("data.word", "word"), replacement("data.on", "flag")]
    config = kpt_config("ApplyReplacements", replacements=rules)
    text = resource_list([SOURCE, resource("T", "t", spec={"word": 0, "flag": False})], config)
    output, _ = run(
        "apply-replacements", text.replace("'on'\n", "on\n").replace("word: 0", "word: Y")
    )
    assert "word: new\n    flag: on\n" in output


def test_each_target_gets_a_copy_of_its_own():
    items = [resource("T", name, spec={"m": {}}) for name in "ab"]
    only_a = [{"select": {"name": "a"}, "fieldPaths": ["spec.m.name"]}]
    output, _ = evaluate(items, replacement("list.0", "m"), {"sourceValue": "x", "targets": only_a})
    assert [item["spec"]["m"]["name"] for item in output["items"][1:]] == ["x", "ab"]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (replacement("data.absent", "n"), "data.absent is missing or empty in ConfigMap/source"),
        (replacement("data.none", "n"), "missing or empty"),
        (replacement("data.word", "absent"), "spec.absent in T/t: there is no such field"),
        (replacement("data.word", "n"), "holds an integer, which 'new' is not"),
        (replacement("list", "n"), "cannot take the place of a scalar"),
        (replacement("data.word", "l.5", create=True), "no index 5 in a list of 0"),
        (replacement("data.word", "l.[=(]"), "not a regular expression"),
        (replacement("data.url", "n", {"delimiter": "/", "index": 3}), "has 3 parts"),
        (replacement("data.word", "n", index="x"), "options.index must be an integer"),
        ({"source": {}, "targets": []}, "selects 2"),
        ({"source": {"name": "source"}}, "needs targets"),
        ({"sourceValue": "x", "targets": [{}]}, "targets[0] needs select"),
        ({"sourceValue": "x", "targets": [{"fieldPath": "a"}]}, "Did you mean fieldPaths?"),
    ],
)
def test_a_failure_names_its_cause_and_changes_nothing(rule, cause):
    items = [resource("T", "t", spec={"n": 1, "l": []})]
    output, error = evaluate(items, replacement("data.count", "n"), rule)
    assert cause in error
    assert output["results"] == [{"message": error, "severity": "error"}]
    assert output["items"] == [SOURCE, *items]


words = st.text("ab./-_1", min_size=1, max_size=5)
steps = words | st.builds(Key, words) | st.builds(Match, words | st.just(""), words)


def spelled(step):
    if isinstance(step, str):
        return step.replace(".", "\\.")
    return f"[{'='.join(step)}]"


@settings(deadline=None)
@given(st.lists(steps, max_size=5))
def test_a_path_parses_into_the_steps_that_it_was_spelled_from(path):
    assert field_paths.parse(".".join(map(spelled, path))) == path


@settings(deadline=None, max_examples=200)
@given(st.text("a0.*[]=\\(-", min_size=1, max_size=10))
def test_any_path_is_refused_clearly_or_writes_as_often_as_it_says(path):
    data = {"a": [{"a": "a"}, "a: [1]"], "0": None}
    update = field_paths.Update(lambda _: "written", create=True)
    field_paths.read(data, field_paths.parse(path))
    try:
        data = update.apply(data, field_paths.parse(path))
    except InvalidRequest as error:
        assert error.detail
    else:
        assert str(data).count("written") == update.count


V011 = "apply-replacements:v0.1.1"
APPS = [{"n": "app-sidecar", "v": 1}, {"n": "app", "v": 2}, {"n": "app", "v": 3}]


@pytest.mark.parametrize(
    ("before", "rule", "after"),
    [
        ({"l": APPS}, replacement("data.word", "l.[n=app].v"), [1, "new", 3]),
        ({"l": APPS}, replacement("data.word", "l.[n=a.*].v"), [1, 2, 3]),
        ({"l": APPS}, replacement("data.word", "l.-.v"), [1, 2, "new"]),
        ({"l": APPS}, replacement("data.word", "l.3.v", create=True), [1, 2, 3]),
        ({"l": APPS}, replacement("data.word", "l.0.absent"), [1, 2, 3]),
        ({"l": APPS}, replacement("data.count", "l.0.v"), ["3", 2, 3]),
        ({"l": APPS}, replacement("data.word", "l.[n=ap].v", create=True), [1, 2, 3, "new"]),
        ({}, replacement("data.count", "l.[n=app].v", create=True), ["3"]),
    ],
)
def test_v011_writes_the_source_as_it_is_to_the_first_exact_match(before, rule, after):
    output, error = evaluate([resource("T", "t", spec=before)], rule, function=V011)
    assert ([entry["v"] for entry in output["items"][1]["spec"]["l"]], error) == (after, "")


def test_v011_selects_by_plain_text():
    items = [resource("T", name, mark="") for name in ("a.b", "a-b")]
    target = {"select": {"name": "a.b"}, "fieldPaths": ["mark"]}
    output, _ = evaluate(items, {"source": {"name": "source"}, "targets": [target]}, function=V011)
    assert [item["mark"] for item in output["items"][1:]] == ["source", ""]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (replacement("data.word", "l.*.v"), "'*' cannot be looked up in a list"),
        (replacement("data.word", "j.a"), "cannot be looked up in a string"),
        ({"sourceValue": "x", "targets": []}, "Only later releases"),
    ],
)
def test_v011_refuses_what_came_later(rule, cause):
    item = resource("T", "t", spec={"l": APPS, "j": '{"a": 1}'})
    assert cause in evaluate([item], rule, function=V011)[1]
