import os
from pathlib import Path

import pytest

from harness.errors import UsageError
from harness.problem.cases import corpus_cases, given_cases
from harness.problem.discovery.samples import samples_for

LAYOUTS = [
    ("test/sample-1.in", "test/sample-1.out"),
    ("in1.txt", "ans1.txt"),
    ("in_1.txt", "out_1.txt"),
    ("sol_1.in", "sol_1.ans"),
    ("sol_input1.txt", "sol_output1.txt"),
    ("input1.txt", "output1.txt"),
    ("in/1.txt", "out/1.txt"),
    ("tests/01", "tests/01.a"),
    ("B1.IN", "b1.OUT"),
    ("big.in.txt", "big.out.txt"),
    ("1.in", "1.in.out"),
    ("1.txt", "1.ans"),
    ("1.txt", "1_expected.txt"),
    ("sum.in.1a", "sum.out.1a"),
    ("input1.in", "output1.out"),
    ("sampleInput1.txt", "sampleOutput1.txt"),
    ("input/input00.txt", "output/output00.txt"),
    ("in/01.in", "out/01.in"),
    ("in/way-out.txt", "out/way-out.txt"),
    ("tests/1/input.txt", "tests/1/expected_output.txt"),
    ("tests/small/deep/1.inp", "tests/small/deep/1.ok"),
    ("예제 입력 1.txt", "예제 출력 1.txt"),
]


def files(found):
    return [(str(case.source), case.answer and str(case.answer)) for case in found.cases]


@pytest.mark.parametrize(("input", "answer"), LAYOUTS)
def test_each_layout_is_paired_however_it_is_reached(lay, input, answer):
    here = lay({input: "1", answer: "2"})
    for paths in ([here], [Path(input)], [Path(input), Path(answer)], [Path(input).parent]):
        found = given_cases(paths)
        assert (files(found), found.warnings) == ([(input, answer)], ())
    lay("sol.cpp brute.py gen.py notes.md")
    found = samples_for(Path("sol.cpp"))
    assert (files(found), found.warnings) == ([(input, answer)], ())


def test_all_layouts_of_a_folder_are_kept_apart(lay):
    here = lay("a.in a.out A.in A.out 10.in 10.out 2.in 2.out x/2.in x/2.out lone.in")
    names = ["2", "10", "A", "a", "lone", "x/2"]
    expected = [(f"{name}.in", None if name == "lone" else f"{name}.out") for name in names]
    assert files(given_cases([here])) == expected


def test_every_file_that_is_not_run_is_named(lay):
    here = lay("a.in a.out orphan.out notes.md b.in.bak .hidden.in .DS_Store ._a.in")
    os.symlink("nowhere", "dangling.in")
    os.symlink(".", "loop")
    os.mkfifo("pipe.in")
    found = given_cases([here])
    assert files(found) == [("a.in", "a.out")]
    assert sorted(found.warnings) == [
        "skipped .hidden.in: hidden, as the name starts with a dot",
        "skipped b.in.bak, notes.md: not named as a case is, such as NAME.in with NAME.out",
        "skipped dangling.in: a link to nothing",
        "skipped loop: a link to a folder above it",
        "skipped orphan.out: an answer without an input",
        "skipped pipe.in: not a regular file",
    ]


def test_two_answers_that_differ_are_not_guessed_between(lay):
    here = lay({"1.in": "1", "1.out": "2\r\n", "1.ans": "2"})
    assert len(given_cases([here]).cases) == 1
    lay({"1.out": "3"})
    with pytest.raises(UsageError, match=r"1\.ans and 1\.out differ, and either could be the ans"):
        given_cases([here])
    assert files(given_cases([Path("1.in"), Path("1.ans")])) == [("1.in", "1.ans")]


def test_a_compilers_a_out_is_no_answer(lay):
    lay("a.cpp a.in", {"a.out": b"\x7fELF\2\1\1"})
    found = samples_for(Path("a.cpp"))
    assert (files(found), found.warnings) == ([("a.in", None)], ())


@pytest.mark.parametrize(
    ("path", "said"),
    [("1.out", "the answer to 1.in"), ("t.zip", "unpack it"), ("d", "skipped d/x.pdf")],
)
def test_a_path_that_holds_no_case_says_why(lay, path, said):
    lay("1.in 1.out t.zip d/x.pdf")
    with pytest.raises(UsageError, match=said):
        given_cases([Path(path)])


def test_a_corpus_runs_samples_and_then_the_smallest(lay):
    here = lay({"a.in": "111", "b.in": "1", "sample.in": "11111"}, "recipe.yaml corpus.json")
    found = corpus_cases(here)
    assert ([case.name for case in found.cases], found.warnings) == (["sample", "b", "a"], ())
