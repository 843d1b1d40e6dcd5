"""Chooses a small, strong set of tests from many generated cases, for `corpus fill`.

Start with `one_group.py`. It gathers candidates (`candidates.py`, `large_candidates.py`,
`explored.py`), and picks among them by set cover (`selection.py`). The aims to cover come from
`aims.py`, `wrong_programs.py` and `mutation_score.py`. `vetting.py` checks each chosen case.

An *aim* is a goal for the set, with the candidates that meet it. A group's *room* is the number of
tests that may still be added to it.
"""
