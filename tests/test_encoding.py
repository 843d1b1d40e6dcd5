import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.system.encoding import decode

PROGRAM = (Path(__file__).parent.parent / "solutions/naive_bfs.py").read_text(encoding="utf-8")
UNICODE = ["utf_8", "utf_8_sig", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
KOREAN = ["가능", "예", "김철수 3", "똠방각하", "1 ≤ N ≤ 100", "2\u30003"]
WESTERN = ["cafés", "Åsa", "it’s", "2\xa0\xa03", "2\xa0x", "…", "éàü"]


def surroundings(text):
    return [text, f"{text}\r\n", f"# {text}\n{PROGRAM}", f"{PROGRAM}print('{text}')\n"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(text, "cp949") for text in KOREAN] + [(text, "cp1252") for text in WESTERN],
)
def test_a_few_letters_tell_korean_from_western_alone_or_in_a_program(text, encoding):
    for whole in surroundings(text):
        assert decode(whole.encode(encoding)) == (whole, encoding)


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", ["5", "YES", "7 8", "2 가능", "1 ≤ N"])
def test_unicode_is_read_with_or_without_its_mark(text, encoding):
    for whole in surroundings(text):
        assert decode(whole.encode(encoding)) == (whole, encoding)


def test_a_coding_comment_that_is_out_of_date_is_ignored():
    text = "# coding: latin-1\nprint('가능')\n"
    assert decode(text.encode("cp949")).text == text


@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf"]), st.binary())
def test_any_bytes_have_a_reading(mark, data):
    text, encoding = decode(mark + data)
    assert (mark + data).decode(encoding) == text


def test_plain_utf8_does_not_load_the_detector():
    script = (
        "import sys; from harness.system.encoding import decode\n"
        "decode('가능'.encode()); sys.exit('charset_normalizer' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
