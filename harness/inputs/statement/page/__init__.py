"""Brings a statement into one form, however it was saved or copied."""
