"""Repairs what a browser does to formulas when a page is copied as text.

Start reading at repair.py.

    repair.py      detects the kind of damage
    katex.py       formulas that are spread over many lines, a symbol on each
    doubled.py     formulas that appear two or three times in a row
    flattened.py   lost subscripts and powers, as in `ai ≤ 109`
    traces.py      lost typewriter text and pictures
"""
