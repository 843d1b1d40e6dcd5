import csv
import io
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from harness.reports import csv_report
from harness.results.stress import Report, Result


def saved(*results):
    return csv_report.render(Report("judge", None, results=results)).encode()


def rows(*results):
    return list(csv.DictReader(io.StringIO(saved(*results).decode("utf-8-sig"), newline="")))


def test_each_submission_has_a_row(judged_class, shrunk_board):
    table = {Path(row["submission"]).name: row for row in rows(*judged_class.results)}
    assert {name: (row["verdict"], row["as_expected"]) for name, row in table.items()} == {
        "crash.py": ("RE", "0"),
        "student2.py": ("WA", "0"),
        "student10.py": ("WA", "0"),
        "typo.py": ("CE", "0"),
        "김민준.py": ("AC", "1"),
    }
    failure = [table["student2.py"][key] for key in ("mistake", "input", "expected", "actual")]
    assert failure == ["optional-ladders", " ↵ ".join(shrunk_board), "4", "3"]
    assert "KeyError: 'lost'" in table["crash.py"]["error_output"]
    assert "SyntaxError" in table["typo.py"]["error_output"]


def test_excel_gets_its_byte_order_mark_and_whole_korean_syllables():
    data = saved(Result(unicodedata.normalize("NFD", "김민준.py")))
    assert data.startswith(b"\xef\xbb\xbfsubmission,")
    assert "\r\n김민준.py,".encode() in data


def test_an_unjudged_submission_has_neither_passed_nor_failed():
    (row,) = rows(Result("a.kt", error="no compiler"))
    assert (row["verdict"], row["as_expected"], row["outcome"]) == ("", "", "no compiler")


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "+A1",
        "-1+A1",
        "@A1",
        " =1",
        "\t=1",
        "\r=1",
        "a\n=1",
        "a;=1",
        'a;"=1',
        'a",=1',
        "＝1",
    ],
)
def test_nothing_becomes_a_formula_whatever_the_separator(wrong, text, separator):
    result = replace(wrong(text, actual=text.encode(), errors=(text,)), notes=(text,))
    lines = io.StringIO(saved(result).decode("utf-8-sig"), newline="")
    _, row = csv.reader(lines, delimiter=separator)
    assert not [cell for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))]


def test_a_negative_answer_stays_a_number(wrong):
    assert rows(wrong(actual=b"-1\n"))[0]["actual"] == "-1"


def test_any_bytes_fit_in_a_cell(wrong):
    (row,) = rows(wrong("\udcff.py", actual=bytes(range(256)) * 4000))
    assert row["submission"] == r"\xff.py"
    assert row["actual"].isprintable()
    assert len(row["actual"]) <= 1000
