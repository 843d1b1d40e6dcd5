import resource

import pytest

from harness.problem.loading import BUNDLED

RECIPE = """format: 1
cases:  # by hand
  - {name: sample, input: "1 2", answer: "3"}
  - {name: random, family: pairs, seed: 1}
"""


@pytest.fixture
def cases(ojstress, adder, write, tmp_path):
    write("cases/recipe.yaml", RECIPE)
    ojstress("corpus", "regen")
    return tmp_path / "cases"


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_bundled_corpus_regenerates_to_the_same_bytes(ojstress, tmp_path):
    ojstress("corpus", "regen", "--out", "out", env={"PYTHONHASHSEED": "99"})
    stored = snapshot(BUNDLED / "cases")
    del stored["recipe.yaml"]
    assert snapshot(tmp_path / "out") == stored


@pytest.mark.parametrize(
    ("file", "content", "finding"),
    [
        ("sample.out", "4\n", "sample.out is not what the recipe makes"),
        ("random.in", None, "random.in is missing"),
        ("mine.in", "one two\n", "mine.in:1: expected two numbers"),
        ("recipe.yaml", RECIPE.replace('"3"', '"4"'), "recipe.yaml:3: the answer of sample is not"),
        ("recipe.yaml", RECIPE.replace("1 2", "1"), "recipe.yaml:3: sample is invalid"),
        ("recipe.yaml", RECIPE.replace("seed: 1", "seed: 2"), "random.in is not what"),
    ],
)
def test_check_fails_on_drift_an_invalid_case_or_a_wrong_answer(
    ojstress, cases, file, content, finding
):
    (cases / file).unlink() if content is None else (cases / file).write_text(content)
    assert finding in ojstress("corpus", "check", code=1).stdout


def test_regen_deletes_only_what_it_made(ojstress, cases, write):
    write("cases/mine.in", "5 5\n")
    write("cases/random.out", "my notes")
    write("cases/recipe.yaml", RECIPE.partition("  - {name: random")[0])
    ojstress("corpus", "regen")
    assert sorted(snapshot(cases)) == [
        "corpus.json",
        "mine.in",
        "random.out",
        "recipe.yaml",
        "sample.in",
        "sample.out",
    ]
    write("cases/recipe.yaml", RECIPE.replace("random", "mine"))
    assert "mine.in is in the way" in ojstress("corpus", "regen", code=2).stderr
    assert (cases / "mine.in").read_text() == "5 5\n"


def test_a_regen_that_fails_half_way_changes_nothing(ojstress, cases, write):
    write(
        "cases/recipe.yaml",
        RECIPE.replace("1 2", "2 1") + "  - {name: x, family: pears, seed: 1}\n",
    )
    before = snapshot(cases)
    assert "did you mean 'pairs'" in ojstress("corpus", "regen", code=2).stderr
    assert snapshot(cases) == before


def test_a_write_that_fails_as_on_a_full_disk_leaves_the_corpus_whole(ojstress, cases):
    before = snapshot(cases)

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500))

    done = ojstress("corpus", "add", "-", input=f"{10**2000} 1", preexec_fn=no_room, code=2)
    assert "cannot be written" in done.stderr
    assert snapshot(cases) == before


def test_add_keeps_a_case_for_good_and_only_once(ojstress, cases, write):
    write("found.txt", "\r\n 7  8 \r\n".encode("utf-16"))
    assert ojstress("corpus", "add", "found.txt", "--why", "a: b").stdout == "added found-1\n"
    assert "already" in ojstress("corpus", "add", "-", input="7 8").stdout
    assert "expected two numbers" in ojstress("corpus", "add", "-", input="7", code=1).stderr
    assert (cases / "recipe.yaml").read_text().startswith(RECIPE)
    (cases / "found-1.in").unlink()
    ojstress("corpus", "regen")
    assert [(cases / f"found-1.{end}").read_text() for end in ("in", "out")] == ["7 8\n", "15\n"]


def test_runs_at_once_lose_nothing(ojstress, cases, write):
    runs = [ojstress.start("corpus", "add", write(f"{n}.txt", f"{n} 0")) for n in range(3)]
    runs.append(ojstress.start("corpus", "regen"))
    assert [(run.communicate()[1], run.returncode) for run in runs] == [("", 0)] * 4
    assert "5 cases" in ojstress("corpus", "check").stdout
