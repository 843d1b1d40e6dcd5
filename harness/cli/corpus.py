"""`ojstress corpus`: regenerates, checks or extends a problem's stored cases."""

from argparse import Namespace
from pathlib import Path

from harness.cli.console import Exit, complain, progress_bar, show, style, warn
from harness.cli.options import SEED, add_machine, add_problem, problem_options
from harness.cli.parsing import Parser, amount, whole
from harness.errors import IllegalInput, UsageError

EXAMPLES = """\
  ojstress corpus fill                 add a small, strong set from the spec and the generators
  ojstress corpus regen                make cases/ anew from cases/recipe.yaml
  ojstress corpus regen --out test/    the same cases, somewhere else
  ojstress corpus check                fail on drift, an invalid case or a wrong answer
  ojstress corpus add board.txt --why "a snake right after a ladder"
  ojstress corpus harden               add cases against the wrong programs that it misses
  ojstress corpus harden class/ --problem package/ --spec input.spec
"""

_ACTIONS = ("regen", "check", "add", "harden", "fill")
_ACTIONS_BY_OPTION = {
    "files": ("add", "harden"),
    "out": ("regen", "harden", "fill"),
    **dict.fromkeys(("name", "why"), ("add",)),
    "time": ("harden",),
    **dict.fromkeys(("cases", "seed", "gen", "ref", "validator", "completer"), ("harden", "fill")),
}
"""For each option that only some actions accept, those actions."""


def configure(parser: Parser) -> None:
    parser.usage = "ojstress corpus fill | regen | check | add FILE | harden [PATH ...] [options]"
    parser.add_argument("action", choices=_ACTIONS, help="what to do")
    parser.add_argument(
        "files", metavar="PATH", nargs="*", help="add: the input to keep; harden: submissions"
    )
    parser.add_argument("--out", metavar="DIR", help="fill, regen, harden: write there instead")
    parser.add_argument("--name", help="add: the case's name (default: found-N)")
    parser.add_argument("--why", metavar="TEXT", help="add: the reason for keeping it")
    parser.add_argument(
        "--cases",
        metavar="N",
        type=whole(1, 10**9),
        help="fill: the most that the corpus will have (40); harden: try N on each program",
    )
    parser.add_argument(
        "--time", metavar="S", type=amount("seconds", 10**6), help="harden: or search for S seconds"
    )
    parser.add_argument(
        "--seed", type=SEED, help="fill: choose other cases (0); harden: repeat an earlier run"
    )
    add_problem(parser, "--spec", "--gen", "--ref", "--validator", "--completer")
    add_machine(parser)


def run(options: Namespace) -> int:
    from harness.commands.corpora import corpus
    from harness.text import counted, visible

    _check_arguments(options)
    if options.action == "harden":
        return _harden(options)
    if options.action == "fill":
        return _fill(options)
    look = style()

    def show_written(folder: Path, count: int) -> None:
        show(f"wrote {counted(count, 'case')} to {visible(str(folder))}\n")

    def show_added(name: str, is_new: bool) -> None:
        if is_new:
            show(f"added {name}\n")
        else:
            show(f"the corpus has it already, as {name}\n")

    with corpus.jury_for(problem_options(options), warn) as jury:
        if options.action == "regen":
            corpus.regenerate(jury, _out_folder(options), show_written)
            return Exit.OK
        if options.action == "add":
            why = options.why or f"added from {visible(Path(options.files[0]).name)}"
            try:
                corpus.add(jury, options.files[0], options.name, why, show_added, warn)
            except IllegalInput as error:
                complain(error)
                return Exit.FAILED
            return Exit.OK
        count, findings = corpus.findings(jury)

    lines = findings or [f"{counted(count, 'case')}: valid, rightly answered, and as in the recipe"]
    show("".join(f"{look.mark(not findings)} {visible(line)}\n" for line in lines))
    return Exit.FAILED if findings else Exit.OK


def _fill(options: Namespace) -> int:
    from harness.commands.corpora.fill import Request, fill
    from harness.reports.filling import render

    request = Request(
        problem_options(options),
        options.cases,
        options.seed or 0,
        options.jobs,
        options.sandbox,
        _out_folder(options),
    )
    with progress_bar() as progress:
        filling = fill(request, progress, warn)
    show(render(filling, style()))
    if filling.interrupted:
        raise KeyboardInterrupt
    if any(survivor.is_wrong for survivor in filling.uncaught):
        return Exit.FAILED
    return Exit.OK


def _harden(options: Namespace) -> int:
    from harness.commands.corpora.harden import Request, harden
    from harness.reports.hardening import render
    from harness.settings.budget import SearchBudget

    request = Request(
        tuple(options.files),
        problem_options(options),
        SearchBudget(options.cases, options.time),
        options.seed,
        options.jobs,
        options.sandbox,
        _out_folder(options),
    )
    with progress_bar() as progress:
        hardening = harden(request, progress, warn)
    show(render(hardening, style()))
    if hardening.interrupted:
        raise KeyboardInterrupt
    if any(survivor.is_wrong for survivor in hardening.survivors):
        return Exit.FAILED
    return Exit.OK


def _out_folder(options: Namespace) -> Path | None:
    if not options.out:
        return None
    return Path(options.out)


def _check_arguments(options: Namespace) -> None:
    """Raises UsageError if the arguments do not fit the chosen action."""
    for key, actions in _ACTIONS_BY_OPTION.items():
        if options.action not in actions and getattr(options, key) not in (None, []):
            if key == "files":
                word = "FILE"
            else:
                word = f"--{key}"
            places = " or ".join(f"`corpus {action}`" for action in actions)
            raise UsageError(f"{word} goes with {places}, not `corpus {options.action}`")
    if options.action == "add" and len(options.files) != 1:
        raise UsageError("`corpus add` needs the FILE to keep, and just one")
