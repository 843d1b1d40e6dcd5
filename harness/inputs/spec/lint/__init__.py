"""Finds forms that have a meaning, though their writer may well have had another in mind.

Each is read as it stands, with a warning that says so and gives the other spelling. Some show in
the text (`spelling`), some once the names are known (`meaning`), and some only once their ranges
are (`values`).
"""
