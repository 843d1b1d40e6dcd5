"""The parts of the HTML report, which reports/html_report.py assembles.

Start with markup.py, whose `tag` builds all the HTML. From the top of the page down, the sections
are overview.py, table.py, by_group.py, grid.py and details.py.

A `look` is a CSS class of style.css: "good", "bad", or "open" for what is neither.
"""
