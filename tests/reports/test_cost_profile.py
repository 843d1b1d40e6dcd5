import json

from harness.reports import html_report, json_report, terminal
from harness.reports.layout import Style
from harness.results.stress import (
    CostlyCase,
    CostProfile,
    Growth,
    HotLine,
    ProblemName,
    Report,
    Result,
)
from harness.results.verdict import Verdict
from harness.settings.limits import MB, Limits

PROFILE = CostProfile(
    hot_lines=(HotLine(14, 0.93, "  while (a[j] < pivot) j--; // \x1b[2J"),),
    growth=Growth(3.97, "n", 1562, 6250),
    description=("n = 25,000; a rises",),
    made_by="gen sorted --seed 3 --size 25000",
)
COSTLY = CostlyCase(b"25000\n1 2 3", 400, 0.81, MB, (), near_limit=True, profile=PROFILE)
RESULT = Result("x/sort.cpp", verdict=Verdict.AC, limits=Limits(1, 256 * MB), costly=COSTLY)
FLAGS = (("--ref", "brute.py"), ("--spec", "n; a[n]"))
REPORT = Report("stress", ProblemName("p", None, FLAGS), results=(RESULT,))


def test_a_slow_case_is_outlined_with_its_command_growth_and_lines():
    assert terminal.render(REPORT, Style()).splitlines()[4:] == [
        "this case passes, but takes 810 ms of the 1 s allowed",
        "",
        "input, in outline:",
        "  n = 25,000; a rises",
        "make it: ojstress gen sorted --seed 3 --size 25000 --spec 'n; a[n]'",
        "",
        "the work grows 4 times for each doubling of n (measured from 1,562 to 6,250)",
        "most of the work is on these lines:",
        r"  sort.cpp:14   93%  while (a[j] < pivot) j--; // \x1b[2J",
    ]


def test_the_page_and_the_document_have_it_too():
    assert "93%  while (a[j] &lt; pivot)" in html_report.render(REPORT)
    (result,) = json.loads(json_report.render(REPORT))["results"]
    assert result["costly"]["profile"]["growth"]["factor"] == 3.97
