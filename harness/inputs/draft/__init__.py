"""A first draft of a spec, guessed from sample inputs."""
