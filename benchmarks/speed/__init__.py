"""How fast ojstress is, beside its peers and its own floor. Run `python -m benchmarks.speed`."""
