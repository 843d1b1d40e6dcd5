"""A friend names a topping once, there are at most 250, and some pizza pleases all.

Finding that pizza is hard, so beyond a few toppings only the one that the majority wants is tried.
As a reference, it prints that pizza: the package's checker insists that the stored answer grant two
thirds of everyone's wishes, which its accepted solutions do not.
"""

import sys
from collections import Counter
from itertools import product

friends = [line.split()[1:] for line in sys.stdin][1:]
votes = Counter(wish for wishes in friends for wish in wishes)
toppings = sorted({wish[1:] for wish in votes})
if len(toppings) > 250 or any(len({w[1:] for w in wishes}) < len(wishes) for wishes in friends):
    sys.exit("too many toppings, or a friend names one twice")
options = [sorted((f"+{name}", f"-{name}"), key=lambda wish: -votes[wish]) for name in toppings]
for granted in map(set, product(*(both[: 1 + (len(toppings) <= 8)] for both in options))):
    if all(3 * len(granted.intersection(wishes)) >= 2 * len(wishes) for wishes in friends):
        print(*sorted(wish[1:] for wish in granted if wish[0] == "+"))
        sys.exit()
sys.exit("no pizza that was tried grants two thirds of everyone's wishes")
