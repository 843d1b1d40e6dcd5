"""Parses a spec's text into its model, and prints a model back as text.

Start with `parser.py`. The text goes through these steps:

1. `statements.py` splits it, and `source.py` sorts the pieces into layout, declarations and rules.
2. `rule_text.py`, `tokens.py`, `syntax.py` and `chains.py` parse each rule into `nodes.py`'s trees.
3. `layout.py` builds the scopes and the fields.
4. `names.py`, `binding.py` and `rules.py` resolve each rule's names, and add it to the model.

`plain_form.py` is the way back to text.
"""
