"""Numbers as text, exactly, also beyond the 4,300 digits at which `int` and `str` give up."""

import re
from decimal import Decimal

from harness.inputs.spec.errors import MOST_DIGITS

_SHORT = 4000


def to_integer(digits: str) -> int:
    if len(digits) <= _SHORT:
        return int(digits)
    if digits[0] == "-":
        return -to_integer(digits[1:])
    half = len(digits) // 2
    return int(to_integer(digits[:-half]) * 10**half + to_integer(digits[-half:]))


def read_number(token: str, decimals: int) -> int | None:
    """The number times 10 ** decimals, if that is whole and the token is a plain numeral."""
    found = re.fullmatch(r"(-?[0-9]+)(?:\.([0-9]+))?", token)
    if not found or len(found[2] or "") > decimals or len(token) > MOST_DIGITS + 1:
        return None
    return to_integer(found[1] + (found[2] or "").ljust(decimals, "0"))


def write_number(value: int, decimals: int = 0, trimmed: bool = False) -> str:
    digits = str(abs(value) if value.bit_length() < 3 * _SHORT else Decimal(abs(value)))
    if decimals:
        digits = digits.rjust(decimals + 1, "0")
        digits = f"{digits[:-decimals]}.{digits[-decimals:]}"
        digits = digits.rstrip("0").rstrip(".") if trimmed else digits
    return "-" + digits if value < 0 else digits


def show_number(value: int, decimals: int = 0) -> str:
    """For a message: with commas, and short."""
    text = write_number(value, decimals, trimmed=True)
    if len(text) > 40:
        return f"{text[:8]}… ({len(text.lstrip('-')):,} digits)"
    return f"{Decimal(text):,f}"
