"""The command line: parses flags, calls a command, prints its report and picks the exit code.

No other package prints or exits. Start with main.py, which dispatches to one module for each
command. Each of those has `EXAMPLES` for its help, `configure(parser)` and `run(options)`, and
imports the engine inside its functions, so that `--help` need not load it. console.py writes the
output; options.py and stress_and_judge.py hold the flags that commands share.
"""
