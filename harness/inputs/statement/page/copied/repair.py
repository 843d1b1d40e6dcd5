"""Detects how a browser has damaged the formulas in a copied text, and undoes that."""

import re

from harness.inputs.statement.page.blocks import formula
from harness.inputs.statement.page.copied import doubled, katex
from harness.inputs.statement.page.inline import DELIMITED, upright

# Chrome breaks the line after each formula of MathJax 2, and before each one of MathJax 3.
_BREAK_AFTER = re.compile(r"\S\n(?:[),.]|-th| [(—a-z])")
_BEFORE_BREAK = re.compile(r"(?<!\S)(?P<word>\S++)\n(?=[ ),.;:?'’\"”]|-[a-z]|\()")
_BREAK_BEFORE = re.compile(r"(?<=[ (])\n(?=\$|\\\()")
_DELIMITED = re.compile(DELIMITED)
# A text with more formulas than this between delimiters still has its TeX. A copy may have a pair
# of dollar signs by chance.
_STRAY_PAIRS = 1


def repair_copy(texts: list[str]) -> tuple[list[str], list[str]]:
    """Returns a page's stretches of prose, repaired, and messages about doubtful repairs."""
    texts = [_BREAK_BEFORE.sub("", text) for text in texts]
    if sum(len(_DELIMITED.findall(text)) for text in texts) > _STRAY_PAIRS:
        return texts, []

    doubts = []
    if katex.is_trimmed("\n".join(texts)):
        texts = [katex.untrim(text) for text in texts]
        doubts.append("the copy has lost the spaces at its line ends, so lines may break wrongly")
    texts = [katex.with_not_equal(text) for text in texts]
    is_stacked = katex.is_stacked("\n".join(texts))
    texts = [katex.fold_scripts(text) for text in texts]

    whole = "\n\n".join(texts)
    if is_stacked:
        texts = [katex.unstack(text) for text in texts]
    elif (copies := doubled.count_copies(whole)) > 1:
        texts = [doubled.keep_one_copy(text, copies) for text in texts]
    elif _breaks_after_formulas(whole):
        texts = [_BEFORE_BREAK.sub(_mark_word, upright(text)) for text in texts]
    return [katex.with_tex(text) for text in texts], doubts


def _breaks_after_formulas(text: str) -> bool:
    """Whether the text has a line break after each formula, as a copy of MathJax 2 does."""
    # Wrapped prose may have indented lines too, but none that starts with punctuation.
    breaks = _BREAK_AFTER.findall(text)
    return any(not found[-1].isalpha() or found.endswith("-th") for found in breaks)


def _mark_word(match: re.Match[str]) -> str:
    """Marks the word before such a line break as a formula, and removes the break."""
    word = match["word"]
    if word.endswith((".", ":", ";")) and not word.endswith(".."):
        return match[0]
    # A bracket or a quote that the formula does not close belongs to the sentence.
    start = 1 if word.startswith(('"', "“", "'")) else 0
    if word.count("(") > word.count(")"):
        start = word.index("(") + 1
    return word[:start] + formula(word[start:].replace("{", r"\{").replace("}", r"\}"))
