"""Stock phrases: a table for each language, and the scanner that finds them in a sentence."""
