"""Decides from its source whether a Python program's behaviour may depend on the hash seed.

The seed sets the order in which a set of strings is iterated. Most sets are only asked what they
hold, and how many. The analysis is conservative: any other use counts as showing their order.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable

from harness.execution.build import Program
from harness.execution.generator_host import modules_of
from harness.execution.servers.restoring.library import MODULES

# Each of these gives a hash, or a way to one that the source does not show.
_HASHING_NAMES = frozenset({"hash", "__hash__", "eval", "exec", "globals", "locals", "vars"})
_SET_TYPES = frozenset({"set", "frozenset"})
_DICT_VIEWS = frozenset({"keys", "items"})
_ORDERLESS_FUNCTIONS = frozenset({"len", "sorted", "min", "max", "bool"})
_ORDERLESS_METHODS = frozenset({"add", "remove", "discard", "update", "clear"})


def may_depend_on_hash_seed(program: Program) -> bool:
    """Returns False only if no choice of PYTHONHASHSEED can change what the program does."""
    language = program.language.name
    if language not in ("python", "pypy") or "PYTHONHASHSEED" in program.environment.variables:
        return False

    modules = modules_of(program.source)
    try:
        code = _Code([program.source.content, *modules.values()])
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True

    own_modules = {name.removesuffix(".py").partition("/")[0] for name in modules}
    unknown_imports = code.imports - own_modules - MODULES
    if unknown_imports or _HASHING_NAMES & code.uses.keys():
        return True
    # PyPy keeps a set in the order of insertion.
    return language == "python" and code.shows_set_order()


class _Code:
    """An index of a program's syntax trees. All variables and attributes of a name count as one."""

    def __init__(self, sources: Iterable[bytes]) -> None:
        self.imports: set[str] = set()
        self.uses: dict[str, list[ast.AST]] = defaultdict(list)
        """For each name, the places where it is read."""
        self._parents: dict[ast.AST, ast.AST] = {}
        for source in sources:
            for node in ast.walk(ast.parse(source)):
                self._parents.update(dict.fromkeys(ast.iter_child_nodes(node), node))
                self._index(node)

    def _index(self, node: ast.AST) -> None:
        """Records `node` if it imports a module or reads a name."""
        match node:
            case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name, ctx=ast.Load()):
                self.uses[name].append(node)
            case ast.Import(names=aliases):
                self.imports.update(alias.name.partition(".")[0] for alias in aliases)
            case ast.ImportFrom(module=str(module), level=0):
                self.imports.add(module.partition(".")[0])
            case ast.alias(name=name, asname=str()):
                self.uses[name].append(node)

    def shows_set_order(self) -> bool:
        """Whether some set is used in a way that may reveal its order."""
        return not all(
            self._order_stays_hidden(node) for node in self._parents if self._makes_set(node)
        )

    def _makes_set(self, node: ast.AST) -> bool:
        """Whether `node` may evaluate to a new set, or pass on the means to make one."""
        parent = self._parents[node]
        match node:
            case ast.Set() | ast.SetComp():
                return True
            case ast.Call(func=ast.Name(id=name)):
                return name in _SET_TYPES
            case ast.Name(id=name) if name in _SET_TYPES:  # As in `defaultdict(set)`.
                return not (isinstance(parent, ast.Call) and parent.func is node)
            case ast.Call(func=ast.Attribute(attr=name)) if name in _DICT_VIEWS:
                # A view is in the dict's order, but `&`, `|`, `-` and `^` make a set of it.
                return not isinstance(parent, ast.For | ast.comprehension | ast.Call | ast.Starred)
        return False

    def _order_stays_hidden(self, made: ast.AST) -> bool:
        """Whether no use of the set that this node makes shows its order."""
        if isinstance(made, ast.Name):
            return False
        match self._parents[made]:
            case ast.Assign(targets=[ast.Name(id=name) | ast.Attribute(attr=name)]):
                return all(map(self._ignores_order, self.uses.get(name, ())))
        return self._ignores_order(made)

    def _ignores_order(self, use: ast.AST) -> bool:
        """Whether the expression around this use of a set is independent of the set's order."""
        match self._parents[use]:
            case ast.Compare() | ast.If() | ast.While() | ast.UnaryOp():
                return True
            case ast.Attribute(attr=method):
                return method in _ORDERLESS_METHODS
            case ast.Call(func=ast.Name(id=function), args=[_], keywords=keywords):
                # With a key, ties are left in the set's order.
                is_keyed = any(keyword.arg != "reverse" for keyword in keywords)
                return function in _ORDERLESS_FUNCTIONS and not is_keyed
        return False
