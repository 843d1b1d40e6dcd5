"""Text that was copied from a browser gets its formulas back.

The copies have the layouts that Chromium and Firefox give. In them, `~` is a zero-width space.
"""

import re

import pytest

from harness.inputs.statement.page.reading import read_page


def read(copy):
    return read_page(copy.replace("~", "\u200b"))


def texts(paragraphs):
    return [paragraph.text for paragraph in paragraphs]


KATEX_IN_CHROME = (
    "Constraints\n"
    "1\n≤\nA\ni\n≤\n10\n9\n1≤A \ni\n~\n ≤10 \n9\n \n"
    "M\n≤\nN\n(\nN\n−\n1\n)\n2\nM≤ \n2\nN(N−1)\n~\n \n"
    "∑\ni\n=\n1\nN\nA\ni\n≠\n7\ni=1\n∑\nN\n~\n A \ni\n~\n \n\ue020\n=7\n"
    "Both \nN\nN and \nM\nM are odd.\n"
    "Input\nIt has this format:\n\n"
    "N\nN \nM\nM  \n"
    "A\n1\nA \n1\n~\n  \n…\n… \nA\nN\nA \nN\n~\n \n"
    "Output\nPrint it.\n\nSample Input 1 \nCopy\n1\n1\nSample Output 1 \nCopy\n2\n"
)


def test_katex_in_chrome_has_each_symbol_on_a_line_of_its_own():
    page = read(KATEX_IN_CHROME)
    assert texts(page.constraints) == [
        "$1≤A_{i}≤10^{9}$",
        r"$M≤\frac{N(N−1)}{2}$",
        r"$\sum _{i=1}^{N}A_{i}≠7$",
        "Both $N$ and $M$ are odd.",
    ]
    assert texts(page.input) == ["It has this format:", "$N$ $M$\n$A_{1}$ $…$ $A_{N}$"]
    assert page.input[1].is_format
    assert (page.samples, page.doubts) == (("1\n1\n",), ())


def test_a_copy_whose_line_ends_were_trimmed_keeps_its_powers_and_is_doubted():
    page = read(re.sub(" +\n", "\n", KATEX_IN_CHROME))
    assert page.constraints[0].text == "$1≤A_{i}≤10^{9}$"
    assert page.constraints[-1].text == "Both $N$ and $M$ are odd."
    assert "lost the spaces" in page.doubts[0]


def test_katex_in_firefox_has_each_formula_twice():
    page = read(
        "Constraints\n\n    1≤Ai≤109 (i≠j)1≤Ai~≤109 (i\ue020=j)\n    M≤N(N−1)2M≤2N(N−1)~\n"
        "    Ai+1<BiAi+1~<Bi~\n\nInput\n\nIt has this format:\n\nN\nN M\nM\nAN\nAN~ BN\nBN~\n"
    )
    assert texts(page.constraints) == ["$1≤A_{i}≤10^{9} (i≠j)$", "$M≤N(N−1)/2$", "$A_{i+1}<B_{i}$"]
    assert page.input[1].text == "$N$ $M$\n$A_{N}$ $B_{N}$"


def test_formulas_that_touch_are_put_back_on_one_row():
    page = read("Input\nThe format is:\n\n" + "c\n1\n,\n1\nc \n1,1\n~\n \n…\n…\n"
                "c\n1\n,\nW\nc \n1,W\n~\n \nConstraints\nW\n≤\n9\nW≤9")  # fmt: skip
    assert page.input[1].text == "$c_{1,1}$$…$$c_{1,W}$"


@pytest.mark.parametrize(
    "marked",
    [
        "consists of `.` and `#`.",
        "is one of `1`, `AC`, or `?`.",
        "is a string of `(` and `)`, and has a `#`.",
        "is `A`,`B`, or `C`.",
        "is a word of English letters.",
    ],
)
def test_typewriter_text_is_marked_again(marked):
    page = read("Input\nN\n≤\n9\nN≤9\nS\nS " + marked.replace("`", ""))
    assert texts(page.input) == ["$N≤9$", "$S$ " + marked]


def test_a_sign_alone_on_a_line_does_not_hide_that_formulas_are_doubled():
    page = read("Input\nRead nn (1≤n≤91≤n≤9).\nOutput\nPrint one of:\n<\n≤\n=")
    assert texts(page.input) == ["Read $n$ ($1≤n≤9$)."]


def test_each_kind_of_query_gets_a_block_of_its_own():
    page = read("A query has one of these formats:\n\n1 x\n2 l r\n")
    assert texts(page.input[1:]) == ["1 $x$", "2 $l$ $r$"]


@pytest.mark.parametrize(
    "copy",
    [
        "Read n\n (1≤n≤105\n), the i\n-th of them ai\n.",
        "Read 𝑛\n (1≤𝑛≤105\n), the 𝑖\n-th of them 𝑎𝑖\n.",
        "Read nn (1≤n≤1051≤n≤105), the ii-th of them aiai.",
        "Read n (1≤n≤105), the i-th of them ai.",
        "Read 𝑛 (1≤𝑛≤105), the 𝑖-th of them 𝑎𝑖.",
    ],
)
def test_a_flattened_power_is_put_back_and_doubted(copy):
    page = read(copy)
    assert texts(page.input) == ["Read $n$ ($1≤n≤10^{5}$), the $i$-th of them $a_{i}$."]
    assert page.doubts == ("105 was read as 10^5",)


@pytest.mark.parametrize(
    "copy",
    [
        r"Read nn (1≤n≤1051 \le n \le 10^5), then 1111 of aia_i.",
        r"Read nnn (1≤n≤1051≤n≤1051 \le n \le 10^5), then 111111 of aiaia_i.",
        "Read nnn (1≤n≤1051 \\le n \\le 10^51≤n≤10 \n5\n ), then 111111 of aia_ia \ni\n~\n .",
    ],
)
def test_a_copy_that_has_the_tex_needs_no_guess(copy):
    page = read(copy)
    assert texts(page.input) == [r"Read $n$ ($1 \le n \le 10^5$), then $11$ of $a_i$."]
    assert page.doubts == ()


@pytest.mark.parametrize(
    ("copy", "restored", "doubts"),
    [
        ("1≤x≤1018", "$1≤x≤10^{18}$", ["1018 was read as 10^18"]),
        ("0≤x<230", "$0≤x<2^{30}$", ["230 was read as 2^30"]),
        ("x≤10100000", "$x≤10^{100000}$", ["10100000 was read as 10^100000"]),
        ("x≤233", "$x≤233$", ["233 was read as it stands, but may be 2^33"]),
        ("x<250", "$x<2^{50}$", ["250 was read as 2^50"]),
        ("n≤12, then 2n−1 lines", "$n≤12$, then $2^{n}−1$ lines", ["2n was read as 2^n"]),
        ("x≤200 or y≤1024 or z≤100,105", "$x≤200$ or $y≤1024$ or $z≤100,105$", []),
        ("x≤105 and y≤10^9", "$x≤105$ and $y≤10^9$", []),
        ("n≤20 and x<2n", "$n≤20$ and $x<2^{n}$", ["2n was read as 2^n"]),
        ("n≤50 and x<2n", "$n≤50$ and $x<2n$", ["2n was read as 2*n, but may be 2^n"]),
        ("n≤1000 and x<2n", "$n≤1000$ and $x<2n$", []),
        ("k≤n2", "$k≤n^{2}$", ["n2 was read as n^2, but may be n/2"]),
        ("k≤⌊n2⌋", "$k≤⌊n/2⌋$", ["n2 was read as n/2"]),
        ("an array a1,a2,…,an−1", "an array $a_{1},a_{2},…,a_{n−1}$", []),
        ("ai<ai+1", "$a_{i}<a_{i+1}$", ["ai+1 was read as a_{i+1}"]),
        ("ci,1,…,ci,m and 0≤ci,j", "$c_{i,1},…,c_{i,m}$ and $0≤c_{i,j}$", []),
        ("1≤ti,k≤9 by the i-th", "$1≤t_{i},k≤9$ by the $i$-th", []),
        ("∑i=1npi=m", r"$\sum _{i=1}^{n} p_{i}=m$", []),
        ("n and m . Then k ()", r"$n$ and $m$ $\image$. Then $k$ ($\image$)", []),
        ("N letters B or W", "$N$ letters `B` or `W`", []),
        ("D는 L, R 중 하나", "$D$는 `L`, `R` 중 하나", []),
        ("1≤pa,pb≤9", "$1≤p_{a},p_{b}≤9$", []),
        ("Ai는 106 이하", "$A_{i}$는 $10^{6}$ 이하", ["106 was read as 10^6"]),
        ("a date as yyyy mm dd, y≤9", "a date as yyyy mm dd, $y≤9$", []),
    ],
)
def test_what_was_flattened_is_restored_and_each_guess_is_told(copy, restored, doubts):
    page = read(copy)
    assert (texts(page.input), list(page.doubts)) == ([restored], doubts)


@pytest.mark.parametrize("text", ["So $n≤105$ and $x≤230$.", "<p>So n≤105 and x≤230.</p>"])
def test_a_number_in_tex_or_html_is_taken_as_it_stands(text):
    page = read(text)
    assert (texts(page.input), page.doubts) == (["So $n≤105$ and $x≤230$."], ())


@pytest.mark.parametrize(
    "head",
    [
        "time limit per test2 seconds\ninputstandard input\noutputstandard output\n",
        "time limit per test\n2 seconds\ninput\nstandard input\noutput\nstandard output\n",
    ],
)
def test_the_legend_of_a_copy_starts_after_the_limits(head):
    page = read(f"Home\nA. Pears\n{head}Ann has pears.\n\nInput\nRead n.\n\nOutput\nPrint 10−6.")
    assert texts(page.head)[1:3] == ["A. Pears", "time limit per test 2 seconds"]
    assert (texts(page.legend), texts(page.input)) == (["Ann has pears."], ["Read $n$."])
    assert (texts(page.output), page.doubts) == (["Print $10^{-6}$."], ())
