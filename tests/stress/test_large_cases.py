"""Large cases cost a reference little: it is not waited for in vain, nor asked twice."""

import pytest

READ = "n = int(input())\na = list(map(int, input().split()))\n"
SUM = READ + "print(sum(a))\n"
QUADRATIC = "for i in range(n):\n    for j in range(i): pass\n"
WIDE = "n; a[n]; 1 <= n <= 100000; 1 <= a <= 10^9"


@pytest.fixture
def logged(tmp_path):
    """A reference that notes the size of each case, and the sizes that it has noted since."""
    log = tmp_path / "log"

    def reference(work=""):
        return (
            f"{READ}with open({str(log)!r}, 'a') as log: print(n, file=log)\n{work}print(sum(a))\n"
        )

    def sizes():
        noted = [*map(int, log.read_text().split())]
        log.unlink()
        return noted

    return reference, sizes


def test_a_brute_force_is_asked_only_up_to_the_size_that_it_can_do(stress, logged):
    reference, sizes = logged
    result = stress(SUM, reference(QUADRATIC), spec=WIDE, cases=40)
    assert result["coverage"][0].startswith("ranges: n 1 to 100,000")
    assert 1000 < max(sizes()) < 50_000


def test_a_wrong_answer_shows_on_the_case_that_stands_in(stress):
    solution, reference = (
        READ + "print(sum(a[:int('500')]))\n",
        READ + QUADRATIC + "print(sum(a))\n",
    )
    result = stress(solution, reference, "--no-shrink", spec=WIDE, cases=40, code=1)
    assert (result["found_by"], "--size" in result["case_results"][0]["origin"]) == (
        "largest",
        True,
    )


def test_an_edit_of_the_solution_reuses_the_large_cases_and_their_answers(
    ojstress, words_for, logged, tmp_path
):
    reference, sizes = logged

    def run(solution, reference, code=0):
        words = (*words_for(solution, reference, WIDE), "--cases", 20, "--no-shrink")
        return ojstress.result(*words, code=code, env={"XDG_CACHE_HOME": str(tmp_path / "cache")})

    run(SUM, reference())
    assert max(sizes()) == 100_000
    assert run(SUM + "# edited\n", reference())["coverage"][-1].endswith("at every size")
    assert max(sizes()) < 1000
    run(SUM, reference("# edited\n"))
    assert max(sizes()) == 100_000
    assert run(READ + "print(sum(a[:99999]))\n", reference(), code=1)["found_by"] == "largest"
    sizes()
    for file in (tmp_path / "cache/ojstress/large-cases-v1").iterdir():
        damaged = bytearray(file.read_bytes())
        damaged[len(damaged) // 2] ^= 1
        file.write_bytes(damaged)
    run(SUM, reference())
    assert max(sizes()) == 100_000
