"""Parses a file's name: whether it is an input or an answer, and of which case."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from pathlib import PurePath


class Side(Enum):
    """Which half of a case a file holds."""

    INPUT = "input"
    ANSWER = "answer"


_WORDS = {
    **dict.fromkeys(("in", "inp", "input", "inputs", "stdin", "입력"), Side.INPUT),
    **dict.fromkeys(("out", "output", "outputs", "stdout", "출력", "정답"), Side.ANSWER),
    **dict.fromkeys(("ans", "answer", "answers", "expected", "expect"), Side.ANSWER),
}
"""The words that name a side, wherever in a path they stand."""
_EXTENSIONS = {**_WORDS, **dict.fromkeys(("a", "ok", "sol", "exp", "res"), Side.ANSWER)}
"""The extensions that name a side. Some do so only as an extension."""
_PLAIN_TEXT = re.compile(r"(?:\.(?:txt|text|dat))+$", re.IGNORECASE)
_OTHER_EXTENSION = re.compile(r"\.[^\W\d]\w*$")
_TOKEN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+|[^\W\da-zA-Z_]+")


@dataclass(frozen=True)
class CaseName:
    """A path within a folder of cases, taken apart."""

    side: Side | None
    """None if the name does not say, as with Polygon's input `01`."""
    folders: tuple[str, ...]
    """The folders above it, without those that only name a side, such as `in`."""
    stem: str

    def __str__(self) -> str:
        return "/".join((*self.folders, self.stem))

    @property
    def keys(self) -> tuple[object, object, object]:
        """Three keys by which an input is matched with its answer, the most literal first.

        They are the name, the name in any case, and its words without those that name its side.
        """
        words = [word for word in words_in(self.stem) if _WORDS.get(word, "") != self.side]
        return str(self), str(self).casefold(), (self.folders, *words)


def words_in(name: str) -> list[str]:
    return [token.lower() for token in _TOKEN.findall(name)]


def folder_side(name: str) -> Side | None:
    """Returns the side that a folder such as `in` or `expected_output` is for, if any."""
    sides = {_WORDS.get(word) for word in words_in(name)}
    if len(sides) != 1:
        return None
    return sides.pop()


def parse_name(path: PurePath, split_folders: Collection[PurePath] = ()) -> CaseName | None:
    """Takes a case file's path apart. Returns None for another kind of file, such as `notes.md`.

    `split_folders` have a subfolder for each side, whose name then outranks that of a file.
    """
    stem = _PLAIN_TEXT.sub("", path.name)
    base, dot, extension = stem.rpartition(".")
    word = extension.rstrip("0123456789")
    has_other_extension = stem == path.name and _OTHER_EXTENSION.search(stem)

    side = None
    if dot and extension.lower() in _EXTENSIONS:  # As in 1.in, 1.out and 1.in.ans.
        side = _EXTENSIONS[extension.lower()]
        stem = re.sub(r"\.in$", "", _PLAIN_TEXT.sub("", base), flags=re.IGNORECASE)
    elif dot and word.lower() in _WORDS:  # As in a.in1 and a.ans1.
        side = _WORDS[word.lower()]
        stem = f"{base}_{extension.removeprefix(word)}"
    elif stem.endswith("~") or has_other_extension:
        return None
    else:  # As in input1.txt. The last word that names a side decides.
        for token in words_in(stem):
            side = _WORDS.get(token, side)

    for folder in path.parents:
        stated = folder_side(folder.name)
        if stated and (not side or folder.parent in split_folders):
            side = stated
            break
    return CaseName(side, tuple(name for name in path.parent.parts if not folder_side(name)), stem)


def natural_order(path: PurePath | str) -> list[str | int]:
    """A sort key under which `case-2` comes before `case-10`."""
    parts = re.split(r"([0-9]+)", str(path))
    # The split puts the runs of digits at the odd positions.
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]
