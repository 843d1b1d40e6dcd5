"""Building a submission, running it on cases and judging each run."""
