"""Building and running programs. This package reports facts and judges nothing."""
