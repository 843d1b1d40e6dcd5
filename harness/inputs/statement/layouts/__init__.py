"""Finds the lines of an input, from a format block or from prose, and holds them to the samples."""
