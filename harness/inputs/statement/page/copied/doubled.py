r"""Keeps one copy of each formula where a browser copied two or three.

The copies are what was drawn, its MathML and its TeX, in any order: `nn`, `1≤n≤1051≤n≤105`,
`1≤n≤1051 \le n \le 10^5`. They are alike once TeX's commands are written as signs, and its braces
and spaces are left out.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from harness.inputs.statement.page.blocks import formula
from harness.inputs.statement.page.copied.katex import ZERO_WIDTH, with_tex
from harness.inputs.statement.page.inline import upright

_SIGNS = {
    spelling: sign
    for sign, spellings in {
        "≤": r"\le \leq \leqslant \leqq ⩽ ≦",
        "≥": r"\ge \geq \geqslant \geqq ⩾ ≧",
        "≠": r"\ne \neq",
        "<": r"\lt",
        ">": r"\gt",
        "-": "−",
        "*": "∗",
        "'": "′",
        "|": r"∣ \mid \vert \lvert \rvert",
        "×": r"\times",
        "⋅": r"\cdot",
        "…": r"\dots \ldots \cdots \dotsb \dotsc ⋯",
        "⋮": r"\vdots",
        "∈": r"\in",
        "%": r"\%",
        "&": r"\&",
        "∑": r"\sum",
        "⌊": r"\lfloor",
        "⌋": r"\rfloor",
        "⌈": r"\lceil",
        "⌉": r"\rceil",
        "⊕": r"\oplus",
        "min": r"\min",
        "max": r"\max",
        "gcd": r"\gcd",
        "log": r"\log",
        "mod": r"\mod \bmod",
    }.items()
    for spelling in spellings.split()
}
_SHARED_SIGNS = frozenset(_SIGNS.values())
# A command that ends a formula touches the first letter of the next copy.
_PIECE = re.compile(
    r"\\r(?:brace|floor|ceil|vert)|\\[lcv]dots"
    r"|\\(?:hspace|textcolor|color)\{[^{}]*+\}|\\[a-zA-Z]++|\\.|[^\s_^{}~]"
)
"""Matches a TeX command, or one character other than a space, a brace or a script's sign."""
_AFTER_FORMULA = re.compile(rf"(?:\\?\}}| ?\\(?:right\\)?rbrace|[\ue104{ZERO_WIDTH}])*+")
r"""Matches the closing braces and invisible marks that end a copy. \ue104 is katex.py's `_END`."""
# The first copy is never the TeX, so it has few spaces, and no words after them.
_FIRST_COPY = re.compile(r"(?:[^ \n]| (?![A-Za-z]{2}[a-z ])){0,100}")
_MOST_TRIES = 12
"""The most lengths that are tried for a repeat at one position."""
# Copies are told from words and numbers such as "murmur" and 1010 by a comparison, or in
# a text that has none, by several names.
_COMPARISON = re.compile(r"\w[)|]?[≤<≥]")
_NAME = re.compile(r"^[A-Za-z]$")
_MOST_CHANCE_NAMES = 2
"""In a text without comparisons, this many doubled letters may be chance."""
_CHARACTERS_EXAMINED = 20_000
"""How much of the text is examined to count the copies."""


@dataclass(frozen=True)
class _Letters:
    """A text reduced to the letters and signs that all copies of a formula share.

    `letters[i]` comes from `text[starts[i] : ends[i]]`.
    """

    text: str
    letters: str
    starts: list[int]
    ends: list[int]

    def gap(self, at: int) -> str:
        """Returns the text that was left out between letter `at` and the one before it."""
        return self.text[self.ends[at - 1] : self.starts[at]]

    def is_boundary(self, at: int) -> bool:
        """Whether a word or a number can start or end just before letter `at`."""
        if at in (0, len(self.letters)) or self.gap(at).strip("_^{"):
            return True
        return not (self.letters[at - 1].isalnum() and self.letters[at].isalnum())


def count_copies(text: str) -> int:
    """Returns how many times each formula appears in this text: 1, 2 or 3."""
    letters = _letters(text[:_CHARACTERS_EXAMINED])
    votes: Counter[int] = Counter()
    if _COMPARISON.search(letters.letters):
        evidence = _COMPARISON
    else:
        evidence = _NAME
        votes[1] = _MOST_CHANCE_NAMES

    for copies in (3, 2):
        for start, length in _repeats(letters, copies):
            if evidence.search(letters.letters[start : start + length]):
                votes[copies] += 1
    # A tie goes to the earliest of these.
    return max((1, 3, 2), key=lambda copies: votes[copies])


def keep_one_copy(text: str, copies: int) -> str:
    """Replaces each run of `copies` copies with the best of them, marked as a formula."""
    letters = _letters(text)
    text = letters.text
    parts = []
    at = 0
    for start, length in _repeats(letters, copies):
        cuts = [max(at, letters.starts[start])]
        # KaTeX's copies may start with a brace, which is not among the letters.
        while cuts[0] > at and text[cuts[0] - 1] == "{":
            cuts[0] -= 1
        for copy in range(1, copies + 1):
            end = letters.ends[start + copy * length - 1]
            cuts.append(end + len(_matched_text(_AFTER_FORMULA, text, end)))
        versions = [text[begin:end] for begin, end in pairwise(cuts)]
        parts += [text[at : cuts[0]], formula(_best_copy(versions))]
        at = cuts[-1]
    return "".join([*parts, text[at:]])


def _matched_text(pattern: re.Pattern[str], text: str, at: int) -> str:
    match = pattern.match(text, at)
    if not match:
        return ""
    return match[0]


def _best_copy(versions: list[str]) -> str:
    """Returns the most informative copy: the TeX, or else one that shows where subscripts end."""
    for version in versions:
        if re.search(r"[\\^_]", version):
            return version.strip()
    first = versions[0].strip()
    last = with_tex(versions[-1].strip())
    is_reordered = ZERO_WIDTH in last and last.replace(ZERO_WIDTH, "") != first
    return first if is_reordered else last


def _letters(text: str) -> _Letters:
    text = upright(text)
    letters, starts, ends = [], [], []
    for match in _PIECE.finditer(text):
        piece = _SIGNS.get(match[0], match[0])
        is_shared = piece in _SHARED_SIGNS or piece.isalnum() or piece.isascii()
        if is_shared and not piece.startswith("\\"):
            for letter in piece:
                letters.append(letter)
                starts.append(match.start())
                ends.append(match.end())
    # Hangul may touch a formula, so it becomes §, which is no letter and thus ends a word.
    shared = re.sub(r"[가-힣]", "§", "".join(letters))
    return _Letters(text, shared, starts, ends)


def _repeats(letters: _Letters, copies: int) -> Iterator[tuple[int, int]]:
    """Yields (start, length of one copy) for each run of letters that is repeated in a row."""
    start = 0
    while start < len(letters.letters):
        length = 0
        if letters.is_boundary(start):
            length = _period(letters, start, copies)
        if length:
            yield start, length
            start += length * copies
        else:
            start += 1


def _period(letters: _Letters, start: int, copies: int) -> int:
    """Returns the length of a formula that is repeated `copies` times from `start`, or 0."""
    text = letters.letters
    # No formula starts with Hangul (§) or with punctuation, unless that is an ellipsis.
    if text[start] in "§,)" or (text[start] == "." and not text.startswith("....", start)):
        return 0
    line = _matched_text(_FIRST_COPY, letters.text, letters.starts[start])
    # The longest first: 1111 is 11 twice.
    for length in reversed(_possible_periods(text, start, len(line), ZERO_WIDTH in line)):
        end = start + length * copies
        if end > len(text) or letters.gap(start + length).startswith((" ", "\n\n", "\n ")):
            continue
        if _are_alike(letters, start, length, copies) and letters.is_boundary(end):
            return length
    return 0


def _possible_periods(text: str, start: int, longest: int, may_be_reordered: bool) -> list[int]:
    """Returns the distances from `start` at which its first letters occur again, and 1."""
    prefix_length = 1 if may_be_reordered else 2
    prefix = text[start : start + prefix_length]
    lengths = [1]
    at = start + 1
    while len(lengths) < _MOST_TRIES:
        at = text.find(prefix, at + 1, start + longest + 2)
        if at < 0:
            break
        lengths.append(at - start)
    return lengths


def _are_alike(letters: _Letters, start: int, length: int, copies: int) -> bool:
    text = letters.letters
    first = text[start : start + length]
    end = start + length * copies
    if text.startswith(first * copies, start):
        return True
    # KaTeX draws a fraction's denominator first, and ends it with a zero-width space.
    drawn = letters.text[letters.starts[start] : letters.ends[end - 1] + 1]
    return copies == 2 and ZERO_WIDTH in drawn and sorted(first) == sorted(text[end - length : end])
