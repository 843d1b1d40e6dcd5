"""Finds what a statement claims about its input, and writes that as a spec's rules."""
