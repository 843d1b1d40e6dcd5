"""Telling primes from other numbers."""

import math
from functools import lru_cache

_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
_PRIMORIAL = math.prod(_SMALL_PRIMES)


@lru_cache(maxsize=1 << 16)
def is_prime(number: int) -> bool:
    """Miller-Rabin, which with these bases is exact below 3 * 10^23."""
    if number <= _SMALL_PRIMES[-1] or number.bit_length() > 512:
        return number in _SMALL_PRIMES
    if math.gcd(number, _PRIMORIAL) > 1:
        return False
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for base in (2, 7, 61) if 61 < number < 1 << 32 else _SMALL_PRIMES:
        value = pow(base, (number - 1) >> twos, number)
        if value != 1:
            for _ in range(twos):
                if value == number - 1:
                    break
                value = value * value % number
            else:
                return False
    return True
