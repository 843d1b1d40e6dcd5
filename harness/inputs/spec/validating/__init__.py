"""Reads an input by a spec, and checks it against the rules."""
