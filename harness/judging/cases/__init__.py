"""The cases of a run: reading, generating, ordering and caching them."""
