"""Numbers as text, exactly, also beyond the 4,300 digits at which `int` and `str` give up.

Their conversions take quadratic time, which is 20 s for a million digits. Here a long number is
split in halves, so the work is in a few large multiplications, which are quicker.
"""

import re
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from functools import cache, lru_cache

from harness.inputs.spec.errors import MOST_DIGITS

_SHORT_DIGITS = 4000
_SHORT_BITS = 3 * _SHORT_DIGITS
_LONG_NUMBERS_KEPT = 8
"""An input's numbers are read and written again and again while it is checked and shrunk."""
_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)


def to_integer(digits: str) -> int:
    if len(digits) <= _SHORT_DIGITS:
        return int(digits)
    if digits[0] == "-":
        return -_long_integer(digits[1:])
    return _long_integer(digits)


@lru_cache(maxsize=_LONG_NUMBERS_KEPT)
def _long_integer(digits: str) -> int:
    return _joined_halves(digits)


def _joined_halves(digits: str) -> int:
    if len(digits) <= _SHORT_DIGITS:
        return int(digits)
    low = _split_point(len(digits))
    # 10^k is 5^k shifted, and the shorter factor is a third quicker.
    high = _joined_halves(digits[:-low]) * _power_of_five(low) << low
    return high + _joined_halves(digits[-low:])


@lru_cache(maxsize=_LONG_NUMBERS_KEPT)
def _long_digits(value: int) -> str:
    return str(_as_decimal(value))


def _as_decimal(value: int) -> Decimal:
    if value.bit_length() < _SHORT_BITS:
        return Decimal(value)
    low = _split_point(value.bit_length())
    high = _EXACT.multiply(_as_decimal(value >> low), _power_of_two(low))
    return _EXACT.add(high, _as_decimal(value & (1 << low) - 1))


def _split_point(length: int) -> int:
    """The greatest power of two below it, so that few powers are ever needed."""
    return 1 << (length - 1).bit_length() - 1


@cache
def _power_of_five(exponent: int) -> int:
    return int(5**exponent)


@cache
def _power_of_two(exponent: int) -> Decimal:
    return _EXACT.power(2, exponent)


def read_number(token: str, decimals: int) -> int | None:
    """The number times 10 ** decimals, if that is whole and the token is a plain numeral."""
    found = re.fullmatch(r"(-?[0-9]+)(?:\.([0-9]+))?", token)
    if not found or len(found[2] or "") > decimals or len(token) > MOST_DIGITS + 1:
        return None
    return to_integer(found[1] + (found[2] or "").ljust(decimals, "0"))


def write_number(value: int, decimals: int = 0, trimmed: bool = False) -> str:
    if value.bit_length() < _SHORT_BITS:
        digits = str(abs(value))
    else:
        digits = _long_digits(abs(value))
    if decimals:
        digits = digits.rjust(decimals + 1, "0")
        digits = f"{digits[:-decimals]}.{digits[-decimals:]}"
        if trimmed:
            digits = digits.rstrip("0").rstrip(".")
        else:
            digits = digits
    if value < 0:
        return "-" + digits
    return digits


def show_number(value: int, decimals: int = 0) -> str:
    """For a message: with commas, and short."""
    text = write_number(value, decimals, trimmed=True)
    if len(text) > 40:
        return f"{text[:8]}… ({len(text.lstrip('-')):,} digits)"
    return f"{Decimal(text):,f}"
