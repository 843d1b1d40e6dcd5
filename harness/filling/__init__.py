"""Chooses a small, strong set of tests from many generated cases, for `corpus fill`.

Start with `one_group.py`. It gathers candidates (`candidates.py`, `large_candidates.py`,
`explored.py`), and picks among them by set cover (`selection.py`). The aims to cover come from
`aims.py`, `wrong_programs.py` and `mutation_score.py`. `vetting.py` checks each chosen case.
"""
