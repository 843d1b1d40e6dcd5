"""Generates, validates, edits and shrinks inputs. It starts no process."""
