"""The cases of a run: reading, generating, ordering and caching them.

Start with `case.py` for the data types, and `stream.py` for the numbered sequence of cases.
"""
