from itertools import islice

import pytest

from harness.filling.candidates import Candidate
from harness.filling.selection import Aim, Selection
from harness.judging.cases.case import Case
from harness.problem.group_names import names_in
from harness.problem.model import Group, Problem


def chosen(aims, room=9, times=1, present=0, is_fit=lambda number: True):
    cases = [Case(b"%d" % number, b"") for number in range(100)]
    offered = []

    def keep(case, why):
        offered.append(int(case.input))
        return is_fit(offered[-1])

    selection = Selection(cases[:present], [Candidate(case, "x") for case in cases], room, keep)
    selection.cover(aims, lambda met: met[0].text, times)
    return offered


def test_the_case_that_meets_the_most_goes_first_and_no_aim_is_met_needlessly():
    aims = [Aim("a", {1, 3}), Aim("b", {2, 3}), Aim("c", {4, 5})]
    assert chosen(aims) == [3, 4]
    assert chosen(aims, room=1) == [3]
    assert chosen(aims, present=2) == [2, 4]
    assert chosen([*aims, Aim("heavy", {9}, 5)], room=1) == [9]
    assert sorted(chosen(aims, times=2)) == [1, 2, 3, 4, 5]


def test_an_unfit_case_gives_way_to_the_next_until_its_aim_is_given_up():
    assert chosen([Aim("a", {1, 2, 3})], is_fit=lambda number: number > 1) == [1, 2]
    assert len(chosen([Aim("a", range(100))], is_fit=lambda _: False)) == 5


@pytest.mark.parametrize(
    ("patterns", "names"),
    [
        (["small-*"], ["small-01", "small-02"]),
        (["*-big*"], ["0-big01", "0-big02"]),
        (["1_*_*"], ["1_0_01", "1_0_02"]),
        (["t??"], ["t00", "t01"]),
        (["[!0-9]x"], ["ax", "bx"]),
        (["extreme", "e[2-3]"], ["extreme", "e2"]),
        (["other-1", "other?"], ["other0", "other1"]),
        (["sample-*"], []),
    ],
)
def test_names_fit_one_group_alone(patterns, names):
    group = Group("mine", 1, patterns=tuple(patterns))
    problem = Problem("", "", groups=(group, Group("other", 1, patterns=("other-*",))))
    assert list(islice(names_in(problem, group), 2)) == names
