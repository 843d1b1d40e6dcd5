"""Makes inputs that obey a spec: a sampler follows a recipe, and a builder repairs its values."""
