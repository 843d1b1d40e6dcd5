"""An error for people, with the evidence if it is the problem's fault."""

from harness.errors import CheckerFault, OjstressError, ProblemFault
from harness.reports.layout import INPUT_LINES, columns, indented, paragraphs
from harness.text import excerpt, visible


def render_error(error: OjstressError) -> str:
    first, *rest = visible(str(error), keep="\n").split("\n")
    blocks = [[f"ojstress: {first}", *indented(rest)]]
    if isinstance(error, ProblemFault):
        if error.input is not None:
            lines = excerpt(error.input, INPUT_LINES)
            blocks.append(["input:", *lines] if lines else ["input: empty"])
        outputs = [(who, " ↵ ".join(excerpt(out, 3, 60))) for who, out in error.outputs.items()]
        blocks.append(columns([(visible(who), output or "nothing") for who, output in outputs]))
        if isinstance(error, CheckerFault):
            blocks.append(["The output may be right or wrong, so it gets no verdict."])
        else:
            blocks.append(["No submission is to blame for this."])
    return paragraphs(blocks)
