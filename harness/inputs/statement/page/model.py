"""A statement, split into its sections."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Paragraph:
    """A paragraph, an item of a list, or a block that shows the input's format.

    Each formula is TeX between two `$`, and typewriter text is between two backticks. There is no
    other markup.
    """

    text: str
    is_format: bool = False
    """Its text has a line for each line of the block. Any other text is one line."""


@dataclass(frozen=True)
class Page:
    head: tuple[Paragraph, ...] = ()
    """The title, the limits of time and memory, and whatever else comes before the legend."""
    legend: tuple[Paragraph, ...] = ()
    constraints: tuple[Paragraph, ...] = ()
    input: tuple[Paragraph, ...] = ()
    output: tuple[Paragraph, ...] = ()
    notes: tuple[Paragraph, ...] = ()
    """Those after the samples."""
    samples: tuple[str, ...] = ()
    """The sample inputs."""
    doubts: tuple[str, ...] = ()
    """What a copy had lost and was put back by a guess, such as: 109 was read as 10^9."""
