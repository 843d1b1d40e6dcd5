"""The code added to a schema that reads the command-line arguments and selects an edit.

The arguments are the edit's number, the first and the last site that it changes, and the fuel. Each
visit to a site burns one unit of fuel, and the program exits when none is left, so an edit that
loops for ever costs little.

With the edit number `TRACE`, the program writes `@SITE` to its error output at the first visit to
each site, and `@@STEPS` whenever the number of visits reaches a power of two.
"""

from string import Template

from harness.edits.dialects import CPP, JAVA, PYTHON, C, Dialect

TRACE = -1
ARGUMENT_COUNT = 4
JAVA_CLASS = "OjsSwitch"

_PYTHON = """\
import sys as _ojs_sys
_ojs_edit, _ojs_first, _ojs_last, _ojs_fuel = map(int, _ojs_sys.argv[1:])
_ojs_sys.argv = _ojs_sys.argv[:1]
def _ojs_switch(first, last, fuel, is_traced, seen=set(), write=_ojs_sys.stderr.write):
    steps = 0
    def at(site):
        nonlocal steps
        steps += 1
        if steps > fuel:
            raise SystemExit(1)
        if is_traced:
            if site not in seen:
                seen.add(site)
                write("@%d\\n" % site)
            if steps & (steps - 1) == 0:
                write("@@%d\\n" % steps)
        return first <= site <= last
    return at
_ojs_at = _ojs_switch(_ojs_first, _ojs_last, _ojs_fuel, _ojs_edit < 0)
"""
# The constructor runs after that of the warm server, and before those of the program.
_C = """\
#include <stdio.h>
static long ojs_edit, ojs_first, ojs_last, ojs_fuel, ojs_steps;
static char ojs_seen[$sites + 1];
__attribute__((constructor(101))) static void ojs_choose(int count, char **words) {
    sscanf(words[1], "%ld", &ojs_edit);
    sscanf(words[2], "%ld", &ojs_first);
    sscanf(words[3], "%ld", &ojs_last);
    sscanf(words[4], "%ld", &ojs_fuel);
}
static int ojs_at(int site) {
    if (++ojs_steps > ojs_fuel) __builtin_exit(1);
    if (ojs_edit < 0) {
        if (!ojs_seen[site]) fprintf(stderr, "@%d\\n", site);
        ojs_seen[site] = 1;
        if ((ojs_steps & (ojs_steps - 1)) == 0) fprintf(stderr, "@@%ld\\n", ojs_steps);
    }
    return ojs_first <= site && site <= ojs_last;
}
"""
# This becomes the main class, so that the edit is selected before the program's static fields are
# initialized.
_JAVA = """
final class OjsSwitch {
    static int edit, first, last;
    static long fuel, steps;
    static boolean[] seen = new boolean[$sites];
    public static void main(String[] words) throws Throwable {
        edit = Integer.parseInt(words[0]);
        first = Integer.parseInt(words[1]);
        last = Integer.parseInt(words[2]);
        fuel = Long.parseLong(words[3]);
        $main.main(new String[0]);
    }
    static boolean at(int site) {
        if (++steps > fuel) System.exit(1);
        if (edit < 0) {
            if (!seen[site]) System.err.println("@".concat(Integer.toString(site)));
            seen[site] = true;
            if ((steps & (steps - 1)) == 0) System.err.println("@@".concat(Long.toString(steps)));
        }
        return first <= site && site <= last;
    }
}
"""
_CODE = {PYTHON: _PYTHON, C: _C, CPP: _C, JAVA: _JAVA}
PREFIXES = {PYTHON: "_ojs_", C: "ojs_", CPP: "ojs_", JAVA: f"{JAVA_CLASS}."}
"""The prefix of the switch's function `at` and variable `edit` in each language."""


def switch_code(dialect: Dialect, sites: int, main_class: str) -> str:
    """Returns the switch for a program with `sites` sites. Only Java uses `main_class`."""
    return Template(_CODE[dialect]).substitute(sites=sites, main=main_class.replace("$", "."))
