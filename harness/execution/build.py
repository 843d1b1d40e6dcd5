"""Compiles a `Source` into a `Program` that is ready to run.

`build` fills in the language's command templates (languages.yaml) and has a `Builder` run them. If
the source does not compile in the usual standard, others are tried (standards.py). Before a compile
error is reported, an empty program must build and run, which rules out a broken toolchain.
"""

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
# Matches a use of threads, but not a bare `#include <thread>`.
_THREADS = re.compile(
    rb"(?<!include <)(?<!include<)\b(?:j?thread|async|call_once|pthread_create)\b"
)
_working_setups: set[object] = set()
"""The (language, options, sandbox) triples under which an empty program has built and run.

They spare that check for each further compile error, as among the submissions of a class.
"""
_SANITIZER_FLAGS = ("-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_SANITIZER_ENVIRONMENT = {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": "print_stacktrace=1"}
# The extra time and memory that a sanitized build gets for its overhead.
_SANITIZER_ALLOWANCE = Allowance(time_factor=3, memory_factor=2, extra_mb=320)
# The stack size linked into an executable on macOS, unless the judge states one.
_MACOS_STACK_MB = 512
# The file name under which a Python source is compiled, to filter its warnings by.
_SYNTAX_CHECK = "ojstress-syntax-check"
# A longer Python source is checked in another process, under the build's limits.
_MAX_IN_PROCESS_CHECK_BYTES = 64 << 10
# How much of the toolchain's error output a message quotes.
_QUOTED_CHARACTERS = 300


@dataclass(frozen=True)
class BuildOptions:
    """The user's settings for building and running a program."""

    flags: tuple[str, ...] = ()
    sanitize: bool = False
    environment: tuple[tuple[str, str], ...] = ()
    judge: str = DEFAULT_JUDGE
    """The name in judges.yaml of the judge whose flags, stack and allowances apply."""
    script_home: Path | None = None
    """The folder of a `#!` script, whose other files it may use when it runs."""
    files: NamedFiles = STANDARD_STREAMS
    standard: Standard | None = None
    """Set once a program has needed an unusual standard, so that further builds use it too."""


@dataclass(frozen=True)
class Program:
    """A source that has been built."""

    source: Source
    options: BuildOptions
    builder: Builder
    toolchain: Toolchain
    folder: Path
    values: Mapping[str, str | Sequence[str]]
    """The values of the placeholders in the language's command templates."""
    warnings: str
    """The compiler's warnings."""
    usual_standard: Standard | None = None
    """The standard that was tried first. Set only if the source needs another."""

    @property
    def standard_note(self) -> str | None:
        """A remark that the program needs an unusual standard, or None if it does not."""
        if not (self.options.standard and self.usual_standard):
            return None
        usual = self.usual_standard.name or "the compiler's default"
        return f"compiles as {self.options.standard.name} but not as {usual}"

    @property
    def notes(self) -> tuple[str, ...]:
        """Remarks on the build, for the author of a submission."""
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
        """The folders, variables and sandbox that the program runs with."""
        source = self.source
        variables = dict(self.options.environment)
        if self.sanitized:
            variables |= _SANITIZER_ENVIRONMENT
        installed: list[Path] = []
        if source.own and source.file.endswith(".py"):
            # The user's own program may use the packages of `pip install --user`.
            base = os.environ.get("PYTHONUSERBASE") or os.path.expanduser("~/.local")
            installed = sorted(Path(base).absolute().glob("lib/py*/site-packages"))
            if installed:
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
        """Returns a copy that runs with these input and output files."""
        return replace(self, options=replace(self.options, files=files))

    def allowed(self, limits: Limits) -> Limits:
        """Returns the problem's limits plus the allowances for the language and sanitizers."""
        limits = self.judge.rules_for(self.language).allowance.apply(limits)
        if self.sanitized:
            return _SANITIZER_ALLOWANCE.apply(limits)
        return limits

    def command(self, limits: Limits) -> tuple[str, ...]:
        """Returns the command line that runs the program."""
        path = self.source.path
        unconfined = self.builder.sandbox is None and path != STDIN
        if self.language.name == EXECUTABLE and unconfined and os.access(path, os.X_OK):
            return (str(path.absolute()),)  # It may use the files beside it.
        placeholders = {"dir": str(self.folder), "memory_mb": str(limits.memory_bytes // MB)}
        return fill(self.language.run, {**self.values, **placeholders})

    def run_once(self, job: Job, limits: Limits) -> Run:
        """Runs one job cold, on a launcher that is started for just this run."""
        with closing(ColdRunner(self.command(limits), self.environment, limits)) as runner:
            return runner.run(job)

    def with_user_file_names(self, message: str) -> str:
        """Replaces the build folder's paths in `message` by the user's own file names."""
        relative = _BUILD_FOLDER.sub("", message.replace(f"{self.folder}/", ""))
        return build_messages.with_user_file_names(relative, self.source)


def build(source: Source, options: BuildOptions, builder: Builder) -> Program:
    """Builds `source` in the usual standard, or else in the first other one that accepts it.

    Raises BuildFailed only if the source is to blame, and UsageError if the machine is.
    """
    toolchain = toolchain_for(source.language)
    rules = judge_named(options.judge).rules_for(source.language)
    flags = (*toolchain.flags, *options.flags)
    source, headers = _with_headers(source, flags)
    if options.standard:
        return _build(source, options, builder, headers, options.standard)

    usual, *others = standards_for(source, rules, flags)
    cached_standard = LastStandard(source, repr((options.judge, flags)))

    def build_as(other: Standard) -> Program:
        program = _build(source, replace(options, standard=other), builder, headers, other)
        cached_standard.remember(other.name)
        return replace(program, usual_standard=usual)

    # A source that needed an unusual standard last time skips the builds that failed then.
    remembered = cached_standard.recall()
    for other in others:
        if other.name == remembered:
            with suppress(BuildFailed):
                return build_as(other)

    try:
        return _build(source, options, builder, headers, usual)
    except BuildFailed as failure:
        compiler_output = str(failure)
    message = build_messages.with_hint(compiler_output, source)
    if limit := limit_behind_build(message):
        raise UsageError(f"{source.path}: cannot be built under {limit}")

    # A failure with a known cause is the same in any standard, and one at a limit takes long.
    if "\nhint: " not in message and not message.startswith(STOPPED):
        for other in worth_trying(others, compiler_output, build_as):
            with suppress(BuildFailed):
                return build_as(other)

    # A disk can fill up after a setup has been checked, so that message is checked again.
    setup = (source.language, options, builder.sandbox)
    if setup not in _working_setups or _NO_ROOM.search(message):
        _check_toolchain(source, options, builder)
        _working_setups.add(setup)
    raise BuildFailed(message)


def build_like(program: Program, source: Source, more_flags: Sequence[str] = ()) -> Program:
    """Builds another source with the settings of `program`, and does not cache the result.

    Raises BuildFailed with the compiler's unedited output.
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
    """Builds and runs a program that does nothing, in the language and setup of `like`."""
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
    """Adds the files that `flags` name. Only a language with a preprocessor has such."""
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
    """Builds `source` in one standard. Raises BuildFailed with the compiler's output."""
    language, toolchain = source.language, toolchain_for(source.language)
    judge = judge_named(options.judge)
    rules = judge.rules_for(language)
    sanitized = options.sanitize and language.sanitizable
    has_any_sanitizer = options.sanitize or any(
        flag.startswith("-fsanitize=") for flag in options.flags
    )
    names = dict.fromkeys((source.file, *source.others, *headers.sources))
    sources = [source.placed(name) for name in names]

    flags: list[str] = []
    if sanitized:
        flags += _SANITIZER_FLAGS
    if len(sources) == 1 and _is_mostly_testlib(source):
        # Half of such a build goes to functions that nothing calls, unless the compiler knows that.
        flags.append("-fwhole-program")
    flags += headers.flags

    stack_flags: list[str] = []
    if sys.platform == "darwin":
        # macOS cannot raise the stack's limit, but takes a size from the executable.
        stack_bytes = (judge.stack_mb or _MACOS_STACK_MB) * MB
        stack_flags.append(f"-Wl,-stack_size,{stack_bytes:#x}")
    # In a static link, a C++ library that was built for glibc before 2.34 finds no threads.
    has_threads = any(map(_THREADS.search, source.files.values()))
    is_static = toolchain.links_statically and not (has_any_sanitizer or has_threads)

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
        "stack": stack_flags,
        "flags": tuple(flags),
    }
    steps = [fill(step, values) for step in language.build]
    if toolchain.is_our_python and _compiles_in_process(source.content):
        steps = []

    # A build script is never cached, as there is no telling which files it reads.
    built = _make(source, steps, builder, headers, cached and language.name != SCRIPTS)
    compiler_warnings = "" if sanitized else built.warnings
    return Program(source, options, builder, toolchain, built.folder, values, compiler_warnings)


def _make(
    source: Source, steps: list[tuple[str, ...]], builder: Builder, headers: Headers, cached: bool
) -> Built:
    """Runs the build steps, with a precompiled header if a suitable one is ready."""
    toolchain = toolchain_for(source.language)
    header = precompiled.header_for(source, steps[0], toolchain) if steps else None
    header_files = header.files_read() if header else None
    if header and header_files and not precompiled.shadows(source, header_files):
        extras = Extras((*headers.folders, header.folder), header.flags, tuple(header_files))
        try:
            return builder.make(source.files, steps, toolchain, cached, extras)
        except BuildFailed as failure:
            if not precompiled.may_be_at_fault(str(failure)):
                raise
        # The precompiled header may be damaged. It is discarded if the source builds without it.
        built = builder.make(source.files, steps, toolchain, cached, Extras(headers.folders))
        header.discard()
        return built

    built = builder.make(source.files, steps, toolchain, cached, Extras(headers.folders))
    if header and not header_files:
        header.start_making()
    return built


def _is_mostly_testlib(source: Source) -> bool:
    """Whether the source uses testlib.h, and links no object file or library of the user's."""
    names = [os.path.basename(name) for name in source.companions]
    return "testlib.h" in names and not any(name.endswith((".a", ".o")) for name in names)


def _compiles_in_process(code: bytes) -> bool:
    """Whether this interpreter accepts the syntax of a Python source.

    That spares a valid program the start of another interpreter just for the check.
    """
    if len(code) > _MAX_IN_PROCESS_CHECK_BYTES:
        return False
    warnings.filterwarnings("ignore", module=_SYNTAX_CHECK)
    try:
        compile(code, _SYNTAX_CHECK, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _check_toolchain(source: Source, options: BuildOptions, builder: Builder) -> None:
    """Raises MissingToolchain unless an empty program builds and runs with these options."""
    try:
        run = run_empty_program(source, options, builder, BUILD_LIMITS, cached=False)
        if run.status == 0:
            return
        output = (run.stderr or run.stdout).decode(errors="replace") or run.ending
    except (BuildFailed, Refused) as error:
        output = str(error)

    excerpt = " ".join(output.split())[:_QUOTED_CHARACTERS]
    title = source.language.title
    problem = f"even an empty {title} program does not build and run here ({excerpt})"
    if limit := limits_in_force():
        raise MissingToolchain(f"{problem} under {limit}")

    remedies = []
    if options.flags:
        remedies.append("check --cflags")
    if options.sanitize:
        remedies.append("install the sanitizer's libraries")
    remedies.append("free some disk space")
    if builder.sandbox:
        remedies.append("try --sandbox off")
    remedies.append(source.language.install)
    raise MissingToolchain(f"{problem}; {', or '.join(remedies)}")
