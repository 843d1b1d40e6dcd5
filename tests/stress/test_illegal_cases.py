"""A reference that exits with 77 drops a case, and a completer makes cases keep a promise.

The problem: some two of the numbers add up to k. Print the first place that has such a partner.
"""

import shlex

import pytest

SPEC = "n k; a[n]; 2 <= n <= 120; 2 <= k <= 2*10^9; 1 <= a <= 10^9"
READ = "import sys\nn, k = map(int, input().split())\na = list(map(int, input().split()))\n"
BRUTE = (
    READ
    + """for i in range(n):
    for j in range(n):
        if i != j and a[i] + a[j] == k:
            print(i + 1)
            sys.exit()
sys.exit(77)
"""
)
# It crashes if the promise is broken.
RIGHT = (
    READ
    + """from collections import Counter
seen = Counter(a)
print(next(i + 1 for i, x in enumerate(a) if seen[k - x] > (2 * x == k)))
"""
)
PAIRS_WITH_ITSELF = RIGHT.replace("(2 * x == k)", "0")
PLANT = (
    READ
    + """import random
i, j = random.sample(range(n), 2)
print(n, a[i] + a[j])
print(*a)
"""
)
BRUTE_IN_C = """#include <stdio.h>
enum { ILLEGAL = 77 };
long n, k, a[120];
int main(void) {
    scanf("%ld %ld", &n, &k);
    for (int i = 0; i < n; i++) scanf("%ld", a + i);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (i != j && a[i] + a[j] == k) return !printf("%d\\n", i + 1);
    return ILLEGAL;
}
"""
GENERATOR = """import random
n = random.randint(2, 5)
print(n, random.randint(2, 12))
print(*[random.randint(1, 6) for _ in range(n)])
"""


def numbers(result):
    _, k, *values = map(int, result["counterexample"]["input"].split())
    return k, values


def keeps_the_promise(k, values):
    return any(k - value in values[:place] for place, value in enumerate(values))


class TestExitCode77:
    @pytest.mark.parametrize("reference", [BRUTE, BRUTE_IN_C], ids=["python", "named constant"])
    def test_a_program_that_relies_on_the_promise_passes(self, stress, reference):
        result = stress(RIGHT, reference, spec=SPEC, cases=100)
        assert any(line.startswith("the reference refused") for line in result["coverage"])

    def test_a_failure_is_shrunk_within_the_promise(self, stress):
        k, values = numbers(stress(PAIRS_WITH_ITSELF, BRUTE, spec=SPEC, cases=1000, code=1))
        assert len(values) == 3
        assert keeps_the_promise(k, values)

    def test_it_drops_the_cases_of_a_generator_too(self, stress, write):
        write("gen.py", GENERATOR)
        assert stress(RIGHT, BRUTE, spec=None, cases=50)["verdict"] == "AC"
        assert keeps_the_promise(*numbers(stress(PAIRS_WITH_ITSELF, BRUTE, spec=None, code=1)))

    def test_one_reference_that_refuses_outweighs_one_that_answers(self, stress, write):
        lenient = write("lenient.py", BRUTE.replace("sys.exit(77)", "print(-1)"))
        assert stress(RIGHT, BRUTE, "--ref", lenient, spec=SPEC, cases=100)["verdict"] == "AC"

    def test_a_reference_that_crashes_is_told_of_it(self, ojstress, words_for):
        said = ojstress(*words_for(RIGHT, RIGHT, SPEC), "--cases", 50, code=3).stderr
        assert "exit with code 77" in " ".join(said.split())

    def test_a_reference_that_refuses_everything_gives_no_pass(self, ojstress, words_for):
        said = ojstress(*words_for(RIGHT, "exit(77)", SPEC), "--cases", 50, code=3).stderr
        assert "on every generated case" in said

    def test_a_refused_sample_is_the_fault_of_the_reference(self, ojstress, words_for, write):
        write("t/1.in", "2 9\n1 2\n")
        write("t/1.out", "1\n")
        said = ojstress(*words_for(RIGHT, BRUTE, SPEC), "--case", "t", code=3).stderr
        assert "exited with 77" in said
        assert "mend that check" in said

    def test_a_refused_file_with_no_answer_is_named(self, ojstress, words_for, write):
        write("mine.in", "2 9\n1 2\n")
        done = ojstress(*words_for(RIGHT, BRUTE, SPEC), "--case", "mine.in", code=2)
        assert "mine.in: the reference ref.py exited with 77" in done.stderr + done.stdout

    def test_gen_leaves_out_what_the_reference_refuses(self, ojstress, write):
        words = ("gen", "small", "--spec", SPEC, "--ref", write("ref.py", BRUTE), "--seed", 1)
        lines = ojstress(*words, "--cases", 3).stdout.split("\n")
        rows = [[*map(int, line.split())] for line in lines if line]
        assert len(rows) == 6
        assert all(map(keeps_the_promise, [k for _, k in rows[::2]], rows[1::2]))


class TestACaseBeyondTheReference:
    # After a crash, the reference is run up to the submission's time limit too.
    LIMITS = ("--ref-time-limit", 0.1, "--time-limit", 0.5, "--judge", "none")
    LARGE_ONLY = ("--family", "tiny,largest", *LIMITS)
    STALLING = BRUTE.replace("for i in", "while n > 100: pass\nfor i in", 1)

    def test_it_accuses_nobody_but_leaves_a_doubt(self, stress):
        result = stress(RIGHT, self.STALLING, *self.LARGE_ONLY, spec=SPEC, cases=20)
        doubts = " ".join(result["doubts"])
        assert "too large for the reference to say whether it is legal" in doubts

    def test_a_refusal_that_one_worker_saw_counts_for_all(self, stress):
        reference = self.STALLING.replace("exit(77)", "exit(7 * 11)")
        words = (*self.LARGE_ONLY, "--no-shrink", "-j", 2)
        result = stress(RIGHT, reference, *words, spec=SPEC, cases=40)
        assert "whether it is legal" in " ".join(result["doubts"])

    @pytest.mark.parametrize("innocent", ["def code(): return 77", "# exit(77)"])
    def test_a_77_that_is_no_exit_excuses_nothing(self, stress, innocent):
        reference = f"{READ}{innocent}\nwhile n > 100: pass\nprint(1)"
        words = (*self.LARGE_ONLY, "--no-shrink")
        solution = READ + "assert n < 120\nprint(1)"
        result = stress(solution, reference, *words, spec=SPEC, cases=20, code=1)
        assert result["verdict"] == "RE"

    def test_a_completer_vouches_for_it(self, stress, write):
        words = ("--completer", write("plant.py", PLANT), *self.LARGE_ONLY, "--no-shrink")
        solution = RIGHT + "assert n < int('120')"
        result = stress(solution, self.STALLING, *words, spec=SPEC, cases=20, code=1)
        assert result["verdict"] == "RE"

    def test_a_crash_counts_once_it_is_shrunk_to_a_case_that_the_reference_takes(self, stress):
        short_array = READ + "assert n <= 50\n" + RIGHT.removeprefix(READ)
        spec = f"{SPEC}; k = a[1] + a[2]"
        result = stress(short_array, self.STALLING, *self.LARGE_ONLY, spec=spec, cases=20, code=1)
        assert len(numbers(result)[1]) == 51


class TestCompleter:
    # Wrong only if both partners are large, which no case of the spec alone is likely to have.
    OVERFLOWS = (
        RIGHT.replace("from coll", "k %= 2**30\nfrom coll")
        .replace("print(next(", "print(next((")
        .replace("k)))", "k)), 0))")
    )

    def test_each_case_and_each_step_of_the_shrink_goes_through_it(self, stress, write):
        words = ("--completer", write("plant.py", PLANT), "--family", "small-wide")
        result = stress(self.OVERFLOWS, RIGHT, *words, spec=SPEC, code=1)
        k, values = numbers(result)
        assert k == sum(values) >= 2**30
        assert len(values) == 2

    def test_the_whole_search_keeps_the_promise(self, stress, write):
        completer = write("plant.py", PLANT)
        result = stress(RIGHT, RIGHT, "--completer", completer, spec=SPEC, cases=1000)
        assert "n 2 to 120" in result["coverage"][0]
        assert {"ranking", "largest", "mixed"} <= {stage["name"] for stage in result["stages"]}

    def test_the_origin_of_a_case_makes_it_again(self, ojstress, stress, write):
        flags = ("--completer", write("plant.py", PLANT), "--family", "small-wide")
        result = stress(self.OVERFLOWS, RIGHT, *flags, "--no-shrink", spec=SPEC, code=1)
        example = result["counterexample"]
        command = shlex.split(result["case_results"][-1]["origin"])
        made = ojstress(*command, "--spec", SPEC, *flags[:2]).stdout
        assert made == example["input"]

    def test_one_that_prints_what_the_spec_forbids_is_told_so(self, ojstress, words_for, write):
        completer = write("plant.py", PLANT + "print(42)\n")
        words = (*words_for(RIGHT, RIGHT, SPEC), "--completer", completer, "--cases", 30)
        assert "what the completer plant.py printed breaks" in ojstress(*words, code=3).stderr

    def test_one_that_breaks_only_large_cases_is_named(self, ojstress, words_for, write):
        flags = ("--completer", write("plant.py", PLANT.replace("*a)", "*a[:9])")))
        shown = ojstress(*words_for(RIGHT, RIGHT, SPEC), *flags, "--cases", 100).stdout
        assert "the completer refused every large case" in shown
        assert "other cases of the spec" in shown
        said = ojstress("gen", "largest", "--spec", SPEC, *flags, code=3).stderr
        assert "what the completer plant.py printed breaks" in said

    def test_a_failure_from_before_it_was_given_is_not_tried(self, ojstress, words_for, write):
        words = (*words_for(RIGHT, BRUTE.replace("sys.exit(77)", "print(0)"), SPEC), "--cases", 50)
        words = [word for word in words if word != "--fresh"]
        ojstress(*words, code=1)
        assert "passed 50 cases" in ojstress(*words, "--completer", write("p.py", PLANT)).stdout

    def test_its_crash_is_not_the_fault_of_the_submission(self, ojstress, words_for, write):
        words = (*words_for(RIGHT, RIGHT, SPEC), "--completer", write("plant.py", "1 / 0"))
        assert "the completer plant.py crashed" in ojstress(*words, code=3).stderr

    def test_it_may_drop_a_case(self, stress, write):
        completer = write(
            "plant.py", PLANT.replace("import random", "import random\nn % 2 and exit(77)")
        )
        result = stress(
            READ + "assert n % 2 == 0\nprint(1)", "print(1)", "--completer", completer, spec=SPEC
        )
        assert any(line.startswith("the completer refused") for line in result["coverage"])

    def test_it_needs_a_spec(self, ojstress, words_for, write):
        write("gen.py", GENERATOR)
        words = (*words_for(RIGHT, RIGHT, None), "--completer", write("plant.py", PLANT))
        assert "give --spec" in ojstress(*words, code=2).stderr

    def test_the_test_command_finds_it_beside_the_solution(self, ojstress, write):
        write("input.spec", SPEC)
        write("completer.py", PLANT)
        write("brute.py", RIGHT)
        assert "completer.py" in ojstress("test", write("a.py", RIGHT), "--cases", 50).stdout


def test_hooks_complete_and_refuse(ojstress, write):
    write(
        "p/problem.yaml",
        f"format: 1\nspec: {SPEC}\nreferences: [parts:solve]\ncompleter: parts:plant\n",
    )
    write(
        "p/parts.py",
        """from harness.hooks import InvalidInput
def plant(text, rng):
    n, _, *a = map(int, text.split())
    if n == 3:
        raise InvalidInput("n is never 3")
    return f"{n} {a[0] + rng.choice(a[1:])}\\n{' '.join(map(str, a))}\\n"
def solve(text):
    if text.startswith("4 "):
        raise InvalidInput("n is never 4")
    return "1"
""",
    )
    solution = write("a.py", READ + "assert n not in (3, 4) and k - a[0] in a[1:]\nprint(1)")
    result = ojstress.result("stress", solution, "--problem", "p", "--cases", 200, "--seed", 1)
    assert result["cases"] > 100
