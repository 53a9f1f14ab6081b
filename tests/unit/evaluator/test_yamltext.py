import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from warmrun.evaluator.yamltext import rendering
from warmrun.evaluator.yamltext.document import Document
from warmrun.evaluator.yamltext.editor import Editor
from warmrun.formats.yaml_nodes import parse
from warmrun.formats.yaml_values import from_python, to_python
from warmrun_api.errors import InvalidRequest

ORNATE = """\
# Größe 🚀
---
plain: old   # why
'single': 'old'
double: "old"
empty:
block: |  # script
  echo one

  echo two
folded: >-
    a long
    line
flow: {a: 1,   b: [x, "y"]}   # flow
none: {}
list:
    # first
    - name: a  # about a
      value: 0x10

    # second
    - name: b
tight:
- 1
-   - nested
    - on
last: 1.10
...
"""

LINKED = """\
base: &base
  name: &name web  # shared
  port: 80
copy: *base
merged:
  <<: *base
  port: 81
both: {<<: [*base, &extra {tier: 1}], own: *name}
tail: *extra
"""

ODD = """\
? explicit
: value
? lonely
pairs: [a: b, {c}, {d: }]
tagged: !!str 12
keep: |+
  text

&key anchored: !custom {"x":1}
deep:
  - - x: |
        y
      # foot
  -
    # inside
    z: two
      lines
  -
"""

AMBIGUOUS = [
    *("Y", "n", "on", "Off", "yes", "NO", "true", "null", "~", "012", "0o7", "0x1F", "1_000"),
    *("1e3", "1.10", "12:30", "2001-01-01", ".inf", "<<", "="),
]


def edited(text, change):
    document = Document(text, "test")
    change(document.data)
    return document.text()


def assign(*path, to):
    def change(data):
        for step in path[:-1]:
            data = data[step]
        data[path[-1]] = from_python(to)

    return change


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        (assign("plain", to="new"), "plain: old ", "plain: new "),
        (assign("single", to="it's"), "'old'", "'it''s'"),
        (assign("double", to="new"), '"old"', '"new"'),
        (assign("empty", to=3), "empty:", "empty: 3"),
        (assign("block", to="a\nb\n"), "  echo one\n\n  echo two", "  a\n  b"),
        (assign("plain", to={"a": [1]}), "plain: old   # why", "plain:   # why\n  a:\n  - 1"),
        (assign("flow", "b", 0, to="p, q"), "[x,", '["p, q",'),
        (assign("flow", "c", to=True), '"y"]}', '"y"], c: true}'),
        (assign("none", "a", to="b"), "none: {}", "none:\n  a: b"),
        (assign("list", 0, "more", to="x"), "0x10\n", "0x10\n      more: x\n"),
        (assign("new", to="x"), "last: 1.10\n", "last: 1.10\nnew: x\n"),
        (lambda data: data["tight"].append("z"), "    - on\n", "    - on\n- z\n"),
        (lambda data: data["list"].pop(), "\n    # second\n    - name: b\n", ""),
        (lambda data: data["list"][0].pop("name"), "name: a  # about a\n      ", ""),
    ],
)
def test_only_the_changed_field_differs(change, before, after):
    assert edited(ORNATE, change) == ORNATE.replace(before, after)


def test_comments_follow_their_items_through_a_sort_and_a_rename():
    def change(items):
        del items[1]
        items.reverse()
        for item in items:
            item["metadata"]["name"] += "2"

    def item(name, n):
        return f"# about {n}\n- metadata: {{name: {name}}}\n  size: {n}  # size {n}\n"

    text = item("a", 1) + item("b", 2) + item("c", 3)
    assert edited(text, change) == item("c2", 3) + item("a2", 1)


@pytest.mark.parametrize("text", AMBIGUOUS)
def test_a_new_string_that_some_reader_would_take_for_another_type_is_quoted(text):
    assert edited("a: x\n", assign("a", to=text)) == f'a: "{text}"\n'


@pytest.mark.parametrize("text", AMBIGUOUS[:-2])
def test_an_ambiguous_value_that_is_passed_through_keeps_its_spelling(text):
    document = Document(f"a: {text}\nb: '{text}'\n", "test")
    document.data = from_python(to_python(document.data) | {"c": 1})
    assert document.text() == f"a: {text}\nb: '{text}'\nc: 1\n"


def test_values_are_read_as_kubernetes_reads_them():
    data = Document("[Y, off, 0755, 1e3, 12:30, 2001-01-01, !!str 1, '1', ~]", "test").data
    assert to_python(data) == [True, False, 493, 1000.0, "12:30", "2001-01-01", "1", "1", None]


def test_aliases_stay_while_they_still_say_the_truth():
    assert edited(LINKED, assign("merged", "name", to="db")) == LINKED.replace(
        "81\n", "81\n  name: db\n"
    )


@pytest.mark.parametrize("change", [assign("base", "name", to="db"), lambda data: data.pop("base")])
def test_a_change_to_an_anchor_leaves_its_aliases_their_values(change):
    expected = yaml.safe_load(json.dumps(yaml.safe_load(LINKED)))
    change(expected)
    assert yaml.safe_load(edited(LINKED, change)) == expected


def test_json_stays_json():
    text = json.dumps({"a": {"b": "🚀"}, "c": []}, indent="\t")

    def change(data):
        data["a"]["new"] = "two\nlines"
        data["c"].append(from_python({"d": None}))

    expected = {"a": {"b": "🚀", "new": "two\nlines"}, "c": [{"d": None}]}
    assert json.loads(edited(text, change)) == expected


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BOMB, "aliases stand for over"),
        ("a: &a [*a]", "no complete value"),
        ("[" * 200 + "]" * 200, "nested more than"),
        ("[" * 100_000, "nest"),
        ("a: 1\na: 2", "line 2, column 1: the key 'a' appears twice"),
        ("a: {{ template }}", "a key must be text"),
        ("a: {<<: 1}", "<< takes a map"),
        ("a: 1\n---\nb: 2", "2 documents"),
        ("# nothing", "is empty"),
        ("a:\n\tb: 1", "line 2.*not tabs"),
        ("a:\xa01\nb: 2", "no-break space"),
        ("```yaml\na: 1\n```", "Markdown fence"),
        ("a: !!bool maybe", "is not a bool"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidRequest, match=cause):
        Document(text, "test")


texts = st.text(max_size=8) | st.text(" \n#:-'\"a1,[?.", max_size=6) | st.sampled_from(AMBIGUOUS)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)


def collections_in(data):
    if isinstance(data, dict | list):
        yield data
        for child in data.values() if isinstance(data, dict) else data:
            yield from collections_in(child)


def mutate(draw, root):
    target = draw(st.sampled_from(list(collections_in(root))))
    keys = list(target) if isinstance(target, dict) else list(range(len(target)))
    action = draw(st.sampled_from(["set", "delete", "add", "reverse"])) if keys else "add"
    if action == "set":
        target[draw(st.sampled_from(keys))] = from_python(draw(values))
    elif action == "delete":
        del target[draw(st.sampled_from(keys))]
    elif isinstance(target, dict):
        target[draw(texts)] = from_python(draw(values))
    elif action == "add":
        target.insert(draw(st.integers(0, len(target))), from_python(draw(values)))
    else:
        target.reverse()


@settings(deadline=None, max_examples=200)
@given(st.sampled_from([ORNATE, LINKED, ODD, '{"a": [1, {"b": "c"}],\n "d": {}}']), st.data())
def test_any_edits_read_back_as_they_were_made(text, choices):
    document = Document(text, "test")
    for _ in range(choices.draw(st.integers(1, 4))):
        mutate(choices.draw, document.data)
    assert Document(document.text(), "result").data == document.data
    if text is not ODD:
        # No falling back on a plain rendering, which would lose the comments.
        editor = Editor(text, json=document.is_json)
        assert document.text() == editor.document(parse(text, "test")[0], document.data)


@settings(deadline=None, max_examples=200)
@given(values)
def test_new_text_means_the_same_to_another_reader(value):
    data = from_python({"key": value})
    for text in (rendering.document(data), rendering.inline(data)):
        assert yaml.safe_load(text) == {"key": value}
        assert Document(text, "test").data == data
