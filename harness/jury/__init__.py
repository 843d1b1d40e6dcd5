"""A problem's own parts at work, and the stream of cases that they make."""
