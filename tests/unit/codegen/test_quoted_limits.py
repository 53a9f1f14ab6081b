import pytest

from codegen import manual
from codegen.loader import load
from codegen.mistakes import SpecError
from codegen.rendering import SPEC
from codegen.tree import PROJECT


@pytest.fixture
def guide(tmp_path):
    (tmp_path / "docs/guides").mkdir(parents=True)
    return tmp_path / "docs/guides/git.md"


def test_an_edit_of_the_spec_reaches_the_page_that_quotes_it(tmp_path, guide, edited_spec):
    spec = load(edited_spec("gitSeconds: {value: 45", "gitSeconds: {value: 120"))
    guide.write_text('A fetch has [45 s](limits.md "gitSeconds"). See [the rest](limits.md).')
    assert dict(manual.pages(tmp_path, spec)) == {
        "docs/guides/git.md": "A fetch has [2 minutes]"
        '(../reference/generated/limits.md "gitSeconds"). '
        "See [the rest](limits.md)."
    }

    guide.write_text('[45 s](limits.md "svnSeconds")')
    with pytest.raises(SpecError, match=r"docs/guides/git\.md quotes the limit svnSeconds"):
        list(manual.pages(tmp_path, spec))


PAGE = """\
A fetch has `gitSeconds`.

`holdSeconds` is
[30 s](limits.md "holdSeconds").

| `jsonDepth` | [128](limits.md "jsonDepth") |
| jsonDepth | [16](limits.md "nestedCallDepth") |

- [30 s](limits.md "drainSeconds")
- `drainSeconds`, but not `idleTimeoutSeconds`, which is a field

```python
print("bodySeconds")
```
See `headerBytes`.
"""


def test_a_limit_needs_its_value_in_the_paragraph_row_or_item_that_names_it(tmp_path, guide):
    guide.write_text(PAGE)
    complaints = manual.limits_without_values(tmp_path, load(PROJECT / SPEC))
    assert [each.partition(" without")[0] for each in complaints] == [
        "docs/guides/git.md:1 names the limit gitSeconds",
        "docs/guides/git.md:7 names the limit jsonDepth",
        "docs/guides/git.md:10 names the limit drainSeconds",
        "docs/guides/git.md:15 names the limit headerBytes",
    ]


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("bodyBytes", 1048576, "1 MiB"),
        ("bodyBytes", 1441792, "1,408 KiB"),
        ("bodyBytes", 1000, "1,000 bytes"),
        ("waitSeconds", 0.25, "0.25 s"),
        ("waitSeconds", 1, "1 s"),
        ("waitSeconds", 60, "60 s"),
        ("waitSeconds", 86400, "24 hours"),
        ("pathChars", 4096, "4,096 characters"),
        ("envVars", 256, "256"),
    ],
)
def test_a_value_reads_as_people_write_it(name, value, words):
    assert manual.in_words(name, value) == words
