"""Turns the LaTeX source of a statement, for olymp.sty or for Kattis, into Markdown."""

import re

from harness.inputs.statement.page.inline import DELIMITED

_LATEX = re.compile(
    r"^[ \t]*+\\(?:InputFile|(?:sub)?section\*?\{|begin\{(?:problem|document|itemize|Input)\})",
    re.MULTILINE,
)
_ARGUMENT = r"\s*+\{((?:[^{}]|\{[^{}]*+\})*+)\}"
_VERBATIM = re.compile(
    rf"\\exmp{_ARGUMENT}{_ARGUMENT}|\\begin\{{verbatim\}}((?:(?!\\begin).)*?)\\end\{{verbatim\}}",
    re.DOTALL,
)
# Each pattern with what replaces it, in this order.
_COMMANDS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<!\\)%.*\n?", ""),
        (
            r"\\begin\{problem\}" + _ARGUMENT * 5,
            r"\n# \1\n\ntime limit \4\n\nmemory limit \5\n\n## Statement\n",
        ),
        (r"\\(?:problemname|(?:sub)*section\*?)" + _ARGUMENT, r"\n## \1\n"),
        (r"\\(Input|Output)File\b|\\begin\{(Input|Output)\}", r"\n## \1\2\n"),
        (r"\\(Examples?|Notes?|Interaction|Scoring|Constraints|Explanation)\b", r"\n## \1\n"),
        (r"\\(?:begin|end)\{(?:problem|document|itemize|enumerate|center|example|\w+put)\}", "\n"),
        (r"\\(?:documentclass|usepackage|includegraphics|illustration).*", ""),
        (r"\\item\b\s*", "\n- "),
    )
]
_IN_PROSE = re.compile(
    rf"(?P<formula>{DELIMITED})"
    r"|\\(?:texttt|t)\{(?P<code>[^{}]*+)\}"
    r"|\\(?:textbf|textit|emph|underline)\{(?P<styled>(?:[^{}]|\{[^{}]*+\})*+)\}"
    r"|\\(?P<escaped>[%&#_])|(?P<ligature>~|---|``|''|<<|>>|\\\\|\\,|\\l?dots)"
)
_LIGATURES = {"~": " ", "---": "—", "\\\\": "\n\n", r"\,": " ", r"\dots": "…", r"\ldots": "…"}


def is_latex(text: str) -> bool:
    return _LATEX.search(text) is not None


def latex_markdown(text: str) -> str:
    """Converts LaTeX to Markdown. Samples and verbatim text become fenced blocks."""
    parts = []
    at = 0
    for match in _VERBATIM.finditer(text):
        parts.append(_prose(text[at : match.start()]))
        if match[3] is None:
            parts.append(f"```input\n{match[1].strip()}\n```\n```output\n{match[2].strip()}\n```")
        else:
            parts.append(f"```{match[3].rstrip()}\n```")
        at = match.end()
    return "\n".join([*parts, _prose(text[at:])])


def _prose(text: str) -> str:
    for command, replacement in _COMMANDS:
        text = command.sub(replacement, text)
    return _IN_PROSE.sub(_span, text)


def _span(match: re.Match[str]) -> str:
    if match["code"] is not None:
        return "`" + re.sub(r"\\(?=\W|_)", "", match["code"]) + "`"
    if match["styled"] is not None:
        return _IN_PROSE.sub(_span, match["styled"])
    if match["ligature"]:
        return _LIGATURES.get(match["ligature"], '"')
    return match["formula"] or match["escaped"]
