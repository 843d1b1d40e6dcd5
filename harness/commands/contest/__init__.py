"""The commands for use in a contest: `test`, `test --watch` and `listen`.

Start with test.py. watch.py repeats it when a file listed by test_files.py changes. listen.py
stores the problems that listen_server.py receives from a browser.
"""
