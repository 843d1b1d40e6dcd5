"""A corpus folder on disk. Its index, corpus.json, lists the files that ojstress made there."""

import fcntl
import hashlib
import json
import os
import re
import signal
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.errors import UsageError
from harness.files import decode, read_limited
from harness.limits import MB
from harness.problem.recipe import NAME, RECIPE
from harness.workers import STOP_SIGNALS

INDEX = "corpus.json"
FORMAT = 1

_CASE_FILE = re.compile(rf"{NAME.pattern}\.(in|out)")


@contextmanager
def locked(folder: Path, writing: bool) -> Iterator[None]:
    """Keep other runs from changing the folder meanwhile."""
    with ExitStack() as stack:
        try:
            if writing:
                folder.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY)
        except OSError as error:
            raise UsageError(f"{folder}: cannot be used as a folder: {error.strerror}") from None
        stack.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX if writing else fcntl.LOCK_SH)
        yield


def replace(
    folder: Path, files: Mapping[str, bytes], recipe: bytes | None = None, adding: bool = False
) -> None:
    """Make `files` the corpus, or add them to it. Nothing is touched until all is written."""
    made = _read_index(folder)
    changed = {name: data for name, data in files.items() if _content(folder / name) != data}
    for name in changed:
        if (folder / name).is_dir() or (name not in made and os.path.lexists(folder / name)):
            raise UsageError(
                f"{folder / name} is in the way, and ojstress did not make it; "
                "move it, or rename the case"
            )
    # A file that has been edited since we made it is no longer ours to delete.
    gone = () if adding else made.keys() - files.keys()
    stale = [n for n in gone if _digest(_content(folder / n)) == made[n]]
    index = {**(made if adding else {}), **{name: _digest(data) for name, data in files.items()}}
    # Should the machine stop half-way, the first index lets the next run finish the job.
    steps = [
        (INDEX, _index_bytes({**made, **index})),
        *([(RECIPE, recipe)] if recipe is not None else []),
        *changed.items(),
    ]
    try:
        with TemporaryDirectory(prefix=".ojstress-", dir=folder) as hidden:
            drafts = Path(hidden)
            for number, (_, data) in enumerate([*steps, (INDEX, _index_bytes(index))]):
                (drafts / str(number)).write_bytes(data)
            with uninterrupted():
                for number, (name, _) in enumerate(steps):
                    (drafts / str(number)).replace(folder / name)
                for name in stale:
                    (folder / name).unlink()
                (drafts / str(len(steps))).replace(folder / INDEX)
    except OSError as error:
        raise UsageError(f"{folder}: cannot be written: {error.strerror}") from None


def drift(folder: Path, files: Mapping[str, bytes]) -> Iterator[str]:
    """A line for each way in which the folder is not what `replace` would leave."""
    made = _read_index(folder)
    fix = "run `ojstress corpus regen`"
    drifted = False
    for name in sorted({*files, *made}):
        content = _content(folder / name)
        if content != files.get(name):
            state = "is missing" if content is None else "is not what the recipe makes"
            drifted = True
            yield f"{folder / name} {state}; {fix}"
    if not drifted and made != {name: _digest(data) for name, data in files.items()}:
        yield f"{folder / INDEX} is out of date; {fix}"


@contextmanager
def uninterrupted() -> Iterator[None]:
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _digest(data: bytes | None) -> str:
    return "" if data is None else hashlib.sha256(data).hexdigest()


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
