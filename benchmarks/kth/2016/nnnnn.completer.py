"""Takes the spec's number for n, and prints n times the number of its digits."""

import decimal

MOST_DIGITS = 10**6 - 6

decimal.setcontext(decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX))
n = input()[:MOST_DIGITS]
print(decimal.Decimal(n) * len(n))
