"""Parses a spec's text into its model, and prints a model back as text."""
