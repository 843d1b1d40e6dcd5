"""A corpus folder on disk. Its index, corpus.json, lists the files that ojstress made there."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from harness.errors import UsageError
from harness.problem.recipe import NAME, RECIPE
from harness.settings.limits import MB
from harness.system.files import decode, read_limited
from harness.system.folder_writes import content, digest, write_all

INDEX = "corpus.json"
FORMAT = 1

_CASE_FILE = re.compile(rf"{NAME.pattern}\.(in|out)")


def replace(
    folder: Path, files: Mapping[str, bytes], recipe: bytes | None = None, adding: bool = False
) -> None:
    """Make `files` the corpus, or add them to it. Nothing is touched until all is written."""
    made = _read_index(folder)
    changed = {name: data for name, data in files.items() if content(folder / name) != data}
    for name in changed:
        if (folder / name).is_dir() or (name not in made and os.path.lexists(folder / name)):
            raise UsageError(
                f"{folder / name} is in the way, and ojstress did not make it; "
                "move it, or rename the case"
            )
    # A file that has been edited since we made it is no longer ours to delete.
    gone = () if adding else made.keys() - files.keys()
    stale = [n for n in gone if digest(content(folder / n)) == made[n]]
    index = {**(made if adding else {}), **{name: digest(data) for name, data in files.items()}}
    steps: dict[str, bytes | None] = dict.fromkeys(stale)
    steps[INDEX] = _index_bytes(index)
    steps |= changed
    if recipe is not None:
        steps[RECIPE] = recipe
    write_all(folder, steps)


def drift(folder: Path, files: Mapping[str, bytes]) -> Iterator[str]:
    """A line for each way in which the folder is not what `replace` would leave."""
    made = _read_index(folder)
    fix = "run `ojstress corpus regen`"
    drifted = False
    for name in sorted({*files, *made}):
        stored = content(folder / name)
        if stored != files.get(name):
            if stored is None:
                state = "is missing"
            else:
                state = "is not what the recipe makes"
            drifted = True
            yield f"{folder / name} {state}; {fix}"
    if not drifted and made != {name: digest(data) for name, data in files.items()}:
        yield f"{folder / INDEX} is out of date; {fix}"


def _index_bytes(digests: Mapping[str, str]) -> bytes:
    document = {"format": FORMAT, "sha256": dict(sorted(digests.items()))}
    return (json.dumps(document, indent=1) + "\n").encode()


def _read_index(folder: Path) -> dict[str, str]:
    path = folder / INDEX
    if not path.exists():
        return {}
    try:
        document = json.loads(decode(read_limited(path, 16 * MB, "an index"))[0])
        if document["format"] != FORMAT:
            raise UsageError(f"{path}: format {document['format']!r} is unknown; upgrade ojstress")
        return {
            name: str(h) for name, h in document["sha256"].items() if _CASE_FILE.fullmatch(name)
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UsageError(
            f"{path}: is damaged; delete it, and run `ojstress corpus regen`"
        ) from None
