"""What a statement says about judging becomes a note with its flag."""

import pytest

from harness.inputs.spec import parse_spec
from harness.inputs.statement.notes import comments, notes_on
from harness.inputs.statement.page.model import Page, Paragraph
from harness.inputs.statement.page.reading import read_page

CHECKER = "--checker checker.py"
INTERACTOR = "--interactor interactor.py"
BODY = "\n\nInput\n\nThe only line contains an integer n (1 ≤ n ≤ 9).\n\nOutput\n\nPrint n.\n"


def options(**sections):
    page = Page(**{name: (Paragraph(text),) for name, text in sections.items()})
    return [note.option for note in notes_on(page)]


@pytest.mark.parametrize(
    ("head", "seconds", "megabytes"),
    [
        (
            "A. Ten Seconds\ntime limit per test\n2 seconds\nmemory limit per test\n256 megabytes",
            2,
            256,
        ),
        (
            "B. 9 seconds\ntime limit per test1.5 seconds\nmemory limit per test512 megabytes",
            1.5,
            512,
        ),
        ("A - Pears\n\nTime Limit: 3 sec / Memory Limit: 1024 MiB\n\nScore : 100 points", 3, 1024),
        ("Pears\nTime limit: 500 ms\nMemory limit: 65,536 KB", 0.5, 64),
        ("Pears\nCPU Time limit\n1 second\nMemory limit\n1 GB", 1, 1024),
        (
            "배\n시간 제한\t메모리 제한\t제출\t정답\n0.5 초 (추가 시간 없음)\t128 MB\t900\t300",
            0.5,
            128,
        ),
    ],
)
def test_the_limits_are_read_from_the_head_of_a_copied_page(head, seconds, megabytes):
    notes = notes_on(read_page(head + BODY))
    assert [note.option for note in notes] == [
        f"--time-limit {seconds}",
        f"--memory-limit {megabytes}",
    ]


def test_what_a_submission_used_and_a_limit_in_the_story_are_no_limits():
    assert options(head="메모리: 2020 KB, 시간: 4 ms", legend="Her time limit is 5 seconds.") == []
    assert options(head="Time limit: 999999 s, memory limit: 0 MB") == []


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("The absolute or relative error may be at most $10^{-6}$.", ["--tolerance 1e-6"]),
        ("Print the area with precision $10^{- 4}$.", ["--tolerance 1e-4"]),
        (r"An error of $5 \times 10^{-3}$ is allowed.", ["--tolerance 5e-3"]),
        ("An error of 10−9 is allowed.", ["--tolerance 1e-9"]),
        ("An error of up to $0.001$ is allowed.", ["--tolerance 0.001"]),
        ("Print the speed with at least five digits after the point.", ["--tolerance 1e-5"]),
        ("상대 오차는 $10^{-2}$까지 괜찮다.", ["--tolerance 1e-2"]),
        ("Print the speed with exactly 2 decimal places.", []),
        ("If the log has an error, print $10 - 20$ or $-1$.", []),
        ("If several routes are shortest, print any of them.", [CHECKER]),
        ("You can list the towns in any order.", [CHECKER]),
        ("Any valid colouring will be accepted.", [CHECKER]),
        ("경로가 여럿이면 아무거나 출력한다.", [CHECKER]),
        ("If there are several routes, print the first in dictionary order.", []),
        ("경로가 여러 개라면 사전 순으로 가장 앞선 것을 출력한다.", []),
        ("Do not print any extra spaces.", []),
        ("Print `YES` or `NO`. You may print any letter in any case.", ["--ignore-case"]),
        ("So any of `yes`, `Yes` and `YES` will be accepted.", ["--ignore-case"]),
        ("Print `NO` in any case you like. Otherwise print any tour.", ["--ignore-case", CHECKER]),
        ("Print `Yes` or `No`. The judge is case-sensitive.", []),
    ],
)
def test_the_output_section_gives_its_flags(output, expected):
    assert options(output=output) == expected


@pytest.mark.parametrize(
    ("legend", "expected"),
    [
        ("Find any tour of the towns.", [CHECKER]),
        ("Mia can visit the towns in any order, and may choose any of the roads.", []),
        ("Her scales have an error of $10^{-3}$.", []),
        ("This is an interactive problem. Print any guess.", [INTERACTOR]),
        ("이 문제는 인터랙티브 문제이다.", [INTERACTOR]),
        ("Solve it as a non-interactive problem.", []),
    ],
)
def test_the_legend_gives_only_what_no_story_would_say(legend, expected):
    assert options(legend=legend) == expected


def test_doubts_and_notes_are_comments_whatever_they_hold():
    doubts = ("109 was read as 10^9", "a\nn > 5; \x1b[2J" + "x" * 5000, *"abcdefghijklmnopqrstuvwx")
    page = Page(output=(Paragraph("Print any tour."),), doubts=doubts)
    text = comments(page, notes_on(page))
    assert "\n# guess: 109 was read as 10^9\n" in text
    assert "\n# guess: and 6 more like these\n" in text
    assert "\x1b" not in text
    assert parse_spec("n; 1 <= n <= 9\n" + text, "draft").bounds == {"n": (1, 9)}
