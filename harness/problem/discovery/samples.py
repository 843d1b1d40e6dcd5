"""Finds the samples that lie beside a solution, in a folder that may hold a whole contest."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import UsageError
from harness.problem.case_folder import CaseFolder, Pair, skip_warnings
from harness.problem.case_names import folder_side, parse_name
from harness.problem.cases import CaseSet, case_of
from harness.problem.discovery.folder import Folder
from harness.problem.discovery.names import Claim, Owners, is_case_word, is_label, words_of
from harness.problem.tools import tool_files

_NUMBERED = re.compile(r".+_(input)?\d+")
"""A name as editors give their samples, such as sum_1 or sum_input1."""
_SCRATCH_OUTPUT = re.compile(r"(out|output)(\.txt)?", re.IGNORECASE)


@dataclass(frozen=True)
class Samples(CaseSet):
    """A solution's samples. Some may have no answer."""

    tool_paths: tuple[Path, ...] = ()
    """The files of contestants' tools that some of the cases come from."""

    @property
    def files(self) -> tuple[Path, ...]:
        """All the files that the cases are read from."""
        sides = [side for case in self.cases for side in (case.source, case.answer)]
        return tuple(p for p in (*sides, *self.tool_paths) if isinstance(p, Path))


def samples_for(solution: Path) -> Samples:
    """Returns the solution's samples, from tools' files and from plain ones.

    Raises UsageError if the only samples could be those of another problem in the folder.
    """
    folder = solution.parent
    owners = Folder(folder).owners(solution)
    tools = tool_files(solution)
    cases = [case for tool in tools for case in tool.cases]
    taken = {side for case in cases for side in (case.source, case.answer)}
    # cargo-compete's folder holds the suites of the other problems too.
    suites = {tool.path.parent for tool in tools} - {folder}

    def enters(sub: Path) -> bool:
        return sub.parent != folder or _may_hold_cases(sub, owners)

    def deserves_warning(path: Path) -> bool:
        if path in taken or (path.parent in suites and path.suffix == ".yml"):
            return False
        return path.parent != folder or _is_half_a_case(path, owners)

    found = CaseFolder(folder, enters, unhidden=[*filter(os.path.isdir, folder.glob(".*"))])
    skipped = {path: why for path, why in found.skipped.items() if deserves_warning(path)}
    packed = solution.with_suffix(".testcases")
    if os.path.isfile(packed):
        skipped[packed] = "competitest's single file is not read; `:CompetiTest convert` splits it"

    pairs = [pair for pair in found.pairs if taken.isdisjoint(pair.inputs)]
    own, doubtful = _split_by_owner(pairs, solution, owners, has_others=bool(cases))
    why = f"not named for {solution.name}; --case takes any case"
    skipped |= {pair.inputs[0]: why for pair in doubtful}

    for pair in own:
        scratch = [p for p in pair.answers if p.parent == folder and _is_scratch(p)]
        why = "programs often write to that name; if it is the answer, call it answer.txt"
        skipped |= dict.fromkeys(scratch, why)
        # Editors save an empty file for a case whose expected output was left blank.
        blank = [p for p in pair.answers if p.parent == folder and _is_empty(p)]
        pair = replace(pair, answers=tuple(p for p in pair.answers if p not in scratch + blank))
        cases.append(replace(case_of(pair, users=True), sample=True))

    warnings = (*skip_warnings(skipped), *(each for tool in tools for each in tool.warnings))
    return Samples(tuple(cases), warnings, tuple(tool.path for tool in tools if tool.cases))


def _split_by_owner(
    pairs: Sequence[Pair], solution: Path, owners: Owners, has_others: bool
) -> tuple[list[Pair], list[Pair]]:
    """Returns (the solution's own cases, those that only might be its own)."""
    words = {pair: words_of(str(pair.name)) for pair in pairs}
    has_own = any(owners.claim(each, described=True) is Claim.OWN for each in words.values())
    claimed: dict[Claim, list[Pair]] = {claim: [] for claim in Claim}
    for pair in pairs:
        # Where an editor has written sum_1.in, tree_1.in is for a solution that has gone.
        by_editor = has_own and not pair.name.folders and _NUMBERED.fullmatch(pair.name.stem)
        claimed[owners.claim(words[pair], described=not by_editor)].append(pair)

    own, unnamed, doubtful = claimed[Claim.OWN], claimed[Claim.UNNAMED], claimed[Claim.DOUBTFUL]
    if not owners.rivals:
        _require_one_problem(unnamed, solution)
        return own + unnamed, doubtful
    if unnamed and not (own or has_others):
        raise UsageError(
            f"{unnamed[0].inputs[0]} could be for {solution.name} or for {owners.rivals[0].name}; "
            f"give --case, or start the samples' names with {solution.stem}_"
        )
    return own, unnamed


def _require_one_problem(pairs: Sequence[Pair], solution: Path) -> None:
    """Raises UsageError if the cases are labelled for several problems, as a_1.in and b_1.in."""
    labelled = {}
    for pair in pairs:
        words = [word for word in words_of(str(pair.name)) if not is_case_word(word)]
        if words[1:] and is_label(words[0]) and words[-1].isdigit():
            labelled[words[0]] = pair.inputs[0]
    if len(labelled) > 1:
        first, second, *_ = labelled.values()
        raise UsageError(
            f"{first} and {second} seem to be for different problems; "
            f"give --case, or name {solution.name} after its problem"
        )


def _may_hold_cases(folder: Path, owners: Owners) -> bool:
    """Whether a subfolder is named for the solution, or like a folder of cases such as `tests`."""
    words = words_of(folder.name)
    claim = owners.claim(words, described=True)
    named_so = folder_side(folder.name) or any(map(is_case_word, words))
    if folder.name.startswith(".") and not named_so:
        return False
    return claim is Claim.OWN or bool(named_so and claim is Claim.UNNAMED)


def _is_half_a_case(path: Path, owners: Owners) -> bool:
    """Whether a stray file beside the solution looks like part of one of its cases."""
    name = parse_name(Path(path.name))
    if not (name and name.side) or path.name == "a.out":  # That is the compiler's.
        return False
    return owners.claim(words_of(str(name)), described=True) in (Claim.OWN, Claim.UNNAMED)


def _is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size


def _is_scratch(path: Path) -> bool:
    return bool(_SCRATCH_OUTPUT.fullmatch(path.name))
