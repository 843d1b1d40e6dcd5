"""What the terminal and JSON say of a search for a fix. test_html_report.py has the page."""

import json
from dataclasses import replace

import pytest

from harness.reports import json_report, terminal, terminal_fix
from harness.reports.layout import Style
from harness.results.dialogue import Dialogue
from harness.results.stress import Doubt, Fix, FixHint, FixSearch, Report, Role

HEADER = "--- a.py\n+++ a.py\n"
DIFF = HEADER + "@@ -2,3 +2,3 @@\n s = 0\n-for i in range(n):\n+for i in range(n + 1):\n \ts += i\n"
FIX = Fix(3, DIFF, 14_200)
HINTS = (FixHint(7, "\tif a < b:", 9, 10), FixHint(12, "print(a)", 6, 10))


@pytest.fixture
def searched(problem, wrong):
    """searched(*searches) is a report with a failure for each: a.py, b.py and so on."""

    def searched(*searches):
        named = zip("abc", searches, strict=False)
        results = (replace(wrong(f"{name}.py"), fix_search=search) for name, search in named)
        return Report("stress", problem, results=tuple(results))

    return searched


def shown(report, colour=False):
    return terminal_fix.render(report, Style(colour)).splitlines()[1:]


def in_json(report):
    return json.loads(json_report.render(report))["results"][0]


def test_a_fix_is_its_changed_lines_alone(searched):
    assert shown(searched(FixSearch(FIX))) == [
        "one edit mends it, and the result passes 14,200 cases:",
        "a.py:3",
        "-for i in range(n):",
        "+for i in range(n + 1):",
    ]
    removed, added = shown(searched(FixSearch(FIX)), colour=True)[2:]
    assert removed.startswith("\x1b[31m-")
    assert added.startswith("\x1b[32m+")


def test_each_place_of_a_fix_is_named(searched):
    hunks = "@@ -1,4 +1,3 @@\n---i;\n a\n-b\n-c\n+++j;\n+d\n@@ -20,0 +20,1 @@\n+e\n"
    lines = shown(searched(FixSearch(Fix(1, HEADER + hunks, 5))))
    assert lines[1:] == ["a.py:1", "---i;", "a.py:3", "-b", "-c", "+++j;", "+d", "a.py:21", "+e"]


def test_the_users_lines_are_readable_and_cannot_steer_the_terminal(searched):
    hunk = "@@ -1,1 +1,1 @@\n-\ufeff\ta\x1b[2J\r\n+\ufeff\tb\u2028\n\\ No newline at end of file\n"
    lines = shown(searched(FixSearch(Fix(1, HEADER + hunk, 5))))
    assert lines[2:] == ["-    a\\x1b[2J", "+    b\\u2028"]


def test_a_fix_keeps_its_doubts_and_its_note(searched):
    report = searched(FixSearch(replace(FIX, doubts=(Doubt("no large case"),), note="in UTF-16")))
    lines = shown(report)
    assert lines[0].endswith("14,200 cases, with 1 doubt:")
    assert lines[4:] == ["note: in UTF-16", "", "  no large case"]
    assert in_json(report)["notes"] == ["a doubt about the fix: no large case", "in UTF-16"]


def test_a_hint_is_called_one(searched):
    outcome, heading, *lines = shown(searched(FixSearch(hints=HINTS, edits=1_200)))
    assert outcome == "no fix among 1,200 edits"
    assert heading.startswith("a hint, not a fix")
    assert lines == ["  a.py:7   9 of 10  if a < b:", "  a.py:12  6 of 10  print(a)"]


def test_among_several_submissions_each_outcome_is_named(searched):
    lines = shown(searched(FixSearch(obstacle="it is in Rust"), None, FixSearch(edits=1)))
    assert lines == ["a.py: no search for a fix: it is in Rust", "", "c.py: no fix among 1 edit"]


@pytest.mark.parametrize(
    ("search", "fix", "hints", "notes"),
    [
        (None, None, [], []),
        (FixSearch(FIX), {"line": 3, "diff": DIFF, "cases": 14_200}, [], []),
        (
            FixSearch(hints=HINTS[:1], edits=5),
            None,
            [{"line": 7, "mended": 9, "failing": 10}],
            ["no fix among 5 edits"],
        ),
        (FixSearch(obstacle="it is in Rust"), None, [], ["no search for a fix: it is in Rust"]),
    ],
)
def test_json_always_has_the_fields(searched, search, fix, hints, notes):
    result = in_json(searched(search))
    assert (result["fix"], result["fix_hints"], result["notes"]) == (fix, hints, notes)


def test_the_flag_is_offered_once_and_only_where_it_could_work(problem, wrong):
    def offers(*results, command="stress"):
        report = Report(command, problem, results=results)
        return terminal.render(report, Style(), offers_fix=True).count("--fix")

    failure = replace(wrong(), language="C++")
    assert offers(failure) == offers(failure, command="test") == offers(failure, failure) == 1
    assert not offers(failure, command="judge")
    assert not offers(replace(failure, language="Rust"))
    assert not offers(replace(failure, counterexample=None))
    assert not offers(replace(failure, role=Role.CONTENDER))
    assert not offers(replace(failure, advice="it is for another problem"))
    assert not offers(replace(wrong(dialogue=Dialogue((), 0)), language="C++"))
