"""Renders an error for the terminal, with the evidence if it is the problem's fault."""

from harness.errors import CheckerFault, OjstressError, ProblemFault
from harness.reports.layout import INPUT_LINES, columns, indented, paragraphs
from harness.text import excerpt, visible

# Each program's output is shown on one row, so only its start fits.
_OUTPUT_LINES = 3
_OUTPUT_LINE_WIDTH = 60


def render_error(error: OjstressError) -> str:
    first, *rest = visible(str(error), keep="\n").split("\n")
    blocks = [[f"ojstress: {first}", *indented(rest)]]
    if isinstance(error, ProblemFault):
        if error.input is not None:
            lines = excerpt(error.input, INPUT_LINES)
            if lines:
                blocks.append(["input:", *lines])
            else:
                blocks.append(["input: empty"])

        rows = []
        for program, output in error.outputs.items():
            start = " ↵ ".join(excerpt(output, _OUTPUT_LINES, _OUTPUT_LINE_WIDTH))
            rows.append((visible(program), start or "nothing"))
        blocks.append(columns(rows))

        if isinstance(error, CheckerFault):
            blocks.append(["The output may be right or wrong, so it gets no verdict."])
        else:
            blocks.append(["No submission is to blame for this."])
    return paragraphs(blocks)
