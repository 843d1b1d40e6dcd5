"""The `Problem` model, and readers for each way in which users describe a problem.

Start with `model.py`, and then `loading.py`, which picks a reader and applies the flags:

- `manifest.py` reads our own problem.yaml, with `groups.py`, `solutions.py`, `with_spec.py` and
  `hook_import.py`. `yaml_file.py` is under all the YAML readers.
- `packages/` reads and writes ICPC packages, and reads Polygon's. `testcase_ac.py` reads a folder
  of testcase.ac.
- `discovery/` finds a problem in the files beside a solution, and `tools/` reads those that
  contestants' tools leave there.

`cases.py` collects fixed cases from files, and `comparison.py` compares outputs with answers.
"""
