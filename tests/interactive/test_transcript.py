from hypothesis import given
from hypothesis import strategies as st

from harness.results.dialogue import KEPT_LINE_BYTES, KEPT_LINES, Transcript


@given(st.lists(st.sampled_from([b"\n", b"a", b"b\nc", b"d" * 300, b"e\n" * 50]), max_size=12))
def test_the_pieces_in_which_lines_arrive_make_no_difference(pieces):
    transcript = Transcript()
    for piece in pieces:
        transcript.add(True, piece)
    lines = [line[:KEPT_LINE_BYTES] for line in b"".join(pieces).splitlines()]
    dialogue = transcript.dialogue()
    assert [line.text for line in dialogue.lines] == lines[-KEPT_LINES:]
    assert dialogue.omitted == max(0, len(lines) - KEPT_LINES)


def test_what_is_shown_is_the_end_and_cannot_steer_a_terminal():
    transcript = Transcript()
    transcript.add(False, b"1\n2\r\n")
    transcript.add(True, b"\x1b[2J")
    assert [*transcript.dialogue().shown(2)] == ["… 1 earlier line", "< 2", "> \\x1b[2J"]
