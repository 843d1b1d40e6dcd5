"""Converts numbers to and from text exactly, even past the 4,300-digit limit of `int` and `str`.

Their conversions take quadratic time, which is 20 s for a million digits. Here a long number is
split in halves, so the work is in a few large multiplications, which are quicker.
"""

import re
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from functools import cache, lru_cache

from harness.inputs.spec.errors import MOST_DIGITS

_SHORT_DIGITS = 4000
"""Up to this length, which is safely below Python's limit, the built-in conversions are used."""
_SHORT_BITS = 3 * _SHORT_DIGITS
"""The same limit in bits. A digit is over 3 bits, so this errs on the short side."""
_LONG_NUMBERS_KEPT = 8
"""The cache size. A number is converted again and again while its input is checked and shrunk."""
_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)


def to_integer(digits: str) -> int:
    if len(digits) <= _SHORT_DIGITS:
        return int(digits)
    if digits[0] == "-":
        return -_long_integer(digits[1:])
    return _long_integer(digits)


@lru_cache(maxsize=_LONG_NUMBERS_KEPT)
def _long_integer(digits: str) -> int:
    return _parse_by_halves(digits)


def _parse_by_halves(digits: str) -> int:
    """Parses digits by divide and conquer: high half * 10^k + low half."""
    if len(digits) <= _SHORT_DIGITS:
        return int(digits)
    low = _split_point(len(digits))
    # 10^k is 5^k shifted, and the shorter factor is a third quicker.
    high = (_parse_by_halves(digits[:-low]) * _power_of_five(low)) << low
    return high + _parse_by_halves(digits[-low:])


@lru_cache(maxsize=_LONG_NUMBERS_KEPT)
def _long_digits(value: int) -> str:
    return str(_as_decimal(value))


def _as_decimal(value: int) -> Decimal:
    """Converts by divide and conquer: high bits * 2^k + low bits, in decimal arithmetic."""
    if value.bit_length() < _SHORT_BITS:
        return Decimal(value)
    low = _split_point(value.bit_length())
    high = _EXACT.multiply(_as_decimal(value >> low), _power_of_two(low))
    return _EXACT.add(high, _as_decimal(value & ((1 << low) - 1)))


def _split_point(length: int) -> int:
    """Returns the greatest power of two below `length`, so that few powers need to be cached."""
    return 1 << ((length - 1).bit_length() - 1)


@cache
def _power_of_five(exponent: int) -> int:
    return int(5**exponent)


@cache
def _power_of_two(exponent: int) -> Decimal:
    return _EXACT.power(2, exponent)


def read_number(token: str, decimals: int) -> int | None:
    """Parses a plain numeral and scales it by 10^decimals.

    Returns None if the token is no numeral, has more decimals than that, or is too long.
    """
    found = re.fullmatch(r"(-?[0-9]+)(?:\.([0-9]+))?", token)
    if not found:
        return None
    whole, fraction = found[1], found[2] or ""
    if len(fraction) > decimals or len(token) > MOST_DIGITS + 1:
        return None
    return to_integer(whole + fraction.ljust(decimals, "0"))


def write_number(value: int, decimals: int = 0, trimmed: bool = False) -> str:
    """Formats `value / 10^decimals`. If `trimmed`, trailing zeros of the decimals are dropped."""
    if value.bit_length() < _SHORT_BITS:
        digits = str(abs(value))
    else:
        digits = _long_digits(abs(value))
    if decimals:
        digits = digits.rjust(decimals + 1, "0")
        digits = f"{digits[:-decimals]}.{digits[-decimals:]}"
        if trimmed:
            digits = digits.rstrip("0").rstrip(".")
    if value < 0:
        return "-" + digits
    return digits


def show_number(value: int, decimals: int = 0) -> str:
    """Formats a number for a message: with commas, and abbreviated if it is very long."""
    text = write_number(value, decimals, trimmed=True)
    if len(text) > 40:
        return f"{text[:8]}… ({len(text.lstrip('-')):,} digits)"
    return f"{Decimal(text):,f}"
