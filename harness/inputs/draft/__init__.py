"""Drafts a spec from sample inputs alone. Start reading at drafting.py.

First a search finds the layout: the lines, arrays and repeats of the input.

    layout.py       the model of a layout
    reading.py      reads a sample by a layout
    search.py       finds the cheapest layout that reads every sample
    place.py        the search's position in the samples
    candidates.py   the items that may come next, and their costs

Then the values are examined, and the spec is written.

    columns.py      collects each field's values
    rules.py        finds properties such as "sorted" or "a tree"
    bounds.py       guesses ranges and patterns
    names.py        names the fields
    writing.py      writes the text
"""
