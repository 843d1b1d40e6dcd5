"""The processes that run programs. They import nothing of ojstress outside this folder.

Start with protocol.md, which all of them speak, and launcher.py, which starts every program.

- Cold runs: launcher.py, and party.py for one side of an interactive run.
- Warm Python: restorer.py and forker.py, which both drive zygote.py.
- Warm Java and Node: supervisor.py, which drives the guests in java/ and node/.
- Warm C, C++ and Rust: native/.
"""
