"""The `corpus` commands, which maintain a problem's stored test cases.

Start with corpus.py (`regen`, `check` and `add`), which writes through corpus_store.py. fill.py and
harden.py add generated cases through case_stores.py, which knows each problem format.
"""
