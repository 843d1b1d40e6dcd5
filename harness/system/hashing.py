"""Names for things in the user's cache. Saved failures are found by these, so they never change."""

import hashlib

from harness.text import as_bytes


def key_of(*parts: str | bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        data = as_bytes(part)
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.hexdigest()[:40]
