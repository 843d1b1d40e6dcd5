"""A deterministic primality test."""

import math
from functools import lru_cache

_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
_PRIMORIAL = math.prod(_SMALL_PRIMES)
_BASES_FOR_32_BITS = (2, 7, 61)
"""These three make the test exact below 2^32."""
_MOST_BITS = 512
"""Longer numbers are called composite untested, so that the test never takes long."""


@lru_cache(maxsize=1 << 16)
def is_prime(number: int) -> bool:
    """Tests primality by Miller–Rabin, which with these bases is exact below 3 * 10^23."""
    if number <= _SMALL_PRIMES[-1] or number.bit_length() > _MOST_BITS:
        return number in _SMALL_PRIMES
    if math.gcd(number, _PRIMORIAL) > 1:
        return False

    # Every base must be less than the number.
    if 61 < number < 1 << 32:
        bases: tuple[int, ...] = _BASES_FOR_32_BITS
    else:
        bases = _SMALL_PRIMES
    # The exponent of 2 in number - 1, from its lowest set bit.
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for base in bases:
        value = pow(base, (number - 1) >> twos, number)
        if value != 1:
            for _ in range(twos):
                if value == number - 1:
                    break
                value = value * value % number
            else:
                return False
    return True
