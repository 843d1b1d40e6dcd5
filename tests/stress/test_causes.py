"""What a report says of the cause on any problem, and what it leaves unsaid."""

import pytest

NUMBER = "n; 1 <= n <= 1000"
LIST = "n; a[n]; 1 <= n <= 20; 1 <= a <= 1e9"
TESTS = "t; repeat t: { n; a[n] }; 1 <= t <= 10; 1 <= n <= 5; 1 <= a <= 100"
N = "n = int(input())\n"
A = N + "a = list(map(int, input().split()))\n"
COMPARED = "wrong answers that were compared"


@pytest.fixture
def facts(stress):
    def facts(solution, reference, spec, *words):
        result = stress(solution, reference, *words, spec=spec, code=1)
        return "\n".join(result["counterexample"]["facts"])

    return facts


@pytest.mark.parametrize(
    ("wrong", "right", "said"),
    [
        ("print(n, a[0] + 2 * (n % 2))", "print(n, a[0])", "each wrong number is 2 too high"),
        ("print(sum(a) % 2**32)", "print(sum(a))", "right modulo 2^32"),
        ("print(sum(x**3 for x in a) % 2**64)", "print(sum(x**3 for x in a))", "modulo 2^64"),
        ("print(sum(x % 10007 for x in a))", "print(sum(a) % 10007)", "right modulo 10007"),
        ("print(sum(a))", "print(sum(a) % 998244353)", "right modulo 998244353"),
        ("print(sum(a) % 97 + 1000)", "print(sum(a) % 97)", "each wrong number is 1000 too high"),
        ("print(sum(a) % 101 - 101)", "print(sum(a) % 101)", "right modulo 101"),
        ("print(*sorted(a)[::-1])", "print(*sorted(a))", "in reverse order"),
        ("print(*a)", "print(*sorted(a))", "the right values in another order"),
        ("print(a); print(n % 2)", "print(n % 2)", "comes after other output"),
        ("print(n); print(a)", "print(n)", "is followed by more output"),
        ("print(n); print(a); print(a[0])", "print(n); print(a[0])", "among others"),
    ],
)
def test_a_relation_that_holds_on_every_wrong_answer_is_named(facts, wrong, right, said):
    assert said in facts(A + wrong, A + right, LIST, "--no-shrink")


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("print(sum(a) + n)", "print(sum(a))"),
        ("print(1)", "print(n % 2)"),
        ("print('No'); print('Yes')", "print('Yes' if n % 2 else 'No')"),
        ("print(*range(n, 0, -1))", "print(*range(1, n + 1))"),
        ("print(a[0] % 12 + 12 * n)", "print(a[0] % 12)"),
    ],
    ids=["offset varies", "0 or 1", "both verdicts", "permutation", "small modulus"],
)
def test_a_coincidence_is_not(facts, wrong, right):
    assert COMPARED not in facts(A + wrong, A + right, LIST)


def test_one_failure_makes_no_relation(facts):
    assert facts(N + "print(n + (n == 1))", N + "print(n)", NUMBER) == ""


def test_nor_do_three_among_many_passes(facts):
    assert facts(N + "print(n + (n < 4))", N + "print(n)", NUMBER) == ""


def test_mutants_show_the_relation_of_a_failure_that_the_first_cases_lack(facts, write):
    write("rare.in", "2\n777123 5\n")
    wrong = A + "print(sum(a) - 2**32 * (777123 in a))"
    assert "modulo 2^32" in facts(wrong, A + "print(sum(a))", LIST, "--case", "rare.in")


def test_samples_alone_can_show_a_relation(ojstress, write):
    for number in (3, 10, 25):
        write(f"{number}.in", f"{number}\n"), write(f"{number}.out", f"{number * 2}\n")
    write("a.py", N + "print(2 * n - 1)")
    (fact,) = ojstress.result("test", "a.py", code=1)["counterexample"]["facts"]
    assert fact == f"in all 3 {COMPARED}, each wrong number is 1 too low"


def each_test(body):
    reading = "input(); a = list(map(int, input().split()))"
    return f"best = 0\nfor t in range(int(input())):\n    {reading}\n    {body}"


MAXIMUM = each_test("print(max(a))")
STALE = each_test("best = max(best, *a); print(best)")
LEFT_OVER = "each of the 2 tests in this input is right alone, so something is left over"


@pytest.mark.parametrize(
    ("wrong", "right", "said"),
    [
        (STALE, MAXIMUM, LEFT_OVER),
        (each_test("assert not best; best = 1; print(max(a))"), MAXIMUM, LEFT_OVER),
        (
            each_test("best = max(best, *a); print(f'Case #{t + 1}:', best)"),
            each_test("print(f'Case #{t + 1}:', max(a))"),
            LEFT_OVER,
        ),
        (each_test("print(max(a), end='')"), MAXIMUM, "their outputs run together"),
        (each_test("print(max(a)); break"), MAXIMUM, "only one answer is printed"),
        (each_test("pass") + "\nprint(max(a))", MAXIMUM, "only one answer is printed"),
        (each_test("print(max(a))\n    if t: break"), MAXIMUM, "the output stops early"),
    ],
    ids=["stale", "crash", "numbered", "no line break", "break", "after the loop", "later break"],
)
def test_tests_that_are_right_alone_are_told_apart(facts, wrong, right, said):
    assert said in facts(wrong, right, TESTS)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (each_test("print(a[0])"), MAXIMUM),
        (each_test("print('Case 1:', max(a))"), each_test("print(f'Case {t + 1}:', max(a))")),
        (each_test("best = best or max(a); print(best)"), STALE),
    ],
    ids=["wrong alone", "only the number", "steps of one test"],
)
def test_no_state_is_blamed_without_proof(facts, write, wrong, right):
    write("two.in", "2\n2\n1 2\n2\n3 4\n")
    assert "right alone" not in facts(wrong, right, TESTS, "--case", "two.in", "--no-shrink")


def test_tests_of_equally_many_lines_need_no_spec(facts, write):
    write("gen.py", "import sys; print(f'2\\n1\\n{int(sys.argv[-1]) + 9}\\n1\\n4')")
    assert LEFT_OVER in facts(STALE, MAXIMUM, None, "--no-shrink")


def c_program(*lines):
    """The first of `lines` is line 4."""
    head = '#include <stdio.h>\nint n, a[8];\nint main(void) { scanf("%d", &n);\n'
    return head + "\n".join(lines) + "\n}\n"


HASH = "volatile int hash = 2147483647; hash += n;"
POWER = 'printf("%d", n * n * n * n);'
DIVISION = 'printf("%d", 1000 / (n - 1));'


@pytest.mark.needs("c")
class TestInC:
    def test_an_overflow_is_named_but_not_one_that_passing_cases_share(self, facts):
        told = facts(c_program(HASH, POWER), N + "print(n**4)", NUMBER)
        assert f"sol.c:5 `{POWER}`: signed integer overflow" in told
        assert "passing cases" in told
        assert "sol.c:4" not in told

    def test_with_only_a_shared_finding_nothing_is_said(self, facts):
        assert facts(c_program(HASH, 'printf("%d", n > 5);'), N + "print(+(n > 4))", NUMBER) == ""

    def test_the_line_of_a_crash_is_named(self, facts):
        told = facts(c_program(DIVISION), N + "print(1000 // max(1, n - 1))", NUMBER)
        assert told == f"sol.c:4 `{DIVISION}`: it crashes here, with SIGFPE"

    def test_in_a_class_only_crashes_get_the_sanitizers(self, ojstress, write):
        write("class/al.c", c_program(DIVISION))
        write("class/bo.c", c_program("n *= 1000;", POWER))
        write("cases/1.in", "1\n"), write("cases/1.out", "1000\n")
        al, bo = ojstress.json("judge", "class", "--case", "cases", code=1)["results"]
        assert "it crashes here" in al["counterexample"]["facts"][0]
        assert bo["counterexample"]["facts"] == []
        alone = ojstress.result("judge", "class/bo.c", "--case", "cases", code=1)
        assert "no passing case was found" in alone["counterexample"]["facts"][0]

    @pytest.mark.parametrize(
        ("line", "right", "said"),
        [
            ('if (n = 3) n = 0; printf("%d", n);', "n * (n != 3)", "With `==`"),
            ('printf("%d", n & 1 == 0);', "1 - n % 2", "in parentheses"),
            ('printf("%d", 2 < n < 9);', "+(2 < n < 9)", "two comparisons"),
            ('printf("%lld", 0LL + n + (1 << 40));', "n + 2**40", "`long long` constants"),
            ('printf("%d %d", n, n * 10000000LL);', "n, n * 10**7", "a format that fits"),
            (
                'int s; for (int i = 0; i < n; i++) s = s * 3 % 7 + i; printf("%d", s + 1);',
                "'never'",
                "what local variables hold at first",
            ),
        ],
        ids=["assignment", "precedence", "chain", "shift", "format", "uninitialised"],
    )
    def test_a_warning_that_matters_is_named(self, facts, line, right, said):
        told = facts(c_program(line), f"{N}print({right})", NUMBER)
        assert told.startswith(f"sol.c:4 `{line}`: the compiler warns: ")
        assert said in told

    def test_a_variable_that_should_start_at_zero_is_named(self, facts):
        dirty = "void dirty(void) { volatile int same_place = 7; }"
        total = "int total(int n) { volatile int s; s += n; return s; }"
        apart = "__attribute__((noinline))"
        main = c_program('dirty(); printf("%d", total(n));')
        told = facts(f"{apart} {dirty}\n{apart} {total}\n{main}", N + "print(n)", NUMBER)
        assert told.startswith("sol.c:2 ")
        assert "With local variables set to zero, this input passes" in told

    def test_of_two_warnings_the_one_that_matters_is_named(self, facts):
        wrong = c_program('printf("%d ", 1LL * n);', 'printf("%d", n * 10000000LL);')
        told = facts(wrong, N + "print(n, n * 10**7)", NUMBER)
        assert "sol.c:5" in told
        assert "sol.c:4" not in told

    @pytest.mark.parametrize(
        "lines",
        [
            ['printf("%d", (long long) (n > 5));'],
            ["int s; if (n < 2000) s = n; if (n < 3000) a[0] = s;", 'printf("%d", a[0] > 5);'],
            # `==` happens to mend n = 5, but breaks every larger n.
            ['int m = 0; if (m = n - 5) printf("%d", m > 0 || n == 5); else printf("0");'],
        ],
        ids=["format", "initialised", "meant"],
    )
    def test_a_harmless_warning_is_not(self, facts, lines):
        assert facts(c_program(*lines), N + "print(+(n > 4))", NUMBER) == ""
