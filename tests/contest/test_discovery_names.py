import pytest

from harness.errors import UsageError
from harness.problem.discovery.folder import Folder
from harness.problem.discovery.names import PartKind


@pytest.fixture
def found(write, tmp_path):
    """found("a.cpp brute.py") is what serves the first of those files, and the warnings."""

    def found(names, folder="work"):
        solution, *_ = (write(f"{folder}/{name}", "") for name in names.split())
        parts = Folder(tmp_path / folder).parts_for(solution, PartKind)
        return {path.name for paths in parts.paths.values() for path in paths}, parts.warnings

    return found


@pytest.mark.parametrize(
    ("others", "own"),
    [
        ("sol.cpp", "brute.py gen.py checker.cpp validator.py input.spec"),
        ("a.cpp", "naive.py slow.cpp ref.rs Brute.java brute_force.py bruteforce.c brute2.py"),
        ("a.cpp", "gen2.py generator.cpp genTree.py gen_big.py gentree.py random_gen.py"),
        ("a.cpp", "a_brute.py brute_a.py a-naive.cpp a.ref.py abrute.cpp BruteA.java A__Slow.cpp"),
        ("knapsack.py", "knapsack_brute.py gen_knapsack.py knapsack.spec"),
        ("TwoSum.java", "two_sum_brute.py twosum_gen.py"),
        ("main.cpp", "gen_a.py gen_b.py intervals.spec"),
        ("wrong.py right.py sol2.cpp sol_3.cpp greedy.cpp", "brute.py gen.py"),
        ("a.cpp a.py a_old.cpp a_v2.cpp template.cpp stress.py utils.py", "brute.py gen.py"),
        ("sol.cpp segtree.cpp", "brute.py gen.py"),
        ("a_fast.cpp a.cpp b.cpp b_brute.py", "a_brute.py"),
        (
            "a.cpp b.cpp b_brute.py gen_b.py genb.py b.spec b_checker.py",
            "a_brute.py gena.py a.spec",
        ),
        ("a.cpp b.cpp brute.py gen.py", "a_brute.py a_gen_big.py gen_a_small.py gen_big_a.py"),
        ("a.cpp b.cpp b_brute.py b_gen.py", ""),
        ("a.cpp ab.cpp ab_brute.py", ""),
        ("c1.cpp c2.cpp c2_brute.py gen_c2.py", "c1_brute.py gen_c1.py"),
        ("A_Watermelon.cpp B_Spreadsheet.cpp b_brute.py", "a_brute.py"),
        ("1000.py 10001.py 10001_brute.py gen10001.py", "1000_brute.py gen1000.py"),
        ("abc301_a.py abc301_b.py abc301_b_brute.py", "abc301_a_brute.py"),
        ("dp.cpp greedy.cpp greedy_brute.py", "dp_brute.py"),
        ("sol.py brute.txt gen.md .#gen.py pref.h", ""),
        ("brute.py sol.cpp", "gen.py"),
    ],
)
def test_a_solution_gets_its_own_parts_and_no_others(found, others, own):
    assert found(f"{others} {own}") == (set(own.split()), ())


@pytest.mark.parametrize(
    ("names", "flag"),
    [
        ("a.cpp b.cpp brute.py", "--ref"),
        ("a.cpp b.cpp gen_tree.py", "--gen"),
        ("a.cpp b.cpp input.spec", "--spec"),
        ("c1.cpp c2.cpp checker.py", "--checker"),
        ("1.cpp 2.cpp validator.py", "--validator"),
        ("p1.cpp p2.cpp brute.py", "--ref"),
        ("problem1.cpp problem2.cpp brute.py", "--ref"),
        ("task_1.cpp task_2.cpp brute.py", "--ref"),
        ("solA.cpp solB.cpp brute.py", "--ref"),
        ("main.cpp a.cpp b.cpp brute.py", "--ref"),
        ("knapsack.cpp twosum.cpp brute.py", "--ref"),
        ("a.cpp b_brute.py", "--ref"),
        ("a.cpp gen_b.py", "--gen"),
        ("a.cpp b.spec", "--spec"),
        ("1000.py gen_1001.py", "--gen"),
        ("knapsack.cpp twosum_brute.py", "--ref"),
    ],
)
def test_a_part_that_may_be_another_problems_is_left_out_and_its_flag_named(found, names, flag):
    taken, (warning,) = found(names)
    assert not taken
    assert f"give {flag} " in warning
    assert warning.endswith(names.split()[-1])


def test_main_is_known_by_its_folders_name(found):
    assert found("main.cpp b_brute.py", folder="B") == ({"b_brute.py"}, ())


def test_two_checkers_are_refused(found):
    with pytest.raises(UsageError, match=r"checker\.cpp and .*checker\.py .* with --checker"):
        found("sol.py checker.cpp checker.py")


def test_a_build_beside_its_source_is_no_second_generator(found, write):
    for name in ("gen", "gen_more.sh"):
        write(f"work/{name}", "#!/bin/sh\n").chmod(0o755)
    assert found("sol.py gen.cpp") == ({"gen.cpp", "gen_more.sh"}, ())


@pytest.mark.parametrize(
    ("text", "taken"), [('#include "testlib.h"', {"check.cpp"}), ('system("diff a b");', set())]
)
def test_check_is_a_checker_only_if_it_reads_its_arguments(found, write, text, taken):
    write("work/check.cpp", text)
    assert found("sol.py") == (taken, ())
