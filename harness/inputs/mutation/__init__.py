"""Changing and resizing inputs that have no spec, for the search by cost."""
