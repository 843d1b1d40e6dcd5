"""Results as text. Nothing here prints, and all that came from a user stays text."""
