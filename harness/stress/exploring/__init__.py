"""Feedback-guided mutation, as in a fuzzer: mutate what scored well, and keep what scores better.

An `Exploration` (`loop.py`, the place to start) combines three parts:

- an `Archive` (`archive.py`), which keeps the best inputs and picks parents among them;
- a `Mutation` (`specimens.py`, `planting.py`), which makes a mutant from a parent;
- a `Feedback` (`feedback.py`), which runs each valid mutant and scores it.

To add a feedback:

1. Write a class in `feedback.py` with the members of the `Feedback` protocol. `AnswerSize` is a
   short one that also checks the submission's output, and `Length` is one that runs nothing.
2. Write a module in `stress/stages/` with `applies(search)` and a `run` like the one below.
   `stages/extremes.py` is a complete example.
3. Add a `Stage` for it to `STRESS_STAGES` in `stress/schedule.py`. Set its `cases`: the default is
   0, which allows no mutants. `_patience` suits runs that are not counted as cases. Counted ones
   need a field in `Counts`, which `_generated` keeps back from the stream, as `extremes` has.

For example:

    def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
        given, generated = search.starts(longest_bytes=400)
        starts = [Specimen(Case(input, None)) for input in given + generated]
        mutation = Edit(origin="found by my search", longest_bytes=400)
        exploration = Exploration(search, mutation, MyFeedback(), family="mine")
        yield from exploration.start_from(starts, allowance)
        yield from exploration.explore(allowance, Patience())
"""
