"""Looking for a case on which a submission may fail."""
