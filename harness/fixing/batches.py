"""Chooses the edits to try, and groups them into batches for the workers."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from harness.edits.dialects import PYTHON
from harness.edits.edit import Edit
from harness.edits.schema_loads import schema_loads
from harness.edits.syntax import Kind, Node
from harness.edits.table import TABLE, Row, edits_of
from harness.fixing.bench import Bench

_LEAST_RUN_SECONDS = 0.001
"""When batches are sized, no run is taken to be faster than this."""

# The size of a batch of edits that are each built alone. Python's builds are the cheaper.
_LONE_PYTHON_EDITS = 5
_LONE_COMPILED_EDITS = 2


class Batch(NamedTuple):
    """The edits that one worker's task tries."""

    edits: Sequence[Edit]
    is_shared: bool
    """Whether they go into one schema. If not, each is built alone."""


def batches(bench: Bench, is_answered: bool, batch_seconds: float) -> Iterator[Batch]:
    """Yields lone and shared batches by turns. A shared one runs for about `batch_seconds`.

    Unless the failing case `is_answered`, any edit that merely stopped the crash would pass. Only
    edits that keep a right output unchanged are tried then.
    """
    rows = [row for row in TABLE if is_answered or row.keeps_answers]
    run_seconds = max(_LEAST_RUN_SECONDS, bench.evidence.run_seconds)
    if bench.is_gate_heavy:
        run_seconds = max(run_seconds, bench.gate_seconds)
    shared = _shared_batches(bench, rows, max(1, round(batch_seconds / run_seconds)))
    if bench.sites.code.dialect is PYTHON:
        lone = _lone_batches(bench, rows, _LONE_PYTHON_EDITS)
    else:
        lone = _lone_batches(bench, rows, _LONE_COMPILED_EDITS)
    # `zip_longest` pads the shorter sequence with None, which the filter drops.
    return filter(None, chain.from_iterable(zip_longest(lone, shared)))


def _shared_batches(bench: Bench, rows: Sequence[Row], most_edits: int) -> Iterator[Batch]:
    """Yields the edits at the sites that the gate reaches, one schema's worth at a time."""
    sites = bench.sites
    nodes = [node for number in sorted(bench.reached) for node in sites.all[number].node.walk()]
    for edits in schema_loads(sites, edits_of(sites.code, rows, nodes), most_edits):
        yield Batch(edits, is_shared=True)


def _lone_batches(bench: Bench, rows: Sequence[Row], size: int) -> Iterator[Batch]:
    """Yields the edits that fit no site but are worth a build of their own, `size` at a time."""
    sites = bench.sites
    unused_functions = _unused_functions(bench)
    nodes = [
        node for node in sites.code.nodes if node.enclosing(Kind.FUNCTION) not in unused_functions
    ]
    worthy_rows = [row for row in rows if row.is_worth_a_build]
    edits = (edit for edit in edits_of(sites.code, worthy_rows, nodes) if not sites.texts_for(edit))
    while batch := list(islice(edits, size)):
        yield Batch(batch, is_shared=False)


def _unused_functions(bench: Bench) -> set[Node]:
    """Returns the functions that have sites, none of which the gate reaches."""
    functions = [site.node.enclosing(Kind.FUNCTION) for site in bench.sites.all]
    used = {functions[number] for number in bench.reached}
    return {function for function in functions if function and function not in used}
