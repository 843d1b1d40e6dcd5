"""Renders results as text, HTML, JSON, JUnit XML and CSV. Nothing here prints or runs programs.

Start with terminal.py, the usual report of `stress`, and phrases.py, the wording that all formats
share. Each NAME_report.py renders another format or command, and page/ has the parts of the HTML
report.

Names and outputs come from users' programs, so they are escaped (see `harness.text.visible`), and
cannot act as terminal codes, markup or spreadsheet formulas.
"""
