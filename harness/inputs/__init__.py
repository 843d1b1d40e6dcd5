"""Generates, validates, edits and shrinks inputs. It starts no process.

Start with `view.py`, which defines the two interfaces that the rest is written against.

- `spec/`, `choices/` and `text/` implement them: for an input spec, for a generator's recorded
  random choices, and for bare text whose structure is guessed.
- `shrinking/` and `mutation/` are the algorithms that use them.
- `shapes/` holds the patterns of generated values, such as sorted lists and star graphs.
- `statement/` drafts a spec from a problem statement.
"""
