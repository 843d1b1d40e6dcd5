"""A friend names a topping once, there are at most 250, and some pizza pleases all.

Finding that pizza is hard, so only the one that the majority wants is tried.
"""

import sys
from collections import Counter

friends = [line.split()[1:] for line in sys.stdin][1:]
votes = Counter(wish for wishes in friends for wish in wishes)
toppings = {wish[1:] for wish in votes}
if len(toppings) > 250 or any(len({w[1:] for w in wishes}) < len(wishes) for wishes in friends):
    sys.exit("too many toppings, or a friend names one twice")
granted = {max(f"+{name}", f"-{name}", key=votes.__getitem__) for name in toppings}
pleased = all(3 * len(granted.intersection(wishes)) >= 2 * len(wishes) for wishes in friends)
sys.exit(0 if pleased else "the majority's pizza does not grant two thirds of everyone's wishes")
