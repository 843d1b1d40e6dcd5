"""Recognises the headings that judges give to a statement's sections, and its limit lines."""

import re
from enum import Enum, auto


class Section(Enum):
    HEAD = auto()
    LEGEND = auto()
    CONSTRAINTS = auto()
    INPUT = auto()
    OUTPUT = auto()
    INTERACTION = auto()
    """How a program is judged and scored. A `Page` includes this in its output section."""
    EXAMPLES = auto()
    """After this heading, "Input" and "Output" head the two halves of a sample."""
    SAMPLE_INPUT = auto()
    SAMPLE_OUTPUT = auto()
    NOTES = auto()
    """Notes before the samples count as legend. Those after them are about the samples."""
    OTHER = auto()


SAMPLES = frozenset({Section.EXAMPLES, Section.SAMPLE_INPUT, Section.SAMPLE_OUTPUT})

# In lower case, without numbers and punctuation.
_NAMES = {
    Section.LEGEND: """problem statement, statement, description, problem description, problem,
        task, legend, story, background, 문제, 문제 설명, 問題文""",
    Section.CONSTRAINTS: """constraints, constraint, input constraints, limits, restrictions,
        제한, 제한 사항, 제한사항, 제약 조건, 制約""",
    Section.INPUT: """input, the input, input format, input specification, input description,
        input data, 입력, 입력 형식, 入力, входные данные""",
    Section.OUTPUT: """output, the output, output format, output specification, output description,
        output data, print, 출력, 출력 형식, 出力, выходные данные""",
    Section.INTERACTION: """interaction, interaction protocol, input and output, judging, scoring,
        partial score, partial scores, subtask, subtasks, 서브태스크, 배점, 점수, 인터랙션""",
    Section.EXAMPLES: """example, examples, sample, samples, sample tests, sample test s,
        sample interaction, sample input and output, sample input sample output,
        예제, пример, примеры""",
    Section.SAMPLE_INPUT: """sample input, example input, input example, input sample,
        예제 입력, 입력 예시, 入力例""",
    Section.SAMPLE_OUTPUT: """sample output, example output, output example, output sample,
        output for sample input, output for the sample input, 예제 출력, 출력 예시, 出力例""",
    Section.NOTES: "note, notes, hint, hints, 힌트, 노트, примечание",
    Section.OTHER: """explanation, sample explanation, source, 출처, 알고리즘 분류, 분류,
        성능 요약, 제출 일자""",
}
_SECTIONS = {
    name.strip(): section for section, names in _NAMES.items() for name in names.split(",")
}
_LONGEST_HEADING = 60
"""A longer line is never taken for a heading."""
# The label of a button beside the heading, or a subtask's points.
_TRAILER = re.compile(r"\s*(?:copy|복사|скопировать|\([^()]*\))\W*$")

_LIMIT = r"(?:(?:time|memory) limit|(?:시간|메모리) 제한|実行時間制限|ограничение по \w+ на тест)"
_STREAM = r"(?:standard (?:in|out)put|std(?:in|out)|\w+\.(?:txt|in|out))"
_LIMIT_NAME = re.compile(rf"(?:cpu )?{_LIMIT}(?: per test)?:?", re.IGNORECASE)
_STREAM_NAME = re.compile(_STREAM)
_HEAD_LINE = re.compile(
    rf"{_LIMIT_NAME.pattern}\W{{0,4}}\d|(?:in|out)put(?: file)?\W{{0,3}}{_STREAM}$", re.IGNORECASE
)


def section_named(heading: str) -> Section | None:
    """Returns the section that a heading names, or None."""
    if len(heading) > _LONGEST_HEADING:
        return None
    name = _TRAILER.sub("", heading.lower())
    return _SECTIONS.get(" ".join(re.findall(r"[^\W\d_]+", name)))


def names_limit(text: str) -> bool:
    """Whether this is the name of a limit, without its value."""
    return _LIMIT_NAME.fullmatch(text.strip()) is not None


def names_stream(text: str) -> bool:
    """Whether this names a standard stream or a file, such as "stdin" or "input.txt"."""
    return _STREAM_NAME.fullmatch(text.strip()) is not None


def is_head_line(text: str) -> bool:
    """Whether this gives a limit of time or memory, or says where input or output goes."""
    return _HEAD_LINE.match(text) is not None
