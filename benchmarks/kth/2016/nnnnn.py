"""L is n times the number of digits of n."""

import decimal
import sys

decimal.setcontext(decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX))
text = input()
for digits in range(max(len(text) - 8, 1), len(text) + 1):
    n, rest = divmod(decimal.Decimal(text), digits)
    if not rest and len(str(n)) == digits:
        sys.exit(0)
sys.exit("no n gives this length")
