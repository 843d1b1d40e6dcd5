"""The model of a statement: sections of paragraphs, and sample inputs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Paragraph:
    """A paragraph, an item of a list, or a block that shows the input's format.

    Each formula is TeX between two `$`, and typewriter text is between two backticks. There is no
    other markup.
    """

    text: str
    is_format: bool = False
    """Whether it is a format block, which keeps its line breaks. Any other text is one line."""


@dataclass(frozen=True)
class Page:
    """A statement, split into its sections. The legend is the story that sets the task."""

    head: tuple[Paragraph, ...] = ()
    """The title, the limits of time and memory, and whatever else comes before the legend."""
    legend: tuple[Paragraph, ...] = ()
    constraints: tuple[Paragraph, ...] = ()
    input: tuple[Paragraph, ...] = ()
    output: tuple[Paragraph, ...] = ()
    notes: tuple[Paragraph, ...] = ()
    """The notes that follow the samples."""
    samples: tuple[str, ...] = ()
    """The sample inputs."""
    doubts: tuple[str, ...] = ()
    """Messages about guesses made in reading the text, such as "109 was read as 10^9"."""
