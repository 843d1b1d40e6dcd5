"""Looking for the worst case of a submission, and saying what makes it slow."""
