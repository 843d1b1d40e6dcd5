"""From a source to a program that is ready to run."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import MissingToolchain
from harness.execution.cold import ColdRunner
from harness.execution.languages import EXECUTABLE, Language, fill
from harness.execution.server import Job, Refused, Setting
from harness.execution.source import Source
from harness.execution.toolchains import Toolchain, toolchain_for
from harness.execution.workshop import BUILD_LIMITS, BuildFailed, Workshop
from harness.files import STDIN
from harness.limits import MB, Allowance, Limits

# A cached build's debugging information names the folder that it was first made in.
_BUILD_FOLDER = re.compile(r"/[^\s\"]*/ojstress-\w+/build-\w+/")
_GRAVE_WARNING = re.compile(
    r"^Main\..*(?= \[-W(array-bounds|uninitialized|aggressive-loop))", re.MULTILINE
)
_NO_ROOM = re.compile("No space left|quota exceeded")
_sound_setups: set[object] = set()
"""Those in which an empty program has been built, so that a class's typos need not repeat that."""
_SANITIZER_FLAGS = ("-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_SANITIZER_ENVIRONMENT = {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": "print_stacktrace=1"}
_SANITIZER_ALLOWANCE = Allowance(time_factor=3, memory_factor=2, extra_mb=320)


@dataclass(frozen=True)
class BuildOptions:
    flags: tuple[str, ...] = ()
    sanitize: bool = False
    environment: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Program:
    source: Source
    options: BuildOptions
    workshop: Workshop
    toolchain: Toolchain
    folder: Path
    values: Mapping[str, str | Sequence[str]]
    """What fills the language's command templates."""
    build_seconds: float
    notes: tuple[str, ...]

    @property
    def language(self) -> Language:
        return self.source.language

    @property
    def sanitized(self) -> bool:
        return self.options.sanitize and self.language.sanitizable

    @property
    def setting(self) -> Setting:
        sanitizer = _SANITIZER_ENVIRONMENT if self.sanitized else {}
        return Setting(
            self.workshop.scratch,
            self.workshop.sandbox,
            self.toolchain.roots,
            readable=(self.folder,),
            environment={**dict(self.options.environment), **sanitizer},
            # Older sanitizers crash at random on the wide address spaces of newer kernels.
            fixed_addresses=self.sanitized,
        )

    def allowed(self, limits: Limits) -> Limits:
        """The problem's limits, with the allowance for this program's language."""
        limits = self.language.allowance.apply(limits)
        return _SANITIZER_ALLOWANCE.apply(limits) if self.sanitized else limits

    def command(self, limits: Limits) -> tuple[str, ...]:
        path = self.source.path
        unconfined = self.workshop.sandbox is None and path != STDIN
        if self.language.name == EXECUTABLE and unconfined and os.access(path, os.X_OK):
            return (str(path.absolute()),)  # It may use the files beside it.
        place = {"dir": str(self.folder), "memory_mb": str(limits.memory_bytes // MB)}
        return fill(self.language.run, {**self.values, **place})

    def in_users_words(self, message: str) -> str:
        relative = _BUILD_FOLDER.sub("", message.replace(f"{self.folder}/", ""))
        return _in_users_words(relative, self.source)


def build(source: Source, options: BuildOptions, workshop: Workshop) -> Program:
    """Raises BuildFailed only if the source is to blame, and MissingToolchain if the tools are."""
    toolchain = toolchain_for(source.language)
    newest, *older = toolchain.standards or ("",)
    try:
        return _build(source, options, workshop, newest)
    except BuildFailed as failure:
        seconds, message = failure.seconds, _in_users_words(str(failure), source)
    if older and not any(flag.startswith("-std=") for flag in options.flags):
        # Each standard takes names that older programs use, and the judge offers them all.
        try:
            program = _build(source, options, workshop, older[-1])
        except BuildFailed as failure:
            seconds += failure.seconds
        else:
            note = f"it compiles as {older[-1]} but not as {newest}: submit it as the former"
            return replace(program, notes=(*program.notes, note))
    setup = (source.language, options, workshop.sandbox)
    if setup not in _sound_setups or _NO_ROOM.search(message):
        _check_toolchain(source.language, options, workshop, newest)
        _sound_setups.add(setup)
    raise BuildFailed(message, seconds)


def _build(
    source: Source, options: BuildOptions, workshop: Workshop, standard: str, cached: bool = True
) -> Program:
    language, toolchain = source.language, toolchain_for(source.language)
    sanitized = options.sanitize and language.sanitizable
    headers = ("-I.",) if source.companions and language.standards else ()
    values: dict[str, str | Sequence[str]] = {
        **toolchain.tools,
        "source": source.file,
        "entry": source.entry,
        "standard": [f"-std={standard}"] if standard else [],
        "static": ["-static"] if toolchain.links_statically and not _sanitizes(options) else [],
        "flags": (*headers, *(_SANITIZER_FLAGS if sanitized else ()), *options.flags),
    }
    files = {**source.companions, source.file: source.content}
    steps = [fill(step, values) for step in language.build]
    built = workshop.make(files, steps, toolchain, cached)
    notes = source.notes
    if (warning := _GRAVE_WARNING.search(built.warnings)) and not sanitized:
        said = _in_users_words(warning[0], source)
        notes += (f"the compiler sees undefined behaviour, so try --sanitize: {said}",)
    return Program(source, options, workshop, toolchain, built.folder, values, built.seconds, notes)


def _sanitizes(options: BuildOptions) -> bool:
    return options.sanitize or any(flag.startswith("-fsanitize=") for flag in options.flags)


def _check_toolchain(
    language: Language, options: BuildOptions, workshop: Workshop, standard: str
) -> None:
    """Before a source is blamed, an empty program must build and run in the same way."""
    sample = Source(Path(language.file), language, language.file, language.sample.encode())
    try:
        program = _build(replace(sample, entry="Main"), options, workshop, standard, cached=False)
        command = program.command(BUILD_LIMITS)
        with closing(ColdRunner(command, program.setting, BUILD_LIMITS)) as runner:
            run = runner.run(Job(b""))
        if run.status == 0:
            return
        said = run.stderr.decode(errors="replace") or run.ending
    except (BuildFailed, Refused) as error:
        said = str(error)
    remedies = [
        *(["check --cflags"] if options.flags else []),
        *(["install the sanitizer's libraries"] if options.sanitize else []),
        "free some disk space",
        *(["try --sandbox off"] if workshop.sandbox else []),
        language.install,
    ]
    raise MissingToolchain(
        f"even an empty {language.title} program does not build and run here "
        f"({' '.join(said.split())[:300]}); {', or '.join(remedies)}"
    )


def _in_users_words(message: str, source: Source) -> str:
    return re.sub(rf"(?<![\w/]){re.escape(source.file)}\b", lambda _: source.path.name, message)
