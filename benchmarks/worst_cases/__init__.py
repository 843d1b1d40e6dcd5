"""Whether a default run breaks programs that are right but too slow, and passes their twins."""
