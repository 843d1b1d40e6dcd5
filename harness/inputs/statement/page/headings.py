"""The names that judges give to the sections of a statement."""

import re
from enum import Enum, auto


class Section(Enum):
    HEAD = auto()
    LEGEND = auto()
    CONSTRAINTS = auto()
    INPUT = auto()
    OUTPUT = auto()
    EXAMPLES = auto()
    """Under this heading, "Input" and "Output" head the two halves of a sample."""
    SAMPLE_INPUT = auto()
    SAMPLE_OUTPUT = auto()
    NOTES = auto()
    """Part of the legend before the input is described, and about the samples after it."""
    OTHER = auto()


# In lower case, without numbers and punctuation.
_NAMES = {
    Section.LEGEND: "problem statement, statement, description, problem, 문제, 문제 설명",
    Section.CONSTRAINTS: "constraints, limits, 제한",
    Section.INPUT: "input, input format, 입력",
    Section.OUTPUT: "output, output format, print, interaction, input and output, scoring, "
    "partial score, partial scores, subtasks, judging, 출력, 서브태스크",
    Section.EXAMPLES: "example, examples",
    Section.SAMPLE_INPUT: "sample input, 예제 입력",
    Section.SAMPLE_OUTPUT: "sample output, 예제 출력",
    Section.NOTES: "note, notes, 힌트, 노트",
    Section.OTHER: "성능 요약, 분류, 제출 일자",
}
_SECTIONS = {name: section for section, names in _NAMES.items() for name in names.split(", ")}


def section_named(heading: str) -> Section | None:
    return _SECTIONS.get(" ".join(re.findall(r"[^\W\d_]+", heading.lower())))
