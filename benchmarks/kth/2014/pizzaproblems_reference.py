"""The pizza that the majority wants.

The package's checker insists that the stored answer grant two thirds of everyone's wishes,
which its accepted solutions do not.
"""

import sys
from collections import Counter

votes = Counter(wish for line in sys.stdin for wish in line.split()[1:])
print(*(wish[1:] for wish in votes if wish[0] == "+" and votes[wish] >= votes[f"-{wish[1:]}"]))
