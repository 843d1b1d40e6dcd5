"""Shrinks and mutates an input as bare text, when its format is not known.

The format is only guessed, and the validator refutes wrong guesses. Start at `view.py` (the
shrinker's `View`) or `structure.py` (the mutators' `Structure`). They build on these:

- `document.py` holds the text as lines of tokens.
- `outline.py` guesses where the tests begin, and which numbers may be counts.
- `layouts.py` lists the guesses at what a number counts, and `counts.py` picks the likeliest.
- `cuts.py` deletes counted elements, and `labels.py` renumbers the references to them.
"""
