"""The one feedback loop: mutate what has scored well, and keep what scores better."""
