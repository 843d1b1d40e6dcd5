"""What a file's name says about it: input or answer, and of which case."""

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
_EXTENSIONS = {**_WORDS, **dict.fromkeys(("a", "ok", "sol", "exp", "res"), Side.ANSWER)}
_PLAIN_TEXT = re.compile(r"(?:\.(?:txt|text|dat))+$", re.IGNORECASE)
_OTHER_EXTENSION = re.compile(r"\.[^\W\d]\w*$")
_TOKEN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+|[^\W\da-zA-Z_]+")


@dataclass(frozen=True)
class CaseName:
    """A path within a folder of cases, taken apart."""

    side: Side | None
    """None if the name does not say, as with Polygon's input `01`."""
    folders: tuple[str, ...]
    """Those above it, without any that only say which side it is."""
    stem: str

    def __str__(self) -> str:
        return "/".join((*self.folders, self.stem))

    @property
    def keys(self) -> tuple[object, object, object]:
        """What the two files of a case have in common, from the most literal to the least."""
        words = [word for word in words_in(self.stem) if _WORDS.get(word, "") != self.side]
        return str(self), str(self).casefold(), (self.folders, *words)


def words_in(name: str) -> list[str]:
    return [token.lower() for token in _TOKEN.findall(name)]


def folder_side(name: str) -> Side | None:
    """The side that a folder such as `in` or `expected_output` is for."""
    sides = {_WORDS.get(word) for word in words_in(name)}
    if len(sides) != 1:
        return None
    return sides.pop()


def parse_name(path: PurePath, split_folders: Collection[PurePath] = ()) -> CaseName | None:
    """None for another kind of file, such as `notes.md`.

    `split_folders` have a folder for each side, whose name then outranks that of a file.
    """
    stem, side = _PLAIN_TEXT.sub("", path.name), None
    base, dot, extension = stem.rpartition(".")
    word = extension.rstrip("0123456789")
    if dot and (side := _EXTENSIONS.get(extension.lower())):
        stem = re.sub(r"\.in$", "", _PLAIN_TEXT.sub("", base), flags=re.IGNORECASE)
    elif dot and (side := _WORDS.get(word.lower())):  # As in a.in1 and a.ans1.
        stem = f"{base}_{extension.removeprefix(word)}"
    elif stem.endswith("~") or _OTHER_EXTENSION.search(path.name if stem == path.name else ""):
        return None
    else:
        side = next((_WORDS[word] for word in reversed(words_in(stem)) if word in _WORDS), None)
    for folder in path.parents:
        if (stated := folder_side(folder.name)) and (not side or folder.parent in split_folders):
            side = stated
            break
    return CaseName(side, tuple(name for name in path.parent.parts if not folder_side(name)), stem)


def natural_order(path: PurePath | str) -> list[str | int]:
    """A sort key under which `case-2` comes before `case-10`."""
    parts = re.split(r"([0-9]+)", str(path))
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]
