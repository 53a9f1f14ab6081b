from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from warmrun.worker.frames import HEADER, Decoder, FrameTooLarge, prefix

frames = st.lists(
    st.tuples(st.integers(0, 255), st.integers(0, 2**64 - 1), st.binary(), st.binary())
)


def encoded(sent):
    return b"".join(prefix(*frame) + frame[3] for frame in sent)


@given(frames, st.data())
def test_frames_survive_any_cuts(sent, data):
    stream, decoder = encoded(sent), Decoder()
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)))))
    pieces = [stream[start:end] for start, end in pairwise([0, *cuts, len(stream)])]
    assert [frame for piece in pieces for frame in decoder.feed(piece)] == sent


@given(frames)
def test_a_frame_is_delivered_with_its_last_byte(sent):
    decoder = Decoder()
    for frame in sent:
        *before, last = [decoder.feed(bytes([byte])) for byte in encoded([frame])]
        assert (any(before), last) == (False, [frame])


def test_an_oversized_frame_is_refused_by_its_header():
    assert Decoder(10).feed(HEADER.pack(1, 1, 5, 5)) == []
    with pytest.raises(FrameTooLarge):
        Decoder(10).feed(HEADER.pack(1, 1, 5, 6))
