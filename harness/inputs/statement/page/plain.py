"""Finds the formulas in text that has no delimiters for them."""

import re

_SCRIPTS = r"(?:[_^](?:\{(?:[^{}]|\{[^{}]*\})*\}|[A-Za-z0-9]+)|\[[^\[\]]{1,9}\])*"
_NUMBER = r"\d+(?:[, ]\d{3}(?!\d))*(?:\.\d+)?"
_NAME = r"(?<![A-Za-z'’])(?:[A-Za-z](?![A-Za-z])|[A-Za-z]{2,9}(?=_))"
_ATOM = rf"[-−]?\|?(?:(?:{_NUMBER})?{_NAME}|{_NUMBER}){_SCRIPTS}\|?"
_SIGN = r"(?:<=|>=|!=|[-−+*/×⋅·=<>≤≥≠≦≧])"
_LIST = r", ?(?:(?:\.\.\.|…|···|⋯), ?)?"
_CHAIN = re.compile(rf"{_ATOM}(?:(?: ?{_SIGN} ?|{_LIST}){_ATOM})*")


def mark_formulas(text: str, bare_names: bool) -> str:
    def mark(match: re.Match[str]) -> str:
        chain = match[0]
        if re.search("[_^<>≤≥≠=]", chain):
            return f"${chain}$"
        is_word = chain in ("a", "A", "I") and re.match(
            " (?!and|is|of)[A-Za-z]", text[match.end() : match.end() + 5]
        )
        if bare_names and re.search("[A-Za-z]", chain) and not is_word:
            return f"${chain}$"
        return chain

    return _CHAIN.sub(mark, text)
