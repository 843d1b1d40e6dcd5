"""Builds and runs edited versions of a program, for `--fix` and for mutation testing.

`SharedBuild` compiles many edits into one program, a mutant schema, whose arguments choose the
edit. That saves a build, about a second, for each of hundreds of edits. A site is a place in the
source where a schema can switch between texts. Each visit to one burns a unit of fuel, so an edit
that loops for ever is stopped without waiting for a time limit. `LoneBuild` compiles a single edit
that fits no site.
"""

import re
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from harness.edits.dialects import JAVA, PYTHON, C
from harness.edits.edit import Edit
from harness.edits.schema import Schema
from harness.edits.sites import Form, Sites
from harness.edits.switch import ARGUMENT_COUNT, JAVA_CLASS, TRACE
from harness.execution.build import Program, build_like
from harness.execution.builder import BuildFailed
from harness.execution.runner import Runnable, Runner
from harness.execution.server import Job
from harness.results.verdict import Run
from harness.settings.limits import Limits

__all__ = [
    "ENDLESS_FUEL",
    "UNEDITED",
    "BuildFailed",
    "EditedBuild",
    "LoneBuild",
    "Order",
    "SharedBuild",
    "Trace",
]

ENDLESS_FUEL = sys.maxsize
UNEDITED = Edit("", ())
"""The empty edit. It makes a schema run the original program, with its steps counted."""

_MOST_BUILDS = 5
"""How often a schema is compiled, each time without the edits that broke the last build.

One retry is not enough, as a compiler may report some errors only once others are gone.
"""
_NO_SITES = ("1", "0")
"""A (first, last) range of sites that is empty, so that a schema switches on no edit."""
_UNDECLARED = re.compile(r"[‘'](\w+)[’'] (?:was not declared|undeclared)")
_JUMP = re.compile(r"\b(?:break|continue|return)\b")
_TRACED_SITE = re.compile(rb"(?<!@)@(\d+)$", re.MULTILINE)
_TRACED_STEPS = re.compile(rb"@@(\d+)$", re.MULTILINE)


class Order(NamedTuple):
    """A request to run one edit on one input."""

    edit: Edit
    input: bytes
    fuel: int = ENDLESS_FUEL
    """The most steps that the run may take. Only a schema counts them."""
    hash_seed: int | None = None


class Trace(NamedTuple):
    """What the unedited program did on one input."""

    run: Run
    sites: set[int]
    """The numbers of the sites that it reached."""
    steps: int
    """Its number of steps, rounded down to a power of two."""


class EditedBuild(Protocol):
    """A built program that can run any of its edits."""

    edits: Sequence[Edit]
    """The edits that it was given, less those that do not compile."""

    def runs(self, orders: Sequence[Order], limits: Limits) -> Iterator[Run]:
        """Yields a run for each order, lazily."""

    def close(self) -> None: ...


class LoneBuild:
    """A normal build of the source with one edit applied, for an edit that fits no site."""

    def __init__(self, program: Program, edit: Edit, limits: Limits) -> None:
        """Raises BuildFailed if the edited source does not compile."""
        text = edit.applied_to(program.source.text)
        edited = build_like(program, replace(program.source, content=text.encode()))
        self.edits: Sequence[Edit] = [edit]
        self._runner = Runner(Runnable.prepare(edited, limits, warm=False))
        self._is_first = True

    def runs(self, orders: Sequence[Order], limits: Limits) -> Iterator[Run]:
        # Most edits fail their first case, and a warm server would cost more than that run.
        if not self._is_first and not (self._runner.is_warm or self._runner.fallbacks):
            self._runner.close()
            program = self._runner.program
            self._runner = Runner(Runnable.prepare(program, self._runner.limits, warm=True))
        self._is_first = False
        return self._runner.quick(
            [Job(order.input, (), order.hash_seed) for order in orders], limits
        )

    def close(self) -> None:
        self._runner.close()


class SharedBuild:
    """A mutant schema: one build of many edits, less those that the compiler refuses."""

    def __init__(
        self, program: Program, sites: Sites, edits: Sequence[Edit], limits: Limits, deadline: float
    ) -> None:
        """Builds the schema, dropping the edits or sites that cause errors until it compiles.

        Raises BuildFailed if none is to blame, or if the builds or the time until the monotonic
        `deadline` run out.
        """
        self.sites = sites
        self.edits = edits
        builds_left = _MOST_BUILDS
        while True:
            texts = {edit: self.sites.texts_for(edit) for edit in self.edits}
            texts_by_edit = {edit: by_site for edit, by_site in texts.items() if by_site}
            self.edits = list(texts_by_edit)
            main_class = program.source.entry.rpartition(".")[2]
            schema = Schema(self.sites, dict(enumerate(texts_by_edit.values())), main_class)
            try:
                built = self._build(program, schema)
                break
            except BuildFailed as failure:
                builds_left -= 1
                has_dropped = self._drop_blamed(schema, str(failure), program.source.file)
                if not (has_dropped and builds_left and time.monotonic() < deadline):
                    raise

        self._switch_arguments = _switch_arguments(texts_by_edit)
        warm = bool(edits)
        self._runner = Runner(Runnable.prepare(built, limits, warm, ARGUMENT_COUNT))

    def runs(self, orders: Sequence[Order], limits: Limits) -> Iterator[Run]:
        jobs = [
            Job(input, (*self._switch_arguments[edit], str(fuel)), hash_seed)
            for edit, input, fuel, hash_seed in orders
        ]
        return self._runner.quick(jobs, limits)

    def trace(self, input: bytes, limits: Limits, hash_seed: int | None = None) -> Trace:
        """Runs the unedited program cold, and records the sites that it reaches and its steps."""
        arguments = (str(TRACE), *_NO_SITES, str(ENDLESS_FUEL))
        run = self._runner.cold(Job(input, arguments, hash_seed), limits)
        steps = max(map(int, _TRACED_STEPS.findall(run.stderr)), default=0)
        return Trace(run, set(map(int, _TRACED_SITE.findall(run.stderr))), steps)

    def close(self) -> None:
        self._runner.close()

    def _build(self, program: Program, schema: Schema) -> Program:
        """Compiles the schema with no cap on errors, so that one build shows most broken edits."""
        source = replace(program.source, content=schema.text.encode())
        dialect = self.sites.code.dialect
        if dialect is PYTHON:
            return build_like(program, source)
        if dialect is JAVA:
            package, dot, _ = source.entry.rpartition(".")
            source = replace(source, entry=package + dot + JAVA_CLASS)
            return build_like(program, source, ("-nowarn", "-Xmaxerrs", "100000"))

        every_error = program.toolchain.taken(["-ferror-limit=0"])  # For Clang.
        # In C, a plain `inline` function that is not inlined has no definition.
        inlining = ["-fgnu89-inline"] if dialect is C else []
        try:
            return build_like(program, source, ("-O0", "-w", *every_error, *inlining))
        except BuildFailed as failure:
            if "undefined reference" not in str(failure):
                raise
        # A class's `static const` may link only once the optimiser has put its value in place.
        return build_like(program, source, ("-w",))

    def _drop_blamed(self, schema: Schema, errors: str, file: str) -> bool:
        """Drops the edits that the compiler's errors point to, and returns whether there were any.

        Each edit has lines of its own, so an error's line identifies it. A schema without edits
        drops sites instead.
        """
        location = re.compile(rf'{re.escape(file)}(?::|", line )(\d+)(.*)')
        messages = [(int(line), text) for line, text in location.findall(errors)]
        # A note points at a declaration, unless it says where a macro is used.
        lines = {line for line, text in messages if "note:" not in text or "macro" in text}
        sites = {schema.site_at_line[line] for line in lines & schema.site_at_line.keys()}
        if not self.edits:
            self.sites = self.sites.without(sites)
            return bool(sites)

        blamed = {self.edits[schema.edit_at_line[n]] for n in lines & schema.edit_at_line.keys()}
        # GCC names an undeclared word only at its first use in each function.
        for word in set(_UNDECLARED.findall(errors)):
            blamed |= {edit for edit in self.edits if self._introduces_word(edit, word)}
        if sites or not blamed:
            # The original text compiles, so some edit has an effect beyond its own line.
            blamed = {edit for edit in self.edits if self._may_break_others(edit, sites)} or blamed
        self.edits = [edit for edit in self.edits if edit not in blamed]
        return bool(blamed)

    def _introduces_word(self, edit: Edit, word: str) -> bool:
        source = self.sites.code.text
        whole_word = re.compile(rf"\b{word}\b")
        return any(
            whole_word.search(text) and not whole_word.search(source[start:end])
            for start, end, text in edit.changes
        )

    def _may_break_others(self, edit: Edit, broken_sites: set[int]) -> bool:
        """Whether an edit may change a value's type or, in Java, which statements are reachable."""
        for number, text in (self.sites.texts_for(edit) or {}).items():
            site = self.sites.all[number]
            if site.form is Form.VALUE and (number in broken_sites or not site.type):
                return True
            if not broken_sites and _JUMP.findall(text) != _JUMP.findall(site.node.text):
                return True
        return False


def _switch_arguments(
    texts_by_edit: Mapping[Edit, Mapping[int, str]],
) -> dict[Edit, tuple[str, ...]]:
    """Returns the schema's arguments for each edit: its number, its first site and its last."""
    arguments: dict[Edit, tuple[str, ...]] = {UNEDITED: ("0", *_NO_SITES)}
    for number, (edit, texts) in enumerate(texts_by_edit.items()):
        arguments[edit] = (str(number), str(min(texts)), str(max(texts)))
    return arguments
