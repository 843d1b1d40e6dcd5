"""Mutating and resizing an input, written once for any `Structure`."""
