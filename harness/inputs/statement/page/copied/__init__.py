"""Repairs what a browser does to formulas when their text is copied."""
