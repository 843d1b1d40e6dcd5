"""An argument parser whose errors are ours, and the types of values that flags take."""

import argparse
import math
import os
import re
from collections.abc import Callable
from typing import NoReturn

from harness.errors import UsageError


class Parser(argparse.ArgumentParser):
    """The parser of one command's arguments."""

    def __init__(self, prog: str, summary: str, examples: str) -> None:
        super().__init__(
            prog,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"examples:\n{examples}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # Or no flag could ever be added without breaking a short form.
        )

    def parse(self, words: list[str]) -> argparse.Namespace:
        """As `parse_args`, but a file's name and a --cflags or --spec may start with a dash."""
        flags = self._option_string_actions
        hidden: dict[str, str] = {}
        literal = False
        passed: list[str] = []
        for word in words:
            is_value = literal or passed[-1:] in (["--cflags"], ["--spec"])
            if word == "--" and not is_value:
                literal = True
            elif (
                word[:1] == "-"
                and word != "-"
                and (is_value or (word not in flags and os.path.exists(word)))
            ):
                passed.append(stand_in := f"\0{len(hidden)}")
                hidden[stand_in] = word
            else:
                passed.append(word)
        options, unknown = self.parse_known_intermixed_args(passed)
        if unknown:
            self._reject(hidden.get(unknown[0], unknown[0]))
        for key, value in vars(options).items():
            restored = [hidden.get(v, v) for v in (value if isinstance(value, list) else [value])]
            setattr(options, key, restored if isinstance(value, list) else restored[0])
        return options

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see `{self.prog} --help`")

    def _reject(self, word: str) -> NoReturn:
        from harness.text import suggestion

        if not word.startswith("-"):
            self.error(f"{word!r} is one argument too many")
        flag = word.partition("=")[0]
        raise UsageError(f"unknown flag {flag}; {suggestion(flag, self._option_string_actions)}")


def whole(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (re.fullmatch(r"-?[0-9][0-9_]{0,40}", text) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a whole number from {least:,} to {most:,}"
            )
        return int(text)

    return convert


def amount(what: str, most: float) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not 0 < value <= most:
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a plain number of {what}, above 0 and at most {most:g}"
            )
        return value

    return convert
