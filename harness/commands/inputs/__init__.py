"""The commands that work on inputs and judge no submission.

`spec` is in draft.py, `spec --check` in check_spec.py, and `gen`, `validate` and `explain` in the
modules of those names.
"""
