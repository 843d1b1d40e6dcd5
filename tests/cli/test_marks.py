import csv

import pytest

from harness.commands.scoring.marks import marks_of
from harness.errors import UsageError
from harness.problem.manifest import load_manifest
from harness.problem.model import Aggregation, FixedCase, Group
from harness.results.stress import CaseResult, Result
from harness.results.verdict import Verdict

pytestmark = pytest.mark.usefixtures("one_worker")

GROUPS = """format: 1
groups:
  - {name: small, points: 10, cases: small-*}
  - {name: large, points: 30, cases: [large-1.in, large-2]}
"""
CHECKER = """import sys
got, want = (int(open(path).read()) for path in sys.argv[2:])
if got == want - 1:
    print("points 0.5", file=sys.stderr)
    sys.exit(7)
sys.exit(got != want)
"""


@pytest.fixture
def cases(write):
    for name, n in {"small-1": 1, "small-2": 2, "large-1": 100, "large-2": 200}.items():
        write(f"p/cases/{name}.in", f"{n}\n"), write(f"p/cases/{name}.out", f"{n}\n")


@pytest.mark.usefixtures("cases")
def test_a_class_gets_marks_in_every_report(ojstress, write, tmp_path):
    write("class/all.py", "print(input())"), write("class/typo.py", "print(")
    write("class/most.py", "print(int(input()) % 200)")
    files = ("--csv", "m.csv", "--html", "m.html")
    shown = ojstress("judge", "class", "--case", "p/cases", "--keep-going", *files, code=1).stdout
    rows = [line.split()[1:6] for line in shown.splitlines()[3:6]]
    assert [row[3:] for row in rows] == [["4/4", "100"], ["3/4", "75"], ["0/4", "0"]]
    with open(tmp_path / "m.csv", encoding="utf-8-sig") as file:
        ends = [row[-2:] for row in csv.reader(file)]
    assert ends == [["passed", "score"], ["4", "100"], ["3", "75"], ["0", "0"]]
    grid = (tmp_path / "m.html").read_text().partition('id="marks"')[2]
    assert (grid.count(">✓</td>"), grid.count(">W</td>"), grid.count(">C</td>")) == (7, 1, 4)


@pytest.mark.usefixtures("cases")
def test_groups_are_all_or_nothing_and_a_checker_may_give_part(ojstress, write):
    words = ("judge", "a.py", "--problem", "p", "--keep-going")
    write("p/problem.yaml", GROUPS), write("a.py", "print(min(199, int(input())))")
    result = ojstress.result(*words, code=1)
    assert (result["passed"], result["score"]) == (3, 25)
    assert result["groups"][1] == {"name": "large", "earned": 0, "points": 30}
    result = ojstress.result(*words, "--checker", write("c.py", CHECKER), code=1)
    assert (result["passed"], result["score"]) == (3, 62.5)
    assert ojstress.result(*words[:-1], code=1)["score"] is None


def marks(passes, groups=(), of=None):
    cases = [FixedCase(str(n), None, group="g" if n else None) for n in range(of or len(passes))]
    verdicts = (Verdict.AC if passed else Verdict.WA for passed in passes)
    judged = tuple(CaseResult(n, "", verdict, 0, 0) for n, verdict in enumerate(verdicts, 1))
    return marks_of(Result("", verdict=Verdict.WA, case_results=judged), cases, groups)


@pytest.mark.parametrize(
    ("passes", "groups", "score"),
    [
        ([1] * 29 + [0] * 71, (), 29),
        ([1] * 29_999 + [0], (), 99.99),
        ([0, 1, 1], [Group("g", 7)], 100),
        ([1, 1, 0], [Group("g", 7, Aggregation.AVERAGE), Group("absent", 9)], 50),
        ([1, 0], [Group("g", 0)], 50),
    ],
)
def test_the_score(passes, groups, score):
    assert marks(passes, groups).score == score


def test_a_program_that_was_not_judged_to_the_end_has_no_score():
    assert marks([1, 0], of=3) is None


@pytest.mark.usefixtures("cases")
def test_slips_in_the_groups_are_told(write):
    folder = write("p/problem.yaml", GROUPS.replace("large-2", "lareg-2")).parent
    unmatched, loose = load_manifest(folder).warnings
    assert unmatched.endswith("problem.yaml:4: no case in cases/ is named 'lareg-2'")
    assert loose.endswith("worth nothing: large-2")
    write("p/problem.yaml", GROUPS.replace("large-2", "small-2"))
    with pytest.raises(UsageError, match=":4: small-2 is in the group 'small' too"):
        load_manifest(folder)
    write("p/problem.yaml", GROUPS), write("p/cases/small-3.in", "3")
    with pytest.raises(UsageError, match=r"small-3\.in has no answer"):
        load_manifest(folder)


@pytest.mark.usefixtures("cases")
def test_no_score_leaves_out_a_group_unsaid(ojstress, write):
    write("p/problem.yaml", GROUPS.replace("small-*", "smal-*")), write("a.py", "print(input())")
    words = ("judge", "a.py", "--problem", "p", "--keep-going")
    assert "'small' has 10 points but no cases" in ojstress(*words, code=2).stderr
    assert "weigh the same" in ojstress(*words, "--case", "p/cases/large-1.in").stderr


@pytest.mark.usefixtures("cases")
def test_cases_with_their_answers_need_no_reference(ojstress, write, tmp_path):
    write("p/problem.yaml", "format: 1\ntime_limit: 3\n"), write("a.py", "print(1)")
    words = ("judge", "a.py", "--problem", "p", "--keep-going")
    assert ojstress.result(*words, code=1)["score"] == 25
    (tmp_path / "p/cases/large-1.out").unlink()
    assert "large-1.in has no answer" in ojstress(*words, code=2).stderr


def test_a_class_that_is_judged_on_the_built_in_problem_by_mistake_is_told(ojstress, write):
    write("class/a.py", "print(int(input()))"), write("class/b.py", "print(-int(input()))")
    assert "give --case FOLDER" in ojstress("judge", "class", code=1).stderr


@pytest.mark.parametrize("name", ["grades.xlsx", "input.spec", "1.ans", "problem.xml"])
def test_a_report_does_not_replace_a_workbook_or_a_part_of_a_problem(ojstress, write, name):
    kept, _ = write(name, "precious"), write("a.py", "print(1)")
    assert name in ojstress("judge", "a.py", "--csv", name, code=2).stderr
    assert kept.read_text() == "precious"
