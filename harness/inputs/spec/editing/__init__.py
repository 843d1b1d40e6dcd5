"""Changes to a valid input that leave it valid: for shrinking, and for the search by cost."""
