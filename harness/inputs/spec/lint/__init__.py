"""Warns of forms that are legal, but that their writer may well have meant otherwise.

Each is read as it stands, with a warning that says so and gives the other spelling. `spelling.py`
finds those that show in the text, and is the place to start. `meaning.py` finds those that show
once the names are known, and `values.py` those that need each name's range.
"""
