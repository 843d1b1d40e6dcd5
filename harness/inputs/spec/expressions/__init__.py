"""The operators of the spec language, and evaluation and algebra on its expressions."""
