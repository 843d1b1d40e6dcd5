"""Works out what a spec allows: the order of its fields, their bounds, and repairs for rules.

Start at `plan.py`, which turns a `Model` into a list of `Step`s (`steps.py`), one for each field:

1. `inequalities.py` rewrites comparisons as `polynomial >= 0`, and `pairs.py` finds edges and
   ranges.
2. `ranges.py` finds each field's overall range, by interval propagation (`intervals.py`).
3. `ordering.py` chooses the order in which fields are generated.
4. `solver.py` gives each step its bounds in terms of earlier fields (`bounds.py`), its repairs
   (`constraints/`), and checks for the remaining rules.
"""
