"""What each command does. These return data, and print nothing."""
