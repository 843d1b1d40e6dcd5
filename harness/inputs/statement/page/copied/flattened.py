"""Restores the subscripts and powers that a copy has flattened: `ai ≤ 109` was `a_i ≤ 10^9`."""

import re

from harness.inputs.statement.page.blocks import FORMULA_END, FORMULA_START
from harness.inputs.statement.page.copied.katex import ZERO_WIDTH
from harness.inputs.statement.page.inline import DELIMITED, upright

_SPACE = r"[ \u2009]?"
# These two match at the start and at the end of a name that is not quoted, or part of a word.
_START = r"(?<![A-Za-z_^{\\'’\"“])"
_END = r"(?![A-Za-z0-9_'’\"”])"
_AS_TYPED = re.compile(rf"({DELIMITED}|\x03[^\x03\x04]*+\x04)")
"""Matches a delimited formula or marked typewriter text, neither of which is changed."""

# Matches a flattened power of 10 or 2. In the limits of 1,971 statements, no number from 102 to 109
# or from 1010 to 1018 was meant literally. Of those from 201 to 264, 250 mostly was, and the
# spellings of 2^20, 2^30 and 2^60 were not.
_POWER = re.compile(
    r"(?<![\d.^_{A-Za-z])(?<!\d,)(?:"
    rf"(?P<ten>10)(?P<of_ten>[2-9]|1[0-8]|[1-9]00+|{_SPACE}−{_SPACE}\d\d?(?!{_SPACE}[\d≤<]))"
    r"|(?P<two>2)(?P<of_two>1[5-8]|20|3[0-2]|6[0-4]|(?:(?<=<2)|(?<=< 2))[45]0)"
    r")(?![\d^]|[.,]\d{3}|\.\d)"
)
_BOUND = rf"[≤<]{_SPACE}"
_END_OF_BOUND = rf"(?={_SPACE}(?:[),;−{FORMULA_END}]|$))"
_POSSIBLE_POWER = re.compile(rf"{_BOUND}(?P<number>2[1-5][1-9]|2[45]0){_END_OF_BOUND}")
"""Matches a bound such as 250, which is left as it is but reported as doubtful."""
_TWO_AND_NAME = re.compile(r"(?<![\w{.,])2(?P<name>[A-Za-z])(?![A-Za-z0-9_])")
_UPPER_BOUND = re.compile(
    rf"(?<![A-Za-z0-9])([A-Za-z])(?:,{_SPACE}[A-Za-z]){{0,4}}{_SPACE}{_BOUND}(\d{{1,2}})(?![\d,]\d|\d)"
    rf"(?!{_SPACE}[⋅·×*]|[A-Za-z])"
)
"""Matches a name with a bound of one or two digits, as in `n ≤ 20` or `n, m ≤ 20`."""
_FRACTION = re.compile(
    r"(?<=[⌊⌈])(?P<rounded>[A-Za-z](?:[+−]1)?)(?P<by>\d)(?=[⌋⌉])"
    r"|(?<![A-Za-z])(?P<product>[A-Za-z][⋅×]?\([A-Za-z][+−]\d\)|(?:\([A-Za-z][+−]\d\)){2})2(?!\d)"
)
"""Matches a fraction that has lost its bar: `⌊n2⌋` or `n(n−1)2`."""

_SEVERAL_LETTERS = re.compile(r"\w{2,}|(?<=,)\w")
_INDEX = r"(?:\d{1,2}|[A-Za-z])"
_BEFORE_ZERO_WIDTH = re.compile(
    rf"(?P<name>[a-z]{{4,12}}|[A-Z][a-z]{{3,12}}|[A-Za-z])"
    rf"(?P<index>[A-Za-z0-9]{{1,3}}(?:[,+−]{_INDEX}){{0,3}}){ZERO_WIDTH}"
)
"""Matches a name and its subscript, whose end KaTeX marks with a zero-width space."""
_SUM = re.compile(rf"∑([a-z]=\d)([A-Za-z](?:−1)?){ZERO_WIDTH}?")
"""Matches a sum with flattened limits: `∑i=1n`."""
_LIST = re.compile(rf"{_START}(?:([A-Za-z])(?:[1ij]|ij)|([a-z]{{3,9}})[1i](?={_SPACE}[≤<])){_END}")
"""Matches `a1`, `ai` or `aij`, which shows that `a` is a list."""
_MATRIX = re.compile(
    rf"{_START}([A-Za-z])[1i],{_SPACE}[1j]{_END}(?!{_SPACE}[≤<]{_SPACE}[a-z]+[ij])"
)
"""Matches `a1,1` or `ai,j`, which shows that `a` has two subscripts."""
_WORDS_WITH_INDEX = frozenset({"query", "Query", "case", "test"})
_ELEMENT = re.compile(
    rf"{_START}(?P<name>[A-Za-z]{{1,9}}?)(?P<index>ij|\d{{1,2}}[a-z]?|[A-Za-z]){_END}"
    rf"(?P<second>,{_SPACE}{_INDEX}{_END})?(?P<step>{_SPACE}[+−]{_SPACE}1(?!\d))?"
)
"""Matches a name and what may be its subscript, a second subscript, and a step such as `+1`."""
_ENGLISH = re.compile("a[mnst]|b[ey]|cm|do|go|he|i[fnst]|k[gm]|m[ey]|no|o[fknr]|so|t[ho]|u[ps]|we")
"""Matches the two-letter words that could be mistaken for a name and its subscript."""
_AFTER_DOTS = re.compile(r"(?:\.\.|…|⋯|··)[, \u2009]{0,3}$")
_SIGN_BEFORE = re.compile(rf"(?:[≤<≥>=≠+−⋅]{_SPACE}|{FORMULA_START})$")
_SIGN_AFTER = re.compile(rf"{_SPACE}[≤<≥>=≠+−⋅]|{FORMULA_END}")
_LETTER_ALONE = re.compile(rf"{_START}[A-Za-z]{_END}")
_PAIR = re.compile(rf"[{FORMULA_START},≤]{_SPACE}([a-z]{{2}})(?={_SPACE}[{FORMULA_END},≤])")


class Restorer:
    """Restores one page's text, and collects in `doubts` the guesses that could be wrong.

    `page_text` shows which names are lists. `powers` and `subscripts` say what has been flattened.
    """

    def __init__(self, page_text: str, powers: bool, subscripts: bool) -> None:
        self.powers = powers
        self.subscripts = subscripts
        page_text = _SUM.sub(" ", page_text)
        lists = {letter or word for letter, word in _LIST.findall(page_text)}
        self.lists = lists | _WORDS_WITH_INDEX
        # Two letters that stand alone, as in `ta`, are one name unless both are names already.
        names = set(_LETTER_ALONE.findall(page_text))
        pairs = (pair for pair in _PAIR.findall(page_text) if not _ENGLISH.fullmatch(pair))
        self.pairs = {pair for pair in pairs if not set(pair) <= names}
        self.matrices = set(_MATRIX.findall(page_text))
        self.upper_bounds = {name: int(bound) for name, bound in _UPPER_BOUND.findall(page_text)}
        self.doubts: list[str] = []

    def restore(self, text: str) -> str:
        parts = _AS_TYPED.split(text)
        parts[::2] = map(self._restore, parts[::2])
        return "".join(parts)

    def _restore(self, text: str) -> str:
        if self.subscripts:
            # A letter alone keeps its italics, which tell the name 𝑎 from the article.
            text = _SEVERAL_LETTERS.sub(lambda match: upright(match[0]), text)
        if self.powers:
            text = _FRACTION.sub(self._fraction, text)
        if self.subscripts:
            text = _SUM.sub(r"∑_{\1}^{\2} ", text)
            text = _BEFORE_ZERO_WIDTH.sub(r"\g<name>_{\g<index>}", text)
            text = _ELEMENT.sub(self._element, text)
        if self.powers:
            text = _TWO_AND_NAME.sub(self._two_and_name, _POWER.sub(self._power, text))
            for number in _POSSIBLE_POWER.findall(text):
                self.doubts.append(f"{number} was read as it stands, but may be 2^{number[1:]}")
        return text

    def _record_guess(self, copied: str, meant: str) -> None:
        self.doubts.append(f"{''.join(copied.split())} was read as {meant}")

    def _power(self, match: re.Match[str]) -> str:
        base = match["ten"] or match["two"]
        exponent = "".join((match["of_ten"] or match["of_two"]).split()).replace("−", "-")
        self._record_guess(match[0], f"{base}^{exponent}")
        return f"{base}^{{{exponent}}}"

    def _two_and_name(self, match: re.Match[str]) -> str:
        """Reads `2n` as `2^n`, if the bound on `n` is one that suits an exponent."""
        name = match["name"]
        bound = self.upper_bounds.get(name, 0)
        if not 10 <= bound <= 64:
            return match[0]
        # 50 is a usual bound on a size, and the others are usual only for an exponent.
        is_limit = match.string.endswith(("≤", "<", "≤ ", "< "), 0, match.start())
        if bound == 50 or (bound > 30 and not is_limit):
            self.doubts.append(f"2{name} was read as 2*{name}, but may be 2^{name}")
            return match[0]
        self._record_guess("2" + name, "2^" + name)
        return f"2^{{{name}}}"

    def _fraction(self, match: re.Match[str]) -> str:
        numerator = match["product"] or match["rounded"]
        if match["rounded"] and len(numerator) > 1:
            numerator = f"({numerator})"
        meant = f"{numerator}/{match['by'] or 2}"
        self._record_guess(match[0], meant)
        return meant

    def _element(self, match: re.Match[str]) -> str:
        """Reads `ai` as `a_{i}`, if `a` is a list and the letters are not an ordinary word."""
        name, index = match["name"], match["index"]
        before = match.string[max(match.start() - 5, 0) : match.start()]
        after = match.string[match.end() : match.end() + 5]
        ends_list = _AFTER_DOTS.search(before) is not None
        if name not in self.lists and name + index not in self.pairs:
            return self._square(match, before)

        is_in_formula = ends_list or _SIGN_BEFORE.search(before) or _SIGN_AFTER.match(after)
        is_plural = len(name) > 1 and index == "s"
        is_word = is_plural or _ENGLISH.fullmatch((name + index).lower())
        if is_word and not is_in_formula:
            return match[0]
        if name.isupper() and index.isupper() and not is_in_formula:  # an abbreviation
            return match[0]

        rest = match[0][len(name + index) :]
        if match["second"] and name in self.matrices:
            index += "".join(match["second"].split())
            rest = match["step"] or ""
        # In `ai<ai+1` the step is most likely part of the subscript. In `ai≤bi+1` it is not.
        has_step = match["step"] and rest == match["step"] and not index.isdigit()
        if has_step and (ends_list or after.startswith(",") or self._is_neighbour(match)):
            index += "".join(rest.split())
            rest = ""
            if not ends_list:
                self._record_guess(match[0], f"{name}_{{{index}}}")
        elif has_step:
            self._record_guess(match[0], f"{name}_{index} {' '.join(''.join(rest.split()))}")
        return f"{name}_{{{index}}}{rest}"

    def _is_neighbour(self, match: re.Match[str]) -> bool:
        """Whether the same element appears again close by, as `ai` does in `ai<ai+1`."""
        around = match.string[max(match.start() - 12, 0) : match.end() + 12]
        return around.count(match["name"] + match["index"]) > 1

    def _square(self, match: re.Match[str], before: str) -> str:
        """Reads `≤ n2`, where `n` is not a list, as a square, and notes that it may be a half."""
        name, index = match["name"], match["index"]
        if len(name) > 1 or index != "2" or not re.search(f"{_BOUND}$", before):
            return match[0]
        self.doubts.append(f"{name}2 was read as {name}^2, but may be {name}/2")
        return f"{name}^{{2}}{match[0][2:]}"
