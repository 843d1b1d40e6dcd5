"""Hash keys for the user's cache. Saved failures are found by them, so they must never change."""

import hashlib

from harness.text import as_bytes


def key_of(*parts: str | bytes) -> str:
    """Returns 40 hex digits of SHA-256. Each part is prefixed by its length, to keep them apart."""
    digest = hashlib.sha256()
    for part in parts:
        data = as_bytes(part)
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.hexdigest()[:40]
