"""Marks the formulas in text that has no delimiters for them, and tells names from words."""

import re

from harness.inputs.statement.page.scanning import (
    DOTS,
    ITALIC,
    LETTER,
    RELATION,
    TIMES,
    formula_spans,
)

ITALICS = str.maketrans("aAI", "𝑎𝐴𝐼")
"""Translates the letters that are also English words into italics, to mark them as names."""

_COMMA = re.compile(r" ?, ?")
_ELLIPSIS = re.compile(rf" ?,? ?{DOTS} ?,? ?")
_HAS_RELATION = re.compile(RELATION)
_HAS_NAME = re.compile(LETTER)
_IS_SURELY_MATH = re.compile(rf"[_^≤≥≠≦≧{ITALIC}]|<=|\\[a-z]{{2}}")
# Matches what follows "a" when it is a name, as in "a is", and not an article.
_AFTER_NAME = re.compile(
    r"(?![ -]+(?:[\w\"'“‘]|\([a-z]{3})|\s*$)|-th|"
    r" (?:and|or|is|are|of|be|to|in|on|at|by|with|has|have|will|can|must|does|that|which|such|"
    r"from|for|as|if|denot\w+|contain\w+|consist\w+|equals|itself|[b-z])\b| ?[가-힣]"
)
_BEFORE_NAME = re.compile(r"(?:array|string|sequence|integer|permutation|matrix) $")
# In "u, v and cost (0 ≤ cost ≤ 9)" the bound shows that the word is a name.
_BOUNDED_WORD = re.compile(r"≤ ?([A-Za-z]{2,12}) ?[≤<,]")
_WORD = re.compile(r"[A-Za-z]++")
_QUOTES = "\"'“”‘’«»"


def mark_formulas(text: str, bare_names: bool) -> str:
    """Puts `$` around each formula. Without `bare_names`, only around unmistakable ones."""
    if not bare_names and not _IS_SURELY_MATH.search(text):
        return text
    parts = []
    at = 0
    long_names = set(_BOUNDED_WORD.findall(text))

    def mark_long_name(match: re.Match[str]) -> str:
        if match[0] in long_names:
            return f"${match[0]}$"
        return match[0]

    for start, end in _joined(text, list(formula_spans(text))):
        if _is_formula(text, start, end, bare_names):
            words = _WORD.sub(mark_long_name, text[at:start])
            parts += [words, "$", _tex(text[start:end]), "$"]
            at = end
    return "".join([*parts, _WORD.sub(mark_long_name, text[at:])])


def _joined(text: str, items: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Merges the spans that form one formula across commas.

    That holds for `a_1, a_2, …, a_n` and for `1 ≤ n, m ≤ 9`, but not for `n, m`.
    """
    joined: list[tuple[int, int]] = []
    # How many of the last spans end in a name and a comma, and so may belong with the next one.
    listed_spans = 0
    for start, end in items:
        gap = ""
        if joined:
            gap = text[joined[-1][1] : start]
        has_dots = _ELLIPSIS.fullmatch(gap) is not None
        if not has_dots and not _COMMA.fullmatch(gap):
            listed_spans = 0

        # How many of the last spans this one absorbs.
        absorbed_spans = 0
        starts_with_name = not text[start].isdigit() and text[start] not in "-−–("
        if has_dots:
            absorbed_spans = _count_alike(text, joined)
        elif starts_with_name and _HAS_RELATION.search(text, start, end):
            absorbed_spans = listed_spans
        if absorbed_spans:
            start = joined[-absorbed_spans][0]
            del joined[-absorbed_spans:]
            listed_spans = 0
        joined.append((start, end))

        # Only the span's end is searched, since it may grow with every item.
        if not _ends_in_name(text[max(start, end - 30) : end]):
            listed_spans = 0
        elif _HAS_RELATION.search(text, max(start, end - 200), end):
            listed_spans = 1
        else:
            listed_spans += 1
    return joined


def _count_alike(text: str, items: list[tuple[int, int]]) -> int:
    """Counts the last spans that begin the list before the dots: two in `n, a_1, a_2, …`."""
    count = 1
    while count < min(len(items), 4):
        (start, end), (next_start, _) = items[-count - 1], items[-count]
        first, second = text[start], text[next_start]
        are_alike = first == second or (first + second).isdigit()
        if not are_alike or not _COMMA.fullmatch(text, end, next_start):
            break
        count += 1
    return count


def _ends_in_name(item: str) -> bool:
    return _HAS_NAME.search(_HAS_RELATION.split(item)[-1]) is not None


def _is_formula(text: str, start: int, end: int, bare_names: bool) -> bool:
    """Whether `text[start:end]` is a formula, and not a word, a quoted letter or a plain number."""
    item = text[start:end]
    if _IS_SURELY_MATH.search(item):
        return True
    if not bare_names or not (_HAS_NAME.search(item) or _HAS_RELATION.search(item)):
        return False

    before = text[max(start - 12, 0) : start]
    after = text[end : end + 16]
    if before[-1:] and before[-1] in _QUOTES and after[:1] and after[0] in _QUOTES:
        return False
    if re.match(r"\.[a-z]\.", after) or re.search(r"\b[a-z]\.$", before):  # i.e.
        return False
    if re.fullmatch(r"\(s\)|a-z|A-Z", item):
        return False
    if item == "I":
        return re.match(r"['’]| [a-z]", after) is None
    if item in ("a", "A"):
        return bool(_AFTER_NAME.match(after) or _BEFORE_NAME.search(before))
    return True


def _tex(item: str) -> str:
    item = item.replace("∑", r"\sum ").replace("∣", "|")
    item = re.sub(TIMES, "×", item).replace("–", "-").replace(". . .", "…").replace("· · ·", "…")
    # TeX would raise only the first digit of 10^18.
    return re.sub(r"([_^])(-?\d{2,}|-\d|[a-z]{2,})", r"\1{\2}", item)
