"""Writes a corpus folder, and compares one with what it should hold.

The folder's index, corpus.json, has the SHA-256 of each file that ojstress made there. A file that
is not in the index is never overwritten or deleted.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from harness.errors import UsageError
from harness.problem.recipe import NAME, RECIPE
from harness.settings.limits import MB
from harness.system.encoding import decode
from harness.system.files import read_limited
from harness.system.folder_writes import content, digest, write_all

INDEX = "corpus.json"
FORMAT = 1
"""The version of the index's format."""

_CASE_FILE = re.compile(rf"{NAME.pattern}\.(in|out)")


def replace(
    folder: Path, files: Mapping[str, bytes], recipe: bytes | None = None, adding: bool = False
) -> None:
    """Makes `files` the corpus or, with `adding`, adds them to it. Also writes any `recipe`.

    No existing file is touched until all the new contents have been written.
    """
    indexed = _read_index(folder)
    changed = {name: data for name, data in files.items() if content(folder / name) != data}
    for name in changed:
        if (folder / name).is_dir() or (name not in indexed and os.path.lexists(folder / name)):
            raise UsageError(
                f"{folder / name} is in the way, and ojstress did not make it; "
                "move it, or rename the case"
            )

    index = {name: digest(data) for name, data in files.items()}
    stale = []
    if adding:
        index = indexed | index
    else:
        # A file that has been edited since we made it is no longer ours to delete.
        dropped = indexed.keys() - files.keys()
        stale = [name for name in dropped if digest(content(folder / name)) == indexed[name]]

    steps: dict[str, bytes | None] = dict.fromkeys(stale)  # None deletes the file.
    steps[INDEX] = _index_bytes(index)
    steps |= changed
    if recipe is not None:
        steps[RECIPE] = recipe
    write_all(folder, steps)


def drift(folder: Path, files: Mapping[str, bytes]) -> Iterator[str]:
    """Yields a line for each difference between the folder and what `replace` would write."""
    indexed = _read_index(folder)
    fix = "run `ojstress corpus regen`"
    drifted = False
    for name in sorted({*files, *indexed}):
        stored = content(folder / name)
        if stored != files.get(name):
            if stored is None:
                state = "is missing"
            else:
                state = "is not what the recipe makes"
            drifted = True
            yield f"{folder / name} {state}; {fix}"
    if not drifted and indexed != {name: digest(data) for name, data in files.items()}:
        yield f"{folder / INDEX} is out of date; {fix}"


def _index_bytes(digests: Mapping[str, str]) -> bytes:
    document = {"format": FORMAT, "sha256": dict(sorted(digests.items()))}
    return (json.dumps(document, indent=1) + "\n").encode()


def _read_index(folder: Path) -> dict[str, str]:
    """Returns each indexed file's SHA-256 by its name. Empty if there is no index."""
    path = folder / INDEX
    if not path.exists():
        return {}
    try:
        document = json.loads(decode(read_limited(path, 16 * MB, "an index")).text)
        if document["format"] != FORMAT:
            raise UsageError(f"{path}: format {document['format']!r} is unknown; upgrade ojstress")
        return {
            name: str(sha256)
            for name, sha256 in document["sha256"].items()
            if _CASE_FILE.fullmatch(name)
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UsageError(
            f"{path}: is damaged; delete it, and run `ojstress corpus regen`"
        ) from None
