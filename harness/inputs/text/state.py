"""The state of a shrink by text: the simplest failing text so far."""

from harness.inputs.shrinking.reduction import Reduction, size_of
from harness.inputs.shrinking.searches import Attempt
from harness.inputs.text.document import Document
from harness.inputs.text.outline import Outline

SMALL_BYTES = 20_000
"""The longest text that is worth working on token by token."""

_EMPTY_CELLS_FIRST = bytes.maketrans(b".", b"\0")


def complexity(text: bytes) -> tuple[int, int, bytes]:
    """Returns a key that is lower for simpler texts. A `.`, a grid's empty cell, sorts first."""
    return *size_of(text), text.translate(_EMPTY_CELLS_FIRST)


class State:
    """The progress of a shrink that edits an input's text."""

    def __init__(self, reduction: Reduction) -> None:
        self.reduction = reduction
        self.outline = Outline(Document(reduction.best))
        self.near_misses: list[bytes] = []
        """Valid texts that are shorter than the best, on which the submission is right."""

    @property
    def document(self) -> Document:
        return self.outline.document

    def attempt(self, candidate: bytes) -> Attempt:
        """Tests a candidate if it is simpler, and makes it the best if it fails."""
        best = self.document.text
        if complexity(candidate) >= complexity(best):
            self.reduction.spend(0, len(candidate))
            return None
        is_new = not self.reduction.has_tried(candidate)
        outcome = self.reduction.attempt(candidate)
        if outcome:
            self.outline = Outline(Document(candidate))
            self.near_misses = [text for text in self.near_misses if shorter(text, candidate)]
        elif outcome is False and is_new and len(best) < SMALL_BYTES and shorter(candidate, best):
            self.near_misses.append(candidate)
        return outcome


def shorter(text: bytes, than: bytes) -> bool:
    """Whether a text is shorter by a token or by a quarter, and not merely by a digit."""
    return size_of(text)[0] < size_of(than)[0] or len(text) < 0.75 * len(than)
