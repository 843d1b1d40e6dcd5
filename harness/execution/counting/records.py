"""Parses the binary records that a counting build writes among its own output.

A record is MARK, a number of words, and those words: all of 64 bits, in the machine's byte order.
A run that counts ends with one record: its locations, and then the steps taken at each. A run that
samples writes one for each sample: the steps that it stands for, and then its stack, innermost
location first. The program's two arguments are its cap on steps, and COUNT or SAMPLE.
"""

from collections.abc import Iterator

MARK = b"\xffojswork"
COUNT, SAMPLE = "count", "sample"
_WORD_BYTES = 8


def records(output: bytes) -> Iterator[list[int]]:
    """Yields the words of each complete record in `output`."""
    end = 0
    while True:
        start = output.find(MARK, end)
        if start < 0:
            return
        first = start + len(MARK) + _WORD_BYTES
        if first > len(output):
            return
        word_count = _words(output[first - _WORD_BYTES : first])[0]
        end = first + _WORD_BYTES * word_count
        if end <= len(output):
            yield _words(output[first:end])


def counts_in(output: bytes) -> dict[int, int] | None:
    """Returns the steps at each location, or None if the program ended without a record."""
    for words in records(output):
        half = len(words) // 2
        return dict(zip(words[:half], words[half:], strict=False))
    return None


def _words(data: bytes) -> list[int]:
    return memoryview(data).cast("Q").tolist()
