"""How well the generated boards catch wrong programs: `python -m benchmarks.mutation`."""
