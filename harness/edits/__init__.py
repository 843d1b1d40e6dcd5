"""Small edits to a program's text."""
