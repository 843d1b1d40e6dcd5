"""Converts a statement, however it was saved or copied, into a `Page` (model.py).

Start reading at reading.py. Every format is first reduced to a list of blocks (blocks.py):

    latex.py                   LaTeX to Markdown
    lines.py                   cuts Markdown or plain text at headings and code blocks
    copied/                    repairs the formulas in text that was copied from a browser
    markdown.py                Markdown or plain prose to HTML
    dom.py, markup.py          HTML to blocks; rendered.py recovers the TeX of drawn formulas

Then the blocks become the page's paragraphs:

    headings.py, sections.py   sort them into sections, and take out the samples
    formats.py                 finds the blocks that show the input's format
    inline.py                  puts `$` around formulas, and backticks around typewriter text
    plain.py, scanning.py      find the formulas that have no delimiters

Separately, cues.py tells a statement from a sample input or a spec.
"""
