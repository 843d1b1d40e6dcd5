"""Statements in Markdown, LaTeX, HTML and plain text are split into the same sections."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.errors import UsageError
from harness.inputs.statement.page.model import Page, Paragraph
from harness.inputs.statement.page.reading import is_statement, read_page


def texts(paragraphs):
    return [paragraph.text for paragraph in paragraphs]


def described(text):
    return texts(read_page(text).input)


ATCODER = r"""Score : $300$ points

## Problem Statement

Count the **tall** towers.
Use [a ladder](https://example.com/ladder).

## Notes

A tower is *tall* if $H_i>1$.

## Constraints

- $1 \leq N &lt; 10^5$
- For each tower:-   - $S_i$ is `a*b` or `$`.

## Input

The towers come in this format:

> $N$
>
> $H_1$ $\ldots$ $H_N$

## Output

Print the count.

## Partial Score

Small towers earn half.

```input1
2
# Input
```

```output1
1
```

The second is tall.
"""


@pytest.mark.parametrize("text", [ATCODER, "\ufeff" + ATCODER.replace("\n", "\r\n")])
def test_markdown_is_split_into_sections(text):
    assert read_page(text) == Page(
        head=(Paragraph("Score : $300$ points"),),
        legend=(
            Paragraph("Count the tall towers. Use a ladder."),
            Paragraph("A tower is tall if $H_i>1$."),
        ),
        constraints=(
            Paragraph(r"$1 \leq N < 10^5$"),
            Paragraph("For each tower:"),
            Paragraph("$S_i$ is `a*b` or `$`."),
        ),
        input=(
            Paragraph("The towers come in this format:"),
            Paragraph("$N$\n$H_1$ $\\ldots$ $H_N$", is_format=True),
        ),
        output=(Paragraph("Print the count."), Paragraph("Small towers earn half.")),
        samples=("2\n# Input\n",),
    )


def test_a_section_that_is_saved_twice_is_read_once():
    line = "<p>One integer $n$.</p>"
    page = read_page(
        f'## Description\n\n<div><p>Double it.</p></div><div class="input-specification">{line}'
        f"</div>\n\n## Input\n\n{line}\n\n## Note\n\n<p>Twice two is four.</p>"
    )
    assert (texts(page.legend), texts(page.input)) == (["Double it."], ["One integer $n$."])


def test_a_paragraph_that_a_section_really_has_twice_is_kept():
    assert described("## Input\n\nThen $x$.\n\nThen $x$.\n") == ["Then $x$.", "Then $x$."]


def test_notes_before_the_samples_are_legend_and_those_after_them_are_not():
    page = read_page(
        "## Input\n$n$ is given.\n## Notes\nIt is odd.\n## Sample Input\n1\n## Note\nIt is 1."
    )
    assert texts(page.legend) == ["It is odd."]


MATHML = (
    "<math><msub><mi>a</mi><mi>i</mi></msub><mo>≤</mo><msup><mn>10</mn><mn>9</mn></msup></math>"
)
TEX = r"a_i \le 10^9"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (f"<var>{TEX}</var>", TEX),
        (f"$$${TEX}$$$", TEX),
        (rf"\({TEX}\)", TEX),
        (
            f'<var><span class="katex"><math><mi>a</mi><annotation>{TEX}</annotation></math>'
            "<span>ai≤109</span></span></var>",
            TEX,
        ),
        (
            f'<span class="MathJax_Preview">ai</span><span class="MathJax">ai≤109{MATHML}</span>'
            f'<script type="math/tex">{TEX}</script>',
            TEX,
        ),
        (f'<mjx-container>{MATHML}<span class="mjx-copytext">${TEX}$</span></mjx-container>', TEX),
        (f"<mjx-container><mjx-c></mjx-c>{MATHML}</mjx-container>", "a_{i}≤10^{9}"),
        (f'<span class="MathJax">ai≤109{MATHML}</span>', "a_{i}≤10^{9}"),
        ("<math><mfrac><mi>n</mi><mn>2</mn></mfrac></math>", r"\frac{n}{2}"),
        ('<span class="tex-span"><i>a</i><sub><i>i</i></sub> ≤ 9</span>', "a_{i} ≤ 9"),
        ("<var>10</var><sup>9</sup>", "10^{9}"),
        ("A<sub>i</sub> &lt; 10<sup>9</sup>", "A_{i} < 10^{9}"),
        ("<em>a</em>", "a"),
        ('<img src="bound.png">', r"\image"),
    ],
)
def test_a_formula_in_a_saved_page_becomes_tex(markup, expected):
    page = f"<!DOCTYPE html><h2>Input</h2><p>So {markup} holds.</p>"
    assert described(page) == [f"So ${expected}$ holds."]


def test_a_picture_on_its_own_is_kept_only_if_it_is_a_formula():
    page = '<h2>Input</h2><p><img src="cat.png"></p><p><img class="tex-formula"></p>'
    assert described(page) == [r"$\image$"]


def test_atcoders_page_is_read_in_english_whichever_language_it_showed():
    page = read_page(
        "<html><head><title>A</title><script>let a = '<h3>Input</h3>'</script></head><body>"
        "<nav><p>Tasks</p></nav><p>Time Limit: 2 sec / Memory Limit: 1024 MB</p>"
        '<span class="lang-ja"><h3>入力</h3><pre><var>Z</var></pre></span>'
        '<span class="lang-en" style="display: none"><h3>Input</h3>'
        "<pre><var>N</var> <var>K</var>\r\n<var>S</var>\r\n</pre>"
        '<h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>1 2\r\na&lt;b\r\n</pre>'
        "<h3>Sample Output 1</h3><pre>3</pre></span>"
    )
    assert page == Page(
        head=(Paragraph("Time Limit: 2 sec / Memory Limit: 1024 MB"),),
        input=(Paragraph("$N$ $K$\n$S$", is_format=True),),
        samples=("1 2\na<b\n",),
    )


CODEFORCES = """<div class="problem-statement"><div class="header"><div class="title">A. Coins</div>
<div class="time-limit"><div class="property-title">time limit per test</div>1 second</div></div>
<div><p>A coin is worth 5$ or 6$.<p>Spend <s>all</s> some.</div>
<div class="input-specification"><div class="section-title">Input</div><p>Read $$$n$$$.</p></div>
<div class="sample-tests"><div class="section-title">Examples</div>
<div class="input"><div class="title">Input<div class="input-output-copier">Copy</div></div>
<pre><div class="test-example-line">2</div><div class="test-example-line">5 6</div></pre></div>
<div class="output"><div class="title">Output</div><pre>11</pre></div>
<div class="input"><div class="title">Input</div><pre>1<br />5<br /></pre></div>
<div class="output"><div class="title">Output</div><pre>5</pre></div></div></div>"""


def test_codeforcess_page_is_read_without_what_surrounds_it():
    page = read_page(f"<html><div>Contests</div>{CODEFORCES}<div>Servers</div>")
    assert texts(page.head) == ["A. Coins", "time limit per test 1 second"]
    assert texts(page.legend) == ["A coin is worth 5`$` or 6`$`.", "Spend some."]
    assert (texts(page.input), page.output) == (["Read $n$."], ())
    assert (page.samples, page.doubts) == (("2\n5 6\n", "1\n5\n"), ())


def test_of_several_statements_the_first_is_read_and_that_is_said():
    page = read_page("<html>" + CODEFORCES + CODEFORCES.replace("$$$n", "$$$m"))
    assert (texts(page.input), len(page.samples)) == (["Read $n$."], 2)
    assert page.doubts == ("the text has more than one statement, and only the first was read",)


@pytest.mark.parametrize(
    "text",
    [
        "<html><table><thead><tr><th>시간 제한<th>메모리 제한<th>제출</tr></thead>"
        "<tr><td>2 초<td>128 MB<td>7</table><h2>문제</h2><p>더하자.</p>"
        "<h2>입력</h2><p>정수 N이 주어진다.</p><p style='display:none'>숨김</p>"
        "<h2>예제 입력 1 <button>복사</button></h2><pre>4</pre><h2>출처</h2><p>대회</p>",
        "문제\n대회\n시간 제한\t메모리 제한\t제출\n2 초\t128 MB\t7\n문제\n더하자.\n\n입력\n"
        "정수 \n$N$이 주어진다.\n\n예제 입력 1 복사\n4\n예제 출력 1 복사\n8\n출처\n대회",
    ],
)
def test_baekjoons_limits_become_lines_of_the_head(text):
    page = read_page(text)
    assert texts(page.head)[-2:] == ["시간 제한 2 초", "메모리 제한 128 MB"]
    assert (texts(page.legend), texts(page.input)) == (["더하자."], ["정수 $N$이 주어진다."])
    assert page.samples == ("4\n",)


@pytest.mark.parametrize(
    "heading",
    ["Input\n", "**Input**\n\n", "Input:\n", "INPUT FORMAT\n", "Input\n=====\n", "**Input:** "],
)
def test_headings_are_known_in_any_style(heading):
    page = read_page(f"Add them.\n\n{heading}Read $n$.\n\nOutput: Print it.\n")
    sections = [texts(page.legend), texts(page.input), texts(page.output)]
    assert sections == [["Add them."], ["Read $n$."], ["Print it."]]


@pytest.mark.parametrize(
    "samples",
    [
        "Example\nInput:\n2\nNote\n\nOutput:\n3",
        "Examples\nInputCopy\n2\nNote\nOutputCopy\n3\nNote\nSee above.",
        "Examples\ninput\nCopy\n\n2\nNote\n\noutput\nCopy\n\n3",
        "Sample Input 1Copy\nCopy\n2\nNote\nSample Output 1Copy\n3",
        "Sample Input:\n\n    2\n    Note\n\nSample Output:\n\n    3",
        "Input\n2\nNote\nOutput\n3",
        "### Sample Input 1\n\n```text\n2\nNote\n```\n### Sample Output 1\n```\n3\n```",
        "## Example\n```\n2\nNote\n```\ngives\n```\n3\n```",
        "## Example\n```\nInput:\n2\nNote\n\nOutput:\n3\n```",
        "## Example\n| Input | Output |\n|---|---|\n| 2<br>Note | 3 |",
        "<table><tr><th>Sample Input 1<th>Sample Output 1</tr>"
        "<tr><td><pre>\n2\nNote\n</pre><td><pre>3</pre></table>",
    ],
)
def test_samples_are_taken_in_any_style(samples):
    page = read_page(f"## Input\nRead $n$.\n\n## Output\nPrint it.\n\n{samples}\n")
    assert page.samples == ("2\nNote\n",)
    assert (texts(page.input), texts(page.output)) == (["Read $n$."], ["Print it."])


def test_an_example_in_the_legend_is_not_a_sample():
    page = read_page("## Statement\nDraw.\n### Example\nA cross:\n```\n+\n```\n## Input\n$n$.")
    assert (texts(page.legend), page.samples) == (["Draw.", "A cross:", "+"], ())


def test_latex_is_read():
    page = read_page(
        r"""\begin{problem}{Sum}{standard input}{standard output}{1 second}{64 megabytes}
Add 50\% of \textbf{them}. % to do
\InputFile
Read $n \le 100\,000$~--- a count.
\begin{itemize}
\item Each is \texttt{a\_b}.
\end{itemize}
\section*{Output}
Print it.
\Examples
\exmp{2
50%
}{3
}%
\end{problem}"""
    )
    assert texts(page.head) == ["Sum", "time limit 1 second", "memory limit 64 megabytes"]
    assert texts(page.legend) == ["Add 50% of them."]
    assert texts(page.input) == [r"Read $n \le 100\,000$ — a count.", "Each is `a_b`."]
    assert (texts(page.output), page.samples) == (["Print it."], ("2\n50%\n",))


def test_wrapped_lines_are_joined_and_other_lines_are_not():
    page = read_page(
        "Input\nThe first line holds the number of pears that Ann has in her\ninput.\n"
        "Constraints\n1 <= n <= 5\nn is odd\n"
    )
    assert texts(page.input) == [
        "The first line holds the number of pears that Ann has in her input."
    ]
    assert texts(page.constraints) == ["$1 <= n <= 5$", "$n$ is odd"]


@pytest.mark.parametrize(
    "marked",
    [
        "$N$ ($1 ≤ N ≤ 1,000$)이 주어진다. $N$개의 줄, $K+2$줄",
        "$N$, $M$($1 ≤ N, M ≤ 100 000$, $N$은 홀수)",
        "two integers $n$ and $m$, then a line with the $i$-th value of array $a$",
        "A pair $a$, $b$, i.e. a (short) list, where $a$ is odd and I don't know 'x'",
        "integers $n$, $x_1, x_2, ..., x_n$ ($-5 ≤ x_i ≤ n(n-1)/2$, $1 ≤ |s| ≤ min(n, 9)$)",
        "so ( $- 5 ≤ l$; $- 9 ≤ r$) - 2 ends",
        r"$1 \le n \le 2 \cdot 10^5$ and $x_1,\ldots,x_n$",
        "a $cost$ ($0 ≤ cost ≤ 9$) from 1 to 10, or $1, 2, …, n$",
    ],
)
def test_formulas_with_no_delimiters_are_marked(marked):
    assert described(marked.replace("$", "")) == [marked]


def test_raised_and_lowered_letters_become_tex():
    assert described("0 ≤ aᵢ < 2³⁰ and b ≤ 10^18") == ["$0 ≤ a_{i} < 2^{30}$ and $b ≤ 10^{18}$"]


def test_where_formulas_have_delimiters_a_bare_letter_is_not_one():
    assert described("Team B has $n$ players, of type a1.") == [
        "Team B has $n$ players, of type a1."
    ]


@pytest.mark.parametrize("fence", ["```\n", ""])
def test_each_name_in_a_plain_format_is_marked(fence):
    page = read_page(f"Input\nThe format is:\n{fence}N\nA_1 ... A_N\n:\nquery_1\n{fence}Then stop.")
    assert page.input[1:] == (
        Paragraph("$N$\n$A_1$ ... $A_N$\n:\n$query_1$", is_format=True),
        Paragraph("Then stop."),
    )


@pytest.mark.parametrize(
    "text",
    [
        ATCODER,
        "<!DOCTYPE html>" + CODEFORCES,
        "<h2>Input</h2><p>Pears, <var>n</var> of them.</p><h2>Output</h2><p>Eat them all up.</p>",
        "The first line contains an integer n.",
        "Two integers A and B (1 ≤ A, B ≤ 9).",
        "첫째 줄에 N이 주어진다.",
    ],
)
def test_a_statement_is_known(text):
    assert is_statement(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "the quick brown fox is given one line to say\n",
        "2\nthe first line contains an integer n\nand so on\n",
        "input\noutput\n",
        "<html><body>a tag to match</body></html>\n",
        "# Input\nn\na[n]  # the first line contains an integer n\n# Output\n1 <= n <= 5\n",
        "n; a[n]; 1 ≤ n ≤ 5; if n = 2 then a[1] in {1, 2}",
    ],
)
def test_a_sample_or_a_spec_is_no_statement(text):
    assert not is_statement(text)


@pytest.mark.parametrize(
    "nested", ["<div>", "<sub>", "<var>", "<math><msub>", "<table><tr><td>", "(", "a_{", "*", "> "]
)
@pytest.mark.parametrize("start", ["<html><h2>Input</h2>", "Input\n"])
def test_deep_nesting_loses_nothing_that_came_before(start, nested):
    assert described(f"{start}<p>Read $n$.</p>\n\n{nested * 2000}")[0] == "Read $n$."


def test_only_a_saved_page_may_be_very_long():
    padding = "x" * 100_000
    assert described(f"<html><script>{padding}</script><p>Read $n$.") == ["Read $n$."]
    with pytest.raises(UsageError, match="at most 100,000"):
        read_page(f"Read $n$. {padding}")


PIECES = [
    *"$`\\{}[]()<>_^*|#&~%,.:-=≤…an19 \n\t\x01\x04\u200b𝑎²가",
    *["\n", " \n", "\n ", "\n\n", "$$$", "```", "\\(", "\\)", "ai", "109", "nn", "1≤n1≤n", "> "],
    *["\nInput\n", "\nOutput\n", "\nExamples\n", "\nSample Input\n", "format:\n", "\n|-|--|\n"],
    *["<p>", "</p>", "<pre>", "</pre>", "<var>", "<code>", "</code>", "<sub>", "<img>", "<br>"],
    *["<table>", "<tr>", "<td>", "<math>", "<![x", "<!--", "&#" + "1" * 5000, "\n\\InputFile "],
    *["\n\u200b\n ", "\n≤\n", "∑", "time limit 1", "시간 제한\t메모리 제한\n", "\\exmp{", "\\t{"],
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.sampled_from(["", "<html>"]), st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_text_gives_a_page_with_only_the_promised_markup(start, pieces):
    text = start + "".join(pieces)
    is_statement(text)
    page = read_page(text)
    for paragraph in page.head + page.legend + page.constraints + page.input + page.output:
        assert paragraph.is_format or "\n" not in paragraph.text
        assert not set(paragraph.text) & set("\x01\x02\x03\x04\u200b")
        outside_code = paragraph.text.split("`")
        assert len(outside_code) % 2 == 1
        assert all(part.count("$") % 2 == 0 for part in outside_code[::2])


def test_signs_that_markdown_has_escaped_once_too_often_are_put_back():
    page = read_page(
        "## Input\n\nA string of `&amp;lt;` and `&amp;gt;`.\n\n```input1\n&lt;&gt;\n```\n"
    )
    assert page.input[0].text == "A string of `<` and `>`."
    assert [sample.strip() for sample in page.samples] == ["<>"]
    assert page.doubts == ("&lt;, &gt; and &amp; in a sample were read as <, > and &",)


def test_the_input_is_found_under_a_wrong_heading():
    page = read_page(
        "## Constraints\n\n- $1 \\leq N \\leq 9$\n\n## Output\n\n"
        "Input is given from Standard Input in the following format:\n\n> $N$\n"
    )
    assert page.input[-1].text == "$N$"
