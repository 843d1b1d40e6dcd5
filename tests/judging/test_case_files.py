import pytest

from harness.judging.cases.files import file_notes, load_case
from harness.problem.model import FixedCase

KOREAN, PLAIN = "2 가능\n-1 3\n", "2 x\n-1 3\n"
FORMS = [
    (KOREAN, KOREAN.encode("cp949")),
    (KOREAN, KOREAN.encode("utf-8-sig")),
    (KOREAN, KOREAN.replace("\n", "\r\n").encode("utf-16")),
    (KOREAN, KOREAN.replace(" ", "\xa0").encode()),
    (PLAIN, PLAIN.encode("utf-16-le")),
    (PLAIN, PLAIN.replace(" ", "\xa0").encode("cp1252")),
    (PLAIN, PLAIN.replace(" ", "\u3000").encode("cp949")),
    (PLAIN, PLAIN.replace("-", "\u2212").encode()),
    (PLAIN, PLAIN.replace("\n", "\u200b\n").encode()),
    (PLAIN, PLAIN.replace("\n", "\r\r\n").encode() + b"\x1a"),
    (PLAIN, PLAIN.strip().encode()),
    ("cafés\n", "cafés\n".encode("cp1252")),
]


@pytest.mark.parametrize("validator", [None, lambda text: None])
@pytest.mark.parametrize(("meant", "saved"), FORMS)
def test_a_case_is_read_as_it_was_meant(jury_of, write, validator, meant, saved):
    file = write("1.in", saved)
    case = load_case(jury_of(print, validator), FixedCase("1", file, file, users=True))
    assert (case.input, case.answer) == (meant.encode(), meant.encode())


@pytest.mark.parametrize(
    "data", [b" a  b \n\n\tc\n", "あ\u3000\uff11\n".encode(), b"\xff\x01\xa0\n"]
)
def test_what_a_problem_could_mean_is_kept(jury_of, write, data):
    assert load_case(jury_of(print), FixedCase("1", write("1.in", data))).input == data


@pytest.mark.parametrize(
    ("saved", "read"),
    [
        (b"\n2 \n\n-1 .5\t\n \n\n", b"2\n\n-1 .5\n"),
        (b"1 \n0\n\n", b"1\n0\n\n"),
        (b"\nab \n\n", b"\nab \n\n"),
        (b". \n", b". \n"),
    ],
)
def test_without_a_validator_only_numbers_are_trimmed(jury_of, write, saved, read):
    fixed = FixedCase("1", write("1.in", saved), users=True)
    assert load_case(jury_of(print), fixed).input == read


def test_a_packages_case_is_not_mended(jury_of, write):
    file = write("1.in", data := "a\xa0b\n".encode())
    assert load_case(jury_of(print), FixedCase("1", file, file, official=True))[:2] == (data, data)


def test_a_failure_names_what_was_guessed_or_kept(jury_of, write):
    fixed = FixedCase("1", write("1.in", "\n1\n"), write("1.out", "가능".encode("cp949")))
    kept, guessed = file_notes(jury_of(print).problem, fixed)
    assert "1.in has blank lines (line 1), which were kept" in kept
    assert guessed.endswith("1.out has an encoding other than UTF-8, read as CP949")
