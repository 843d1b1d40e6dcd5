import pickle
from pathlib import Path

import pytest

from harness.errors import UsageError
from harness.hooks import InvalidInput
from harness.inputs.spec import parse_spec

EXAMPLES = Path(__file__).parents[2] / "examples/specs"


def example(name):
    return (EXAMPLES / f"{name}.spec").read_text()


def lines(text):
    return text.replace("/", "\n").encode() + b"\n"


LIST = "n; a[n]; 1 <= n <= 9; -9 <= a <= 9; "
EDGES = "n m; repeat m: u v; 1 <= n, m <= 9; "


@pytest.mark.parametrize(
    ("text", "valid", "invalid", "line", "rule"),
    [
        (example("many-tests"), "2/2 1/1 2/1 1/5", "2/2 1/1 2/1 2/5", 4, "k is 2 and n is 1"),
        (example("many-tests"), "1/2 1/ 1  2 /", "1/2 1/1", 3, "a[n] needs more than 1"),
        (example("many-tests"), "1/1 1/-7", "1/1 1/1_0", 3, "a must be an integer"),
        (LIST + "count(a, 0) >= 1", "1/0", "1/4", 2, "the count is 0"),
        (LIST + "count(a, a) = 2", "2/5 5", "3/5 4 5", 2, "a is 4 and the count is 1"),
        (
            "t; repeat t: { n; a[n] }; 1 <= t, n, a <= 3; count(a, a[i]) <= 1",
            "2/1/1/1/1",
            "2/1/1/2/3 3",
            5,
            "a is 3 and the count is 2",
        ),
        (example("many-tests"), "1/1 1/7", "1/1 1/7/8", 4, "should have ended"),
        (example("weighted-graph"), "3 2/1 2 5/2 3 1", "3 2/1 2 5/2 1 1", 3, "connected"),
        (example("maze"), "2 2/.S/##", "2 2/.S/#S", 3, 'count(row, "S") = 1'),
        (example("maze"), "1 2/.S", "2 2/.S/#", 3, "len(row) is 1"),
        (example("queries"), "2 2/1 2/1 1 5/2 1 2", "2 2/1 2/1 1 5/2 2 1", 4, "l <= r"),
        (example("queries"), "1 1/1/1 1 5", "1 1/1/3 1 1", 3, "expected 1 p x or 2 l r"),
        (example("baekjoon-16928"), "1 1/2 3/5 4", "1 1/2 3/5 3", 3, "3 comes again"),
        ("repeat until 0 0: a b; 0 <= a, b <= 9", "1 0/0 0", "1 0/0 1", 3, "expected 0 0"),
        ("repeat until end: a; 0 <= a <= 9; count(a) <= 2", "1/2", "1/2/3", 3, "count(a)"),
        ("n; repeat n: k b[k]; 0 <= n, k, b <= 3; distinct(b)", "2/1 1/1 1", "1/2 1 1", 2, "again"),
        ("n; a[n][n]; 1 <= n, a <= 3; a[i][j] = a[j][i]", "2/1 2/2 1", "2/1 2/3 1", 3, "a[j][i]"),
        ("x; x has 2 decimals; 0 < x <= 1.5", "1.5", "1.505", 1, "at most 2 decimals"),
        ("n; 1 <= n <= 10^5000", "9" * 5000, "9" * 5001, 1, "5,001 digits"),
        ("op; op matches add|del", "del", "ade", 1, "add|del"),
        ("s; s matches [a-z ]{1,9}", "a b", "a B", 1, "'a B'"),
        ("h; repeat h: g; 1 <= h <= 3; g matches [ #]{h}", "2/  / #", "2/  /#", 3, "len(g) is 1"),
        ("s; s matches ((a*)*)*b; |s| <= 99", "a" * 60 + "b", "a" * 60, 1, "matches"),
        ("h s; 1 <= h <= 3; s matches [LR]{0,h}", "2 ", "1 LL", 1, "len(s) is 2"),
        ('"push" x; x in {1, 5}', "push 5", "pop 5", 1, "expected 'push'"),
        ("n; a[n]; 0 <= n, a <= 3", "0/", "1/", 3, "the input ends"),
        (LIST + "a[i] <= a[i+1]", "3/1 1 2", "3/1 2 1", 2, "a[i] <= a[i+1]"),
        (LIST + "a[i] <= i", "2/1 2", "2/2 1", 2, "a is 2"),
        (LIST + "permutation(a)", "2/2 1", "2/1 3", 2, "permutation"),
        (LIST + "prime(a)", "2/2 7", "2/2 9", 2, "a is 9"),
        (LIST + "if n = 1 then a > 0", "2/0 0", "1/0", 2, "if n = 1"),
        (LIST + "sum(a) <= n / 2", "3/0 0 1", "3/0 1 1", 2, "sum(a)"),
        (EDGES + "tree(n, u, v)", "3 2/1 2/3 2", "3 2/1 2/2 1", 3, "tree"),
        (EDGES + "simple(n, u, v)", "3 2/1 2/3 2", "3 2/1 2/2 1", 3, "simple"),
        (EDGES + "acyclic(n, u, v)", "2 2/1 2/1 2", "2 2/1 2/2 1", 3, "acyclic"),
        (EDGES + "forest(n, u, v)", "4 2/1 2/3 4", "4 3/1 2/2 3/3 1", 4, "forest"),
        (EDGES + "0 <= u, v; connected(n, u, v)", "2 1/0 1", "2 1/1 2", 2, "connected"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_the_validator_names_the_line_and_the_rule(text, valid, invalid, line, rule):
    spec = parse_spec(text, "spec")
    spec.validate(lines(valid))
    with pytest.raises(InvalidInput) as caught:
        spec.validate(lines(invalid))
    assert rule in caught.value.rule
    assert caught.value.line == line


@pytest.mark.parametrize(
    "rule",
    [
        "1 ≤ N ≤ 2 × 10^5",
        "1 ≤ n ≤ 2·10⁵",
        "1 <= n <= 200,000.",
        "1 <= n <= 2 x 10**5",
        r"$1 \le n \le 2 \cdot 10^{5}$",
        r"\(1 \leq n \leq 200\,000\)",
        r"$$$1 \le n \le 200{,}000$$$",
        "(1 ≦ ｎ ≦ 2e5)",
        "n in [1, 2e5]",
        "0 < n < 200001, 1 <= n <= 1e6",
    ],
)
def test_a_rule_may_be_pasted_from_a_statement(rule):
    assert parse_spec(f"n\n{rule}", "spec").bounds == {"n": (1, 200_000)}


def test_subscripts_bars_and_dots_may_be_pasted():
    spec = parse_spec(
        "N\nA_1 A_2 \\ldots A_N\ns\n1 ≤ N ≤ 9\n$1 \\le A_i \\le 10^{9}$ (1 \\le i \\le N)\n"
        "s matches [a-z]+\n1 ≤ \\|s\\| ≤ N",
        "spec",
    )
    assert spec.bounds == {"N": (1, 9), "A": (1, 10**9), "len(s)": (1, 9)}


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("  ", "\t"),
        lambda text: text.replace("\n", " \n    "),
        lambda text: "version 1\n" + text.replace(" ", "\xa0"),
    ],
)
def test_the_way_a_spec_is_saved_does_not_matter(saved):
    text = example("queries")
    made = [parse_spec(each, "spec").families()[1].generate(3) for each in (text, saved(text))]
    assert made[0] == made[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1: no line says what the input holds"),
        ("count\n1 <= cuont <= 5", "2: 'cuont' is not in the layout; did you mean 'count'?"),
        ("n\na[n]\n1 <= n <= 5\n1 <= a", "2: a has no upper bound"),
        ("n\nrepaet n: x", "2: a block starts with 'repeat n:'"),
        ("n\n1 <= n <= 5\nn > 7", "3: n > 7 contradicts 1 <= n <= 5 (line 2)"),
        ("a b\n0 <= a, b <= 1e9\na < b\nb < a", "4: b < a contradicts a < b (line 3)"),
        ("a[9]\n1 <= a <= 5\ndistinct(a)", "3: distinct(a) contradicts"),
        ("a\n100 <= a <= 1e9\na^2 % 999983 = 5", "3: almost no input satisfies a^2"),
        ("t\nrepeat t: { n; a[n] }\n1e4 <= t, n, a <= 1e5", "such as sum(n) <= 200000"),
        ("n\na[n]\n1 <= n, a <= 1e9", "2: a can make a case larger than 128 MB; lower the bound"),
        ("n\nA_{1,1} ... A_{1,n}", "2: 'A_{1,1} ... A_{1,n}' is not row i of a repeat"),
        ("n\nrepeat n: A_{i,j}", "2: cannot count the values of 'A_{i,j}'"),
        ("n\nrepeat n: A_{i,1} A_{i,3} ... A_{i,n}", "2: cannot count the values"),
        ("n\n200 <= n <= 105", "my.spec:2: 105 is read as it stands"),
        ("h w\na[h][w]\n1e4 <= h, w, a <= 1e5", "such as h * w <= 200000"),
        ("t; repeat t: n; a[n]", "repeat t: { n; a[n] }"),
        ("n\ns\n1 <= n <= 9\n|s| = n", "4: is s a string?"),
        ("a[3]\na distinct", "2: a rule takes brackets; write distinct(a)"),
        ("s\ns in [a-z]", "or s matches [a-z]+"),
        ("a[3]\na_1 < a_2 < ... < a_3", "2: a rule has no dots"),
        ("x\n0 <= x <= 1.5", "2: x is whole, but 1.5 is not"),
        ("s\n1 <= |s| <= 9", "2: is s a string?"),
        ("n\n1 <= n <= 9^9^9^9", "2: a number may have 1,000,001 digits"),
        ("n\n1 <= n <= " + "(" * 99 + "5" + ")" * 99, "2: brackets may nest 12 deep"),
        ("s\ns matches a{" + "()" * 99, "2: the pattern cannot have '{' here"),
        ("n\n" + ("1 < (" * 12 + "n" + ") < 2" * 12 + "\n") * 9, "too many or too involved"),
        ('n\n__import__("os") = 1', "2: no function is named"),
        ("version 2\nn", "1: this release reads version 1"),
        (
            "n; k[n]\nrepeat n: b[k[i]]",
            "2: a count takes no place; in a repeat as long as k, write",
        ),
    ],
)
def test_a_bad_spec_gets_the_line_and_the_fix(text, message):
    with pytest.raises(UsageError, match=r"^my\.spec:") as caught:
        parse_spec(text, "my.spec")
    assert message in str(caught.value)


def test_a_spec_measures_and_describes_an_input_also_in_another_process():
    spec = pickle.loads(pickle.dumps(parse_spec(LIST + "s; s matches [ab]{1,n}", "spec")))
    data = lines("6/-2 0 0 3 4 9/ab")
    assert spec.measure(data) == {"n": (6, 6), "a": (-2, 9), "len(s)": (2, 2)}
    assert spec.size_names == ("n", "len(s)")
    assert spec.describe(data) == "n = 6; a sorted, from -2 to 9; s = ab"


def test_bounds_may_follow_their_names_in_brackets():
    spec = parse_spec("n (2 ≤ n ≤ 9); p_2 p_3 ... p_n (1 ≤ p_i ≤ 5); x; |x| <= 3", "spec")
    assert spec.bounds == {"n": (2, 9), "p": (1, 5), "x": (-3, 3)}
    spec.validate(lines("3/1 5/-2"))


def test_a_rule_on_a_list_bounds_another_name_unless_the_list_may_be_empty():
    text = "n; a[n]; c; 0 <= a < c <= 100; {} <= n <= 9"
    assert parse_spec(text.format(1), "spec").bounds["c"] == (1, 100)
    with pytest.raises(UsageError, match="c has no lower bound"):
        parse_spec(text.format(0), "spec")


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("1 5\nask 2 3\n1 4\n", None),
        ("1\t5\n\n ask 2 3\r\n1 4\n", None),
        ("1 5\nask 2\n1 4 3\n", 3),
        ("1 5\nask 2 3\n2 4\n", 4),
        ("1 5\nask 3 2\n1 4\n", 3),
        ("1 5\nask 2 3\n", 4),
    ],
)
def test_queries_are_read_alike_whether_or_not_their_lines_are_regular(rows, line):
    text = 'q; repeat q: { one of: { 1 x; "ask" l r } }; 1 <= q, x <= 9; 1 <= l <= r <= 9'
    spec, data = parse_spec(text, "spec"), f"3\n{rows}".encode()
    if line is None:
        assert spec.measure(data) == {"q": (3, 3), "x": (4, 5), "l": (2, 2), "r": (3, 3)}
    else:
        with pytest.raises(InvalidInput) as refusal:
            spec.validate(data)
        assert refusal.value.line == line
