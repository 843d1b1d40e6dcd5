"""From a source to a program that is ready to run."""

import os
import re
import sys
import warnings
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import MissingToolchain, UsageError
from harness.execution import build_messages, precompiled
from harness.execution.builder import BUILD_LIMITS, STOPPED, Builder, BuildFailed, Built, Extras
from harness.execution.cold import ColdRunner
from harness.execution.companions.headers import Headers
from harness.execution.languages import (
    DEFAULT_JUDGE,
    EXECUTABLE,
    SCRIPTS,
    Judge,
    Language,
    fill,
    judge_named,
)
from harness.execution.server import Job, Refused, RunEnvironment
from harness.execution.source import Source, with_companions
from harness.execution.standards import LastStandard, Standard, standards_for, worth_trying
from harness.execution.toolchains import Toolchain, toolchain_for
from harness.results.verdict import Run
from harness.settings.limits import MB, Allowance, Limits
from harness.settings.named_files import STANDARD_STREAMS, NamedFiles
from harness.system.files import STDIN
from harness.system.inherited import limit_behind_build, limits_in_force

# A cached build's debugging information names the folder that it was first made in.
_BUILD_FOLDER = re.compile(r"/[^\s\"]*/ojstress-\w+/build-\w+/")
_NO_ROOM = re.compile("No space left|quota exceeded")
_THREADS = re.compile(
    rb"(?<!include <)(?<!include<)\b(?:j?thread|async|call_once|pthread_create)\b"
)
_sound_setups: set[object] = set()
"""Those in which an empty program has been built, so that a class's typos need not repeat that."""
_SANITIZER_FLAGS = ("-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_SANITIZER_ENVIRONMENT = {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": "print_stacktrace=1"}
_SANITIZER_ALLOWANCE = Allowance(time_factor=3, memory_factor=2, extra_mb=320)
_MOST_LINKED_STACK_MB = 512
_SYNTAX_CHECK = "ojstress-syntax-check"
_LONGEST_CHECKED_HERE_BYTES = 64 << 10


@dataclass(frozen=True)
class BuildOptions:
    """What the user adds to a language's way of building and running."""

    flags: tuple[str, ...] = ()
    sanitize: bool = False
    environment: tuple[tuple[str, str], ...] = ()
    judge: str = DEFAULT_JUDGE
    """Whose flags, stack and allowances apply: a name in judges.yaml."""
    script_home: Path | None = None
    """The folder of a `#!` script that may name the files beside it."""
    files: NamedFiles = STANDARD_STREAMS
    standard: Standard | None = None
    """Set once a program has proved to need an unusual one, so that further builds start there."""


@dataclass(frozen=True)
class Program:
    """A source that has been built."""

    source: Source
    options: BuildOptions
    builder: Builder
    toolchain: Toolchain
    folder: Path
    values: Mapping[str, str | Sequence[str]]
    """What fills the language's command templates."""
    warnings: str
    """The compiler's."""
    usual_standard: Standard | None = None
    """Set if it does not compile as that."""

    @property
    def standard_note(self) -> str | None:
        if not (self.options.standard and self.usual_standard):
            return None
        usual = self.usual_standard.name or "the compiler's default"
        return f"compiles as {self.options.standard.name} but not as {usual}"

    @property
    def notes(self) -> tuple[str, ...]:
        """For the author of a submission."""
        notes = build_messages.notes_on(self.source, self.judge, self.warnings)
        if self.standard_note:
            notes += (f"it {self.standard_note}: submit it as the former",)
        return notes

    @property
    def language(self) -> Language:
        return self.source.language

    @property
    def judge(self) -> Judge:
        return judge_named(self.options.judge)

    @property
    def files(self) -> dict[str, bytes]:
        return self.source.files

    @property
    def sanitized(self) -> bool:
        return self.options.sanitize and self.language.sanitizable

    @property
    def environment(self) -> RunEnvironment:
        source = self.source
        variables = dict(self.options.environment)
        variables |= _SANITIZER_ENVIRONMENT if self.sanitized else {}
        installed: list[Path] = []
        if source.own and source.file.endswith(".py"):
            # What `pip install --user` has put there.
            base = os.environ.get("PYTHONUSERBASE") or os.path.expanduser("~/.local")
            if installed := sorted(Path(base).absolute().glob("lib/py*/site-packages")):
                variables["PYTHONUSERBASE"] = os.path.abspath(base)
        is_script_folder = self.language.name == SCRIPTS
        start_in = self.options.script_home
        if source.data or is_script_folder:
            start_in = self.folder / source.place
        return RunEnvironment(
            self.builder.scratch,
            self.builder.sandbox,
            self.toolchain.roots,
            readable=(self.folder, *installed),
            variables=variables,
            # Older sanitizers crash at random on the wide address spaces of newer kernels.
            fixed_addresses=self.sanitized or "ASAN_OPTIONS" in variables,
            own_stack_bytes=self.judge.stack_mb and self.judge.stack_mb * MB,
            start_in=start_in,
            is_linked=is_script_folder or bool(self.options.script_home),
            files=self.options.files,
        )

    def with_files(self, files: NamedFiles) -> "Program":
        return replace(self, options=replace(self.options, files=files))

    def allowed(self, limits: Limits) -> Limits:
        """The problem's limits, with the allowance for this program's language."""
        limits = self.judge.rules_for(self.language).allowance.apply(limits)
        if self.sanitized:
            return _SANITIZER_ALLOWANCE.apply(limits)
        return limits

    def command(self, limits: Limits) -> tuple[str, ...]:
        path = self.source.path
        unconfined = self.builder.sandbox is None and path != STDIN
        if self.language.name == EXECUTABLE and unconfined and os.access(path, os.X_OK):
            return (str(path.absolute()),)  # It may use the files beside it.
        place = {"dir": str(self.folder), "memory_mb": str(limits.memory_bytes // MB)}
        return fill(self.language.run, {**self.values, **place})

    def run_once(self, job: Job, limits: Limits) -> Run:
        with closing(ColdRunner(self.command(limits), self.environment, limits)) as runner:
            return runner.run(job)

    def in_users_words(self, message: str) -> str:
        relative = _BUILD_FOLDER.sub("", message.replace(f"{self.folder}/", ""))
        return build_messages.in_users_words(relative, self.source)


def build(source: Source, options: BuildOptions, builder: Builder) -> Program:
    """Raises BuildFailed only if the source is to blame, and UsageError if the machine is."""
    toolchain = toolchain_for(source.language)
    rules = judge_named(options.judge).rules_for(source.language)
    flags = (*toolchain.flags, *options.flags)
    source, headers = _with_headers(source, flags)
    if options.standard:
        return _build(source, options, builder, headers, options.standard)
    usual, *others = standards_for(source, rules, flags)
    last = LastStandard(source, repr((options.judge, flags)))

    def build_as(other: Standard) -> Program:
        program = _build(source, replace(options, standard=other), builder, headers, other)
        last.remember(other.name)
        return replace(program, usual_standard=usual)

    remembered = last.recall()
    for other in others:
        if other.name == remembered:
            with suppress(BuildFailed):
                return build_as(other)
    try:
        return _build(source, options, builder, headers, usual)
    except BuildFailed as failure:
        said = str(failure)
    message = build_messages.explained(said, source)
    if limit := limit_behind_build(message):
        raise UsageError(f"{source.path}: cannot be built under {limit}")
    # A failure with a known cause is the same in any standard, and one at a limit takes long.
    if "\nhint: " not in message and not message.startswith(STOPPED):
        for other in worth_trying(others, said, build_as):
            with suppress(BuildFailed):
                return build_as(other)
    setup = (source.language, options, builder.sandbox)
    if setup not in _sound_setups or _NO_ROOM.search(message):
        _check_toolchain(source, options, builder)
        _sound_setups.add(setup)
    raise BuildFailed(message)


def build_like(program: Program, source: Source, more_flags: Sequence[str] = ()) -> Program:
    """Another text of a program, built in the same way, but not kept in the cache.

    BuildFailed has all that the compiler said.
    """
    options = replace(program.options, flags=(*program.options.flags, *more_flags))
    flags = (*program.toolchain.flags, *options.flags)
    source, headers = _with_headers(source, flags)
    rules = program.judge.rules_for(source.language)
    standard = options.standard or standards_for(source, rules, flags)[0]
    return _build(source, options, program.builder, headers, standard, cached=False)


def run_empty_program(
    like: Source, options: BuildOptions, builder: Builder, limits: Limits, cached: bool = True
) -> Run:
    """Build and run, in the way of `like`, a program that does nothing."""
    language, toolchain = like.language, toolchain_for(like.language)
    sample = replace(
        Source(like.path, language, language.file, language.sample.encode()),
        entry="Main" if like.entry else "",
        search=like.search,
        own=like.own,
    )
    flags = (*toolchain.flags, *options.flags)
    sample, headers = with_companions(sample, flags)
    standard = standards_for(sample, judge_named(options.judge).rules_for(language), flags)[0]
    program = _build(sample, options, builder, replace(headers, sources=()), standard, cached)
    return program.run_once(Job(b""), limits)


def _with_headers(source: Source, flags: tuple[str, ...]) -> tuple[Source, Headers]:
    """Only in a language with a preprocessor can flags bring in more files."""
    if source.language.header_variable:
        return with_companions(source, flags)
    return source, Headers(flags, (), ())


def _build(
    source: Source,
    options: BuildOptions,
    builder: Builder,
    headers: Headers,
    standard: Standard,
    cached: bool = True,
) -> Program:
    language, toolchain = source.language, toolchain_for(source.language)
    judge = judge_named(options.judge)
    rules = judge.rules_for(language)
    sanitized = options.sanitize and language.sanitizable
    sanitizes = options.sanitize or any(flag.startswith("-fsanitize=") for flag in options.flags)
    names = dict.fromkeys((source.file, *source.others, *headers.sources))
    sources = [source.placed(name) for name in names]
    pruning = ["-fwhole-program"] if len(sources) == 1 and _is_mostly_testlib(source) else []
    # macOS cannot raise the stack's limit, but takes a size from the executable.
    stack = f"-Wl,-stack_size,{(judge.stack_mb or _MOST_LINKED_STACK_MB) * MB:#x}"
    # In a static link, a C++ library that was built for glibc before 2.34 finds no threads.
    has_threads = any(map(_THREADS.search, source.files.values()))
    is_static = toolchain.links_statically and not (sanitizes or has_threads)
    values: dict[str, str | Sequence[str]] = {
        **toolchain.tools,
        "source": sources[0],
        "others": sources[1:],
        "here": source.place,
        "entry": source.entry,
        "build_flags": (*rules.build_flags, *toolchain.taken(rules.optional_flags)),
        "run_flags": rules.run_flags,
        "standard": standard.flags,
        "preview": [flag for flag in options.flags if flag == "--enable-preview"],
        "one_object": ["-r", "-nostdlib"] if sources[1:] else ["-c"],
        "static": ["-static"] if is_static else [],
        "threads": ["-pthread"] if has_threads else [],
        "stack": [stack] if sys.platform == "darwin" else [],
        "flags": (*(_SANITIZER_FLAGS if sanitized else ()), *pruning, *headers.flags),
    }
    steps = [fill(step, values) for step in language.build]
    if toolchain.is_our_python and _compiles_here(source.content):
        steps = []
    # There is no telling what a script reads.
    built = _make(source, steps, builder, headers, cached and language.name != SCRIPTS)
    said = "" if sanitized else built.warnings
    return Program(source, options, builder, toolchain, built.folder, values, said)


def _make(
    source: Source, steps: list[tuple[str, ...]], builder: Builder, headers: Headers, cached: bool
) -> Built:
    toolchain = toolchain_for(source.language)
    header = precompiled.header_for(source, steps[0], toolchain) if steps else None
    read = header.files_read() if header else None
    if header and read and not precompiled.shadows(source, read):
        extras = Extras((*headers.folders, header.folder), header.flags, tuple(read))
        try:
            return builder.make(source.files, steps, toolchain, cached, extras)
        except BuildFailed as failure:
            if not precompiled.may_be_at_fault(str(failure)):
                raise
        built = builder.make(source.files, steps, toolchain, cached, Extras(headers.folders))
        header.discard()
        return built
    built = builder.make(source.files, steps, toolchain, cached, Extras(headers.folders))
    if header and not read:
        header.start_making()
    return built


def _is_mostly_testlib(source: Source) -> bool:
    """Half of such a build goes to functions that nothing calls, unless the compiler knows that."""
    names = [os.path.basename(name) for name in source.companions]
    return "testlib.h" in names and not any(name.endswith((".a", ".o")) for name in names)


def _compiles_here(code: bytes) -> bool:
    """Spares a sound Python program the start of an interpreter just to check its syntax."""
    if len(code) > _LONGEST_CHECKED_HERE_BYTES:
        return False
    warnings.filterwarnings("ignore", module=_SYNTAX_CHECK)
    try:
        compile(code, _SYNTAX_CHECK, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _check_toolchain(source: Source, options: BuildOptions, builder: Builder) -> None:
    """Before a source is blamed, an empty program must build and run in the same way."""
    try:
        run = run_empty_program(source, options, builder, BUILD_LIMITS, cached=False)
        if run.status == 0:
            return
        said = (run.stderr or run.stdout).decode(errors="replace") or run.ending
    except (BuildFailed, Refused) as error:
        said = str(error)
    remedies = [
        *(["check --cflags"] if options.flags else []),
        *(["install the sanitizer's libraries"] if options.sanitize else []),
        "free some disk space",
        *(["try --sandbox off"] if builder.sandbox else []),
        source.language.install,
    ]
    limit = limits_in_force()
    raise MissingToolchain(
        f"even an empty {source.language.title} program does not build and run here "
        f"({' '.join(said.split())[:300]})"
        + (f" under {limit}" if limit else f"; {', or '.join(remedies)}")
    )
