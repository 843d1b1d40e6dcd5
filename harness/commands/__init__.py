"""One function for each command, from a request to a result. None of them prints."""
