"""A statement's paragraphs as sentences, each cut into stock phrases."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from harness.inputs.statement.formulas import (
    COMPARISON,
    DOTS,
    inside_brackets,
    is_relation,
    listed_names,
    plain_formula,
)
from harness.inputs.statement.page.model import Page, Paragraph
from harness.inputs.statement.phrases.table import Phrase, Table, table_of

_MARKED = r"(\$[^$]*\$|`[^`]*`)"
_NO_END = r"\b(?:i\. ?e|e\. ?g|etc|resp|vs|Mr|Mrs|Dr|i|e)\.$|\.\s?\.$"
_QUOTED = r"""(?<![\w$])["'“‘«]([^\s$"'“”‘’«»]{1,20}|[^$"'“”‘’«»]{1,20}(?=["”»]))["'”’»](?![a-z])"""
_WORDS_IN_A_FORMULA = r"\\(?:text[a-z]*|mathrm)\s*\{([^{}]*\b(?:and|or|if|for|is|all)\b[^{}]*)\}"
_NUMBER = r"(?<![\w.])(?:[-−](?<![\w$`][-−]))?\d+(?:[, ]\d{3}(?!\d))*(?:\.\d+)?(?![A-Za-z\d])"


class Section(Enum):
    """Where in a statement a sentence stands."""

    LEGEND = auto()
    INPUT = auto()
    CONSTRAINTS = auto()


@dataclass(frozen=True, eq=False)
class Sentence:
    """One sentence, or one item of a list."""

    written: str
    section: Section
    number: int
    starts_paragraph: bool
    table: Table

    @cached_property
    def text(self) -> str:
        """Each formula and number is plain and between `$`, and each literal between backticks."""
        return normalized(self.written)

    @cached_property
    def phrases(self) -> list[Phrase]:
        return self.table.scan(self.text)


def sentences_of(page: Page) -> list[Sentence]:
    """Those of the legend, the input and the constraints, in that order."""
    described = " ".join(paragraph.text for paragraph in page.input + page.constraints)
    table = table_of("korean" if re.search("[가-힣]", described) else "english")
    sections = {
        Section.LEGEND: page.legend,
        Section.INPUT: page.input,
        Section.CONSTRAINTS: page.constraints,
    }
    sentences: list[Sentence] = []
    for section, paragraphs in sections.items():
        for text, starts_paragraph in _texts(paragraphs):
            if starts_paragraph and table.has_cue("other_format", text):
                break
            sentences.append(Sentence(text, section, len(sentences), starts_paragraph, table))
    return sentences


def _texts(paragraphs: Iterable[Paragraph]) -> Iterator[tuple[str, bool]]:
    for paragraph in paragraphs:
        if not paragraph.is_format:
            for number, text in enumerate(_split(paragraph.text)):
                yield text.removeprefix("- "), number == 0


def _split(text: str) -> Iterator[str]:
    """Sentences end outside formulas, quotes and brackets. Bounds in brackets stay with theirs."""
    start = depth = 0
    ends = r"(?P<end>[.!?](?=\s+(?!\$?\(|\s)|\s*$)|(?<=다)\.(?!\s*\$?\()|(?<=\$)\.(?=[A-Z])|[.:]-(?= - ))"
    for found in re.finditer(rf"{_MARKED}|{_QUOTED}|[()]|{ends}", text):
        depth = max(0, depth + (found[0] == "(") - (found[0] == ")"))
        before, after = text[max(start, found.end() - 8) : found.end()], text[found.end() :]
        is_end = found["end"] and not re.search(_NO_END, before) and not after.startswith(" .")
        is_after_bounds = (
            found[0].endswith((")", ")$")) and re.match(r"\s+[A-Z가-힣]", after) is not None
        )
        is_after_bounds &= re.search(r"\.\s*\$?\(.*\)\$?$", text[start : found.end()]) is not None
        if depth == 0 and (is_end or is_after_bounds):
            yield text[start : found.end()].strip()
            start = found.end()
    if text[start:].strip():
        yield text[start:].strip()


def normalized(text: str) -> str:
    text = re.sub(r"""["'“‘«](`[^`]+`)["'”’»]""", r"\1", text)
    text = re.sub(r"\( ?[-−] ?\$(?=\d)", "($-", text)
    parts = re.split(_MARKED, text)
    for number, part in enumerate(parts):
        if number % 2 == 0:
            parts[number] = _prose(part)
        elif part.startswith("$"):
            parts[number] = _formula(part[1:-1])
    text = re.sub(r"""["'“‘«](`[^`]+`)["'”’»]""", r"\1", "".join(parts))
    text = re.sub(r'=\$ ?`([^`"$]+)`', r'= "\1"$', text)
    text = re.sub(r"= ?(-?\d+)\$ ?(?:or|또는) ?\$(-?\d+)\$", r"in {\1, \2}$", text)
    return " ".join(_joined(text).split())


def _prose(text: str) -> str:
    text = re.sub("[\u200b-\u200d\u2060]", "", text.replace("$", "").replace("`", ""))
    text = re.sub(_QUOTED, r"`\1`", text).replace("’", "'")
    parts = re.split(_MARKED, text)
    for number in range(0, len(parts), 2):
        parts[number] = re.sub(_NUMBER, lambda found: _formula(found[0]), parts[number])
        parts[number] = re.sub(r"(?:\. ?){3,}|…|⋯|···", f"${DOTS}$", parts[number])
    return "".join(parts)


def _formula(tex: str) -> str:
    """Words, typewriter text, and brackets or stops around a formula go outside its marks."""
    if found := re.search(r"\\(?:texttt|mathtt)\s*\{([^{}`]+)\}", tex):
        if not tex.replace(found[0], "").strip(" \"'"):
            return "`" + re.sub(r"\\(\W)", r"\1", found[1]) + "`"
    if tex == r"\image":
        return "IMAGE"
    if found := re.search(_WORDS_IN_A_FORMULA, tex):
        before, after = tex[: found.start()], tex[found.end() :]
        return f"{_formula(before)} {found[1]} {_formula(after)}"
    if re.fullmatch(r"\s*\\?[#.*?@()<>]\s*", tex) and tex.strip() not in "<>()":
        return f"`{tex.strip()[-1]}`"
    formula = plain_formula(tex)
    end = ""
    if formula.endswith((".", ",", ";")) and not formula.endswith(DOTS):
        formula, end = formula[:-1].strip(), formula[-1]
    if (
        (found := re.fullmatch(r"([^()]+)\((.+)\)", formula))
        and listed_names(found[1])
        and is_relation(found[2])
    ):
        return f"${found[1].strip()}$ (${found[2].strip()}$){end}"
    if formula.count("(") > formula.count(")") and formula.startswith("("):
        return f"(${formula[1:].strip()}${end}".replace("$$", "")
    if formula.count(")") > formula.count("(") and formula.endswith(")"):
        return f"${formula[:-1].strip()}$){end}".replace("$$", "")
    if (inner := inside_brackets(formula)) and is_relation(inner):
        return f"(${inner}$){end}"
    return f"${formula}${end}" if formula else end


def _joined(text: str) -> str:
    """Makes one formula of neighbours that dots or a sign tie together."""
    sign = rf"(?:{COMPARISON}|[≤≥≠+*^])"
    parts = re.split(_MARKED, text)
    joined = parts[:2]
    for between, marked in zip(parts[2::2], parts[3::2], strict=False):
        last = joined[-1]
        left, right = last[1:-1], marked[1:-1]
        has_dots = DOTS in (right, left[-3:]) and re.fullmatch(r"[\s,]*(and )?", between)
        has_sign = re.fullmatch(rf"\s*{sign}\s*", between) and "in" not in between
        dangles = not between.strip() and (re.search(f"{sign}$", left) or re.match(sign, right))
        if last[0] != "$" or marked[0] != "$" or not (has_dots or has_sign or dangles):
            joined += [between, marked]
        elif has_dots:
            joined[-1] = f"${left}, {right}$"
            _take_earlier_members(joined)
        else:
            joined[-1] = f"${left} {plain_formula(between)} {right}$"
    return "".join(joined) + (parts[-1] if len(parts) > 1 else "")


def _take_earlier_members(parts: list[str]) -> None:
    """`$a[1]$, $a[2], ...$` is one list."""
    while len(parts) > 3 and parts[-2].strip() in (",", ""):
        earlier, latest = parts[-3], parts[-1]
        if not re.fullmatch(r"\$\w+\[\d\]\$", earlier):
            return
        parts[-3:] = [f"{earlier[:-1]}, {latest[1:]}"]
