"""Infers from a file's name which part of a problem it is, and which solution it belongs to.

Beside a.cpp and b.cpp, `a_brute.py` is a reference for a.cpp, and `gen.py` is a generator that
could be for either.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import dropwhile
from pathlib import Path

Words = tuple[str, ...]


class PartKind(Enum):
    """A kind of file that serves a solution. The value is the flag that names one."""

    REFERENCE = "--ref"
    GENERATOR = "--gen"
    SPEC = "--spec"
    CHECKER = "--checker"
    VALIDATOR = "--validator"
    COMPLETER = "--completer"
    INTERACTOR = "--interactor"


class Claim(Enum):
    """Whether a file belongs to a given solution, judging by its name."""

    OWN = auto()
    """It is named for this solution, or for its problem."""
    UNNAMED = auto()
    """It names no problem, so it is the solution's if the folder holds no other problem."""
    DOUBTFUL = auto()
    """It is named for something else, which may or may not be the same problem."""
    FOREIGN = auto()
    """It is named for a solution of another problem."""


_PART_WORDS = {
    PartKind.REFERENCE: re.compile("bruteforce|brute|naive|slow|reference|ref"),
    PartKind.GENERATOR: re.compile("generator|generate|gen"),
    PartKind.CHECKER: re.compile("checker|check"),
    PartKind.VALIDATOR: re.compile("validator|validate"),
    PartKind.COMPLETER: re.compile("completer"),
    PartKind.INTERACTOR: re.compile("interactor"),
}
_CASE_WORDS = "(test|case|testcase|sample|example|input)s?|in|tc|data|testdata|secret|예제|입력"
_CASE_WORD = re.compile(rf"({_CASE_WORDS})\d*")
# Words that tell attempts at one problem apart, or say nothing.
_FILLER = re.compile(
    "(main|sol|soln|solution|solve|code|program|prog|submission|submit|my|mine|std|v|tmp|temp"
    "|new|old|copy|backup|final|fixed|fix|try|attempt|fast|quick|smart|opt|optimized"
    "|good|bad|right|wrong|correct|buggy|bug|ok|ac|wa|tle|mle|re|dp|greedy|bfs|dfs"
    rf"|brute|force|bruteforce|naive|slow|ref|random|rand|{_CASE_WORDS})\d*"
)
_TOOL = re.compile(
    "(template|stress|stresstest|tester|run|runner|build|setup|conftest|debug|init|compare"
    r"|lib|library|util|utils|common|helper|helpers)\d*"
)
"""Words that name a template, a library or a script, and so no solution."""
_LETTER = re.compile(r"[a-o]\d?")
"""A problem's letter in a contest, such as a or c2."""
_SHORT_NUMBER = re.compile(r"\d\d?")


def words_of(stem: str) -> Words:
    """Splits a name into lower-case words: `twoSum_brute` gives two, sum and brute."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])", " ", stem)
    return tuple(re.findall(r"[^\W_]+", spaced.lower()))


def name_of(path: Path) -> str:
    """Returns a file's name without its extension, its case and its punctuation."""
    return _key(words_of(path.stem))


def is_case_word(word: str) -> bool:
    return bool(_CASE_WORD.fullmatch(word))


def is_label(word: str) -> bool:
    """Whether the word looks like a judge's label for a problem: a, c2, 1850 or 1850a."""
    return _shape(word) in ("@", "#", "#@") and not word.startswith("0")


def is_tool(path: Path) -> bool:
    """Whether it is named like a template, a library or a script that runs tests."""
    significant = [word for word in words_of(path.stem) if not _is_filler(word)]
    return bool(significant) and all(map(_TOOL.fullmatch, significant))


@dataclass(frozen=True)
class PartName:
    """A part's kind, and the other words of its name."""

    kind: PartKind
    words: Words
    described: bool = False
    """Whether those words may describe its content, as in `gen_tree`, rather than its owner."""


def part_name(path: Path, solutions: Collection[str] = ()) -> PartName | None:
    """Returns the kind of part that a file's name announces, or None.

    A part's word may be glued to a number or to a name among `solutions`. So `abrute` is a
    reference if `a` is a solution, but `pref` is not one. A name that starts with `gen` is always a
    generator.
    """
    words = words_of(path.stem)
    if path.suffix.lower() == ".spec":
        return PartName(PartKind.SPEC, words, described=True)
    for position, word in enumerate(words):
        for kind, pattern in _PART_WORDS.items():
            for match in pattern.finditer(word):
                joined = [text for text in (word[: match.start()], word[match.end() :]) if text]
                is_gen = kind is PartKind.GENERATOR and position == match.start() == 0
                if is_gen or all(text in solutions or text.isdigit() for text in joined):
                    rest = (*words[:position], *joined, *words[position + 1 :])
                    return PartName(kind, rest, described=is_gen)
    return None


class Owners:
    """Decides whether a file belongs to one solution, given the other solutions in its folder."""

    def __init__(self, solution: Path, others: Iterable[Path]) -> None:
        words = words_of(solution.stem)
        self._problem = _problem_in(words)
        self._claims: dict[str, Claim] = {}
        rivals = []
        for other in others:
            theirs = words_of(other.stem)
            problem = _problem_in(theirs)
            if problem and problem != self._problem:
                rivals.append(other)
                self._claims |= dict.fromkeys((_key(theirs), problem), Claim.FOREIGN)
            else:
                self._claims[_key(theirs)] = Claim.OWN if problem else Claim.DOUBTFUL

        # main.cpp and greedy.cpp are attempts at whichever one problem the folder holds.
        if not self._problem and len({_problem_in(words_of(each.stem)) for each in rivals}) == 1:
            self._claims = dict.fromkeys(self._claims, Claim.DOUBTFUL)
            rivals = []

        for name in (_key(words), self._problem):
            self._claims[name] = Claim.OWN
        if not self._problem:
            self._claims.setdefault(_key(words_of(solution.absolute().parent.name)), Claim.OWN)
        # A scratch test.cpp owns no folder of tests.
        for name in [name for name in self._claims if not name or is_case_word(name)]:
            del self._claims[name]
        self.rivals = tuple(rivals)
        """The solutions that seem to be for other problems."""

    def claim(self, words: Words, described: bool) -> Claim:
        """Returns whose the file with these words in its name is.

        With `described`, a word that names no solution is taken to describe the content, as `big`
        does, unless it is shaped like this problem's own name.
        """
        for name in _names_in(words):
            if name in self._claims:
                return self._claims[name]

        significant = tuple(dropwhile(_is_filler, words))
        if not significant:
            return Claim.UNNAMED
        starts = (_key(significant[:length]) for length in range(1, len(significant) + 1))
        like_ours = _shape(self._problem) in map(_shape, starts)
        if described and not like_ours:
            return Claim.UNNAMED
        return Claim.DOUBTFUL


def _key(words: Words) -> str:
    """Joins words into a key for comparing names.

    It is the same for `twosum` and `two_sum`, but not for the problem `c1` and the sample `c_1`.
    """
    return "".join(f"_{word}" if word[0].isdigit() else word for word in words).lstrip("_")


def _problem_in(words: Words) -> str:
    """Returns the problem that a solution is named for.

    That is `a` for a_old.cpp and for A_Watermelon.py, and "" for main.cpp or sol_2.cpp.
    """
    significant = tuple(word for word in words if not _FILLER.fullmatch(word))
    if significant != words and all(map(_is_filler, words)):
        return ""
    if significant[1:] and significant[0] in ("problem", "task"):
        significant = significant[1:]
    if significant and _LETTER.fullmatch(significant[0]) and all(map(str.isalpha, significant[1:])):
        return significant[0]
    return _key(significant)


def _is_filler(word: str) -> bool:
    return bool(_FILLER.fullmatch(word) or _SHORT_NUMBER.fullmatch(word))


def _names_in(words: Words) -> Iterator[str]:
    """Yields the runs of words that could be a solution's name, the longest first."""
    for length in range(len(words), 0, -1):
        for start in range(len(words) - length + 1):
            is_sample_number = start and _SHORT_NUMBER.fullmatch(words[start])
            if not is_sample_number:
                yield _key(words[start : start + length])
    if words:
        unnumbered = words[0].rstrip("0123456789")
        if unnumbered:
            yield unnumbered


def _shape(name: str) -> str:
    """Replaces a final problem letter by @, and each number of three digits or more by #.

    The problems of one contest then have the same shape: a and b2, or abc301a and abc302f.
    """
    return re.sub(r"\d{3,}", "#", re.sub(r"(?:^|(?<=\d))[a-o]\d?$", "@", name))
