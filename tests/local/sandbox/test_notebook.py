import random

import pytest

from codegen.sandbox import magics
from warmrun_api import limits

SHOWN = """
class Shown:
    def __init__(self, size=3): self.size = size
    def _repr_png_(self): return bytes(self.size), {"width": 1}
"""


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("import asyncio\nx = await asyncio.sleep(0, 'awaited')\nprint(x)", "awaited\n"),
        ("import asyncio\nprint(asyncio.run(asyncio.sleep(0, 'own loop')))", "own loop\n"),
        ("!echo one\nprint('two')", "one\ntwo\n"),
        ("for n in (1, 2):\n    !echo {n + 1} $n $GIVEN", "2 1 at creation\n3 2 at creation\n"),
        ("lines = !seq 2\nprint(lines)", "['1', '2']\n"),
        ("!echo \"it's\" {a,b} \\\n  more | awk '{print $1, $3, $4}'", "it's b more\n"),
        ("print('''\n!kept\n%kept''', 7\n% 4)\n!true", "\n!kept\n%kept 3\n"),
        ("%matplotlib inline\n%env WORD=set\n!echo $WORD", "set\n"),
        ("%%bash\necho a\necho b", "a\nb\n"),
    ],
)
def test_code_is_read_as_in_a_notebook(sandbox, code, printed):
    result = sandbox.run_code(code)
    assert (result.error, result.stdout) == (None, printed)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("!true\n\n1 / 0", "line 3"),
        ("!true\ndef (", "SyntaxError"),
        ("%absent", "has no %absent"),
        ("%%absent\n1", "has no %%absent"),
        ("%%bash\nexit 4", "exited with code 4"),
        ("import asyncio\nawait asyncio.sleep(0)\n1 / 0", "line 3"),
    ],
)
def test_a_failure_names_its_cause_and_none_of_our_frames(sandbox, code, cause):
    error = sandbox.run_code(code).error
    assert cause in error
    assert "warmrun" not in error and "base_events" not in error


@pytest.mark.filterwarnings("ignore:invalid escape sequence")
def test_any_text_is_parsed_or_is_a_syntax_error():
    pieces = [
        "!",
        "%",
        "%%",
        "bash",
        "x",
        " ",
        "=",
        "\n",
        "\r",
        "\\",
        "'",
        '"""',
        "(",
        "{",
        "if x:",
    ]
    chance, parsed = random.Random(0), 0
    for _ in range(3000):
        text = "".join(chance.choices(pieces, k=chance.randrange(9)))
        try:
            compile(magics.parse(text, "<code>"), "<code>", "exec")
            parsed += 1
        except SyntaxError:
            continue
    assert 300 < parsed < 3000


def test_what_an_interrupted_cell_awaited_does_not_go_on_later(sandbox):
    code = "import asyncio\nn = 0\nwhile True:\n    n += 1\n    await asyncio.sleep(0.001)"
    assert sandbox.run_code(code, timeout=0.05).timed_out
    assert sandbox.run_code("m = n\nawait asyncio.sleep(0.02)\nn - m").value == "0"


def test_each_rich_form_is_a_result(sandbox):
    code = """
class Table:
    def _repr_html_(self): return "<b>é</b>"
    def _repr_json_(self): return {"rows": 1}
    def _repr_latex_(self): return None
    def _repr_svg_(self): raise KeyError("broken")
display(Shown(), "plain")
Table()
"""
    result = sandbox.run_code(SHOWN + code)
    assert [(each.mime_type, each.data) for each in result.results] == [
        ("image/png", bytes(3)),
        ("text/html", "<b>é</b>"),
        ("application/json", {"rows": 1}),
    ]
    assert (result.ok, result.stdout) == (True, "'plain'\n")
    assert "_repr_svg_ failed" in result.stderr
    assert sandbox.run_code("Table").results == []
    assert sandbox.run_code("Table()", results=False).results == []


def test_results_have_limits_and_a_cut_is_told(sandbox):
    size = 2 * limits.OUTPUT_BYTES
    code = f"display(Shown({size}), Shown({limits.SANDBOX_RESULT_BYTES}))"
    large, note = sandbox.run_code(SHOWN + code).results
    assert large.data == bytes(size)
    assert note.data.startswith("[1 results cut")
    *kept, note = sandbox.run_code(f"display(*[Shown()] * {limits.SANDBOX_RESULTS + 2})").results
    assert (len(kept), note.data[:14]) == (limits.SANDBOX_RESULTS, "[2 results cut")
