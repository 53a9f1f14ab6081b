from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from warmrun.pool.process.transcript import CUT, Transcript
from warmrun.pool.program import Program
from warmrun_api import limits

LIMIT = limits.LOG_LINE_BYTES
lengths = st.sampled_from([0, 1, LIMIT - 1, LIMIT, LIMIT + 1, 3 * LIMIT])


@given(st.lists(lengths, max_size=6), st.integers(1000, 8 * LIMIT))
def test_lines_are_cut_the_same_however_they_arrive(sizes, piece):
    received = []
    program = Program(directory=Path(), log=lambda stream, lines, call: received.append(lines))
    transcript = Transcript(program)
    printed = b"".join(b"x" * size + b"\n" for size in sizes)
    for start in range(0, len(printed), piece):
        transcript.write("stdout", printed[start : start + piece])
    expected = [b"x" * size if size <= LIMIT else b"x" * LIMIT + CUT for size in sizes]
    assert b"".join(received).splitlines() == expected
    assert all(lines.endswith(b"\n") for lines in received)
