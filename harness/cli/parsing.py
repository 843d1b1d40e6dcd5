"""An argument parser that raises UsageError, and converters for numeric flags."""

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
        """Parses like `parse_args`, but lets some values start with a dash.

        These are the value of `--cflags` or `--spec`, the name of an existing file, and anything
        after `--`. argparse would take them for flags, so each is replaced by a placeholder and put
        back afterwards. A placeholder starts with NUL, which no real argument can contain.
        """
        flags = self._option_string_actions
        hidden: dict[str, str] = {}
        after_double_dash = False
        passed: list[str] = []
        for word in words:
            is_value = after_double_dash or passed[-1:] in (["--cflags"], ["--spec"])
            looks_like_flag = word.startswith("-") and word != "-"
            if word == "--" and not is_value:
                after_double_dash = True
            elif looks_like_flag and (is_value or (word not in flags and os.path.exists(word))):
                placeholder = f"\0{len(hidden)}"
                passed.append(placeholder)
                hidden[placeholder] = word
            else:
                passed.append(word)

        options, unknown = self.parse_known_intermixed_args(passed)
        if unknown:
            self._reject(hidden.get(unknown[0], unknown[0]))

        for key, value in vars(options).items():
            if isinstance(value, list):
                setattr(options, key, [hidden.get(item, item) for item in value])
            else:
                setattr(options, key, hidden.get(value, value))
        return options

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see `{self.prog} --help`")

    def _reject(self, word: str) -> NoReturn:
        """Raises UsageError for an argument that the parser does not know."""
        from harness.text import suggestion

        if not word.startswith("-"):
            self.error(f"{word!r} is one argument too many")
        flag = word.partition("=")[0]
        raise UsageError(f"unknown flag {flag}; {suggestion(flag, self._option_string_actions)}")


def whole(least: int, most: int) -> Callable[[str], int]:
    """Returns an argparse type for an integer from `least` to `most`."""

    def convert(text: str) -> int:
        if not (re.fullmatch(r"-?[0-9][0-9_]{0,40}", text) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a whole number from {least:,} to {most:,}"
            )
        return int(text)

    return convert


def amount(what: str, most: float) -> Callable[[str], float]:
    """Returns an argparse type for a number in (0, `most`]. `what` is its unit, for errors."""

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
