"""Tells a statement from a sample input and from a spec."""

import re

from harness.inputs.statement.page.headings import Section, section_named

_COMMENT = re.compile(r"(?:^|(?<=\s))#.*")
_LINE_OF_NUMBERS = re.compile(r"\s*+[-\d. ]++\r?(?:\n|$)")
_END_OF_BLOCK = re.compile(r"</?(?:p|div|h\d)>")
_TAG = re.compile(r"</?[a-z]++(?: [a-z-]++=[^<>]*+)?>")
_HTML_PAGE = re.compile(r"\s*+<(?:!doctype html|html|!--)", re.IGNORECASE)
_STATEMENT_IN_PAGE = re.compile(
    r">\s*(?:Input|Interaction|입력|入力|Constraints)|problem-statement"
)

# Phrases of a description of input, which no spec has. A sample in English may have one by chance.
_PHRASE = re.compile(
    r"\b(?:(?:first|second|only|single|next|following|one) (?:\S+ ){0,2}lines?"
    r"|lines? (?:contains?|consists?|has)|standard input"
    r"|input (?:data |file )?(?:will )?(?:is|contains?|consists?|begins)"
    r"|(?:are|is) given|test cases?|(?:is|are) (?:an )?integers?"
    r"|(?:an?|one|two|three|four|five|six|single|\d) (?:\S+ )?(?:integer|number|string)s?)\b"
    r"|[째첫] ?줄|개의 줄|주어진다|입력된다|標準入力",
    re.IGNORECASE,
)
# Further evidence of a statement. A sample is unlikely to have one of these as well.
_FURTHER_EVIDENCE = re.compile(
    r"[≤≦]|<=|&lt;|\\le|\$\w[^$\n]{0,40}\$|\b[nNmMtT]\b(?<!['’].)"
    r"|\b(?:[Ii]nput|contain|consist).{0,80}\b(?:integer|string|number|format|letter|character)"
    r"|\bintegers\b.{0,80}\b(?:line|space)"
    r"|정수|자연수|문자열|이하|공백|[A-Za-z][이가은는와과] |줄에.{0,80}주어진다"
)
_THREE_WORDS = re.compile(r"[^\W\d]{2} [^\W\d]{2,}+ [^\W\d]")
# Enough to reach the description of the input, even after a long legend.
_CHARACTERS_EXAMINED = 50_000


def is_statement(text: str) -> bool:
    """Whether this is a statement, or the prose of one, rather than a sample input or a spec."""
    text = text.removeprefix("\ufeff")
    if _HTML_PAGE.match(text):
        return _STATEMENT_IN_PAGE.search(text) is not None
    if _LINE_OF_NUMBERS.match(text):
        return False

    text = _TAG.sub(" ", _END_OF_BLOCK.sub("\n", text[:_CHARACTERS_EXAMINED]))
    # A draft quotes the statement in its comments.
    prose = _COMMENT.sub("", text)
    sections = set(map(section_named, text.splitlines()))
    if not _PHRASE.search(prose):
        has_both_headings = {Section.INPUT, Section.OUTPUT} <= sections
        return has_both_headings and _THREE_WORDS.search(prose) is not None
    return Section.INPUT in sections or _FURTHER_EVIDENCE.search(prose) is not None
