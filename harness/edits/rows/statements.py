"""Edits that delete, add or move a statement."""

import re
from collections.abc import Sequence

from harness.edits.code import Code
from harness.edits.dialects import CPP, JAVA, PYTHON
from harness.edits.edit import Change
from harness.edits.expressions import callee_name, is_stream
from harness.edits.rows import Changes, Texts
from harness.edits.syntax import Kind, Node

_JUMPS = ("return_statement", "break_statement", "continue_statement")
_EDITABLE_STATEMENTS = ("expression_statement", *_JUMPS)
_NEAREST_VARIABLES = 4
"""How many variables `added_statement` tries. `copied_statement` tries twice as many statements."""
_INDENT_STEP = "    "


def deleted(node: Node, code: Code) -> Texts:
    """Deletes an expression statement or a jump."""
    if node.type in _EDITABLE_STATEMENTS and not is_needed(node, code):
        yield _empty_statement(node, code)


def deleted_output(node: Node, code: Code) -> Texts:
    """Deletes a print statement, which may have been left in from debugging."""
    if node.type == "expression_statement" and _prints(node):
        yield _empty_statement(node, code)


def other_jump(node: Node, code: Code) -> Texts:
    """Replaces one of `continue`, `break`, `return` and `exit` with another."""
    is_exit = node.children[:1] and callee_name(node.children[0]) == "exit"
    if (node.type in _JUMPS or (node.type in _EDITABLE_STATEMENTS and is_exit)) and not is_needed(
        node, code
    ):
        yield from _jumps_at(node, code)


def added_jump(node: Node, code: Code) -> Texts:
    """Adds a jump at the end of a branch, or after a print statement."""
    if node.type != "expression_statement":
        return
    is_last = node.parent.kind is not Kind.BLOCK or node.parent.children[-1] is node
    if _prints(node) or (is_last and node.enclosing(Kind.IF)):
        for jump in _jumps_at(node, code):
            yield sequence(node, [node.text, jump], code)


def result_used(node: Node, code: Code) -> Texts:
    """Stores, prints or returns a value that is computed and then discarded (Python and Java)."""
    if node.type != "expression_statement" or code.dialect not in (PYTHON, JAVA):
        return
    value = node.children[0]
    if value.kind in (Kind.ASSIGNMENT, Kind.INCREMENT, Kind.STRING) or _prints(node):
        return

    if value.kind is Kind.BINARY and value.operator == "==":
        yield node.with_part(value.tokens[0], "=")
    variable = code.variables.first_in(value)
    if variable:
        # In Python, assigning to an outer variable would create a local one.
        is_own = variable.scope is (node.enclosing(Kind.FUNCTION) or code.root)
        if is_own or code.dialect is JAVA:
            yield f"{variable.name} = {node.text}"
    if code.dialect is PYTHON:
        yield f"print({node.text})"
        if node.enclosing(Kind.FUNCTION):
            yield f"return {node.text}"


def neighbours_swapped(node: Node, code: Code) -> Changes:
    """Swaps an expression statement with the one that follows it."""
    following = _next_statement(node)
    if following is None or not node.type == following.type == "expression_statement":
        return
    if not is_needed(node, code):
        yield [
            Change(node.start, node.end, following.text),
            Change(following.start, following.end, node.text),
        ]


def added_statement(node: Node, code: Code) -> Texts:
    """Inserts a statement that resets or steps a counter, or sorts or clears a container."""
    if node.type != "expression_statement":
        return
    function = node.enclosing(Kind.FUNCTION) or code.root
    for variable in code.variables_near(node)[:_NEAREST_VARIABLES]:
        name = variable.name
        can_assign = function.holds(variable.scope) or code.dialect is not PYTHON
        if not variable.is_number:
            additions = _container_statements(name, code)
        elif can_assign and variable.is_reassigned:
            additions = [f"{name} = 0", f"{name} += 1", f"{name} -= 1", f"{name} = 1"]
        else:
            additions = []
        for addition in additions:
            addition += code.dialect.statement_end
            yield sequence(node, [node.text, addition], code)
            yield sequence(node, [addition, node.text], code)


def copied_statement(node: Node, code: Code) -> Texts:
    """Copies a nearby statement here, as when a loop's last group must be counted after it."""
    if node.type != "expression_statement":
        return
    function = node.enclosing(Kind.FUNCTION)
    others = [other for other in (function or code.root).walk() if other.type == node.type]
    others.sort(key=lambda other: abs(other.start - node.start))
    # The nearest is `node` itself.
    for other in others[1 : 1 + 2 * _NEAREST_VARIABLES]:
        is_plain = "\n" not in other.text and not is_needed(other, code)
        if is_plain and other.enclosing(Kind.FUNCTION) is function and code.can_move(other, node):
            yield sequence(node, [other.text, node.text], code)
            yield sequence(node, [node.text, other.text], code)


def reindented(node: Node, code: Code) -> Changes:
    """Dedents the last statement of a Python block, or indents the next one into the block."""
    block = node.parent
    if code.dialect is not PYTHON or block.kind is not Kind.BLOCK or block is code.root:
        return
    is_last = block.children[-1] is node
    if not is_last or block.parent.kind is Kind.FUNCTION or not code.starts_line(node):
        return
    if len(block.children) > 1:
        yield [_with_indent(node, code.indent_at(block.parent.start), code)]

    # The block of an `else` or `elif` belongs to a clause, one level below the statement.
    if block.parent.parent.kind is Kind.BLOCK:
        owner = block.parent
    else:
        owner = block.parent.parent
    if owner.end == node.end:
        following = _next_statement(owner)
        if following:
            yield [_with_indent(following, code.indent_at(node.start), code)]


def other_keyword(node: Node, code: Code) -> Changes:
    """Changes `if` to `while` or to `elif` (`else if`), or either of those to `if`."""
    if node.kind not in (Kind.IF, Kind.LOOP) or not node.tokens:
        return
    keyword = node.tokens[0]
    if keyword.text not in ("if", "elif", "while"):
        return

    others = []
    if keyword.text != "if":
        others.append("if")
    elif node.child("alternative") is None and node.enclosing(Kind.LOOP):
        others.append("while")
    before = [sibling for sibling in node.parent.children if _next_statement(sibling) is node]
    if keyword.text == "if" and before and before[0].kind is Kind.IF:
        others.append("elif" if code.dialect is PYTHON else "else if")

    # An `else if` becomes an `if` by losing its `else`.
    if node.role == "alternative" and code.dialect is JAVA:
        else_token = node.parent.tokens[-1]
        yield [Change(else_token.start, node.start, "")]
    elif node.parent.type == "else_clause" and code.dialect is not PYTHON:
        yield [Change(node.parent.start, node.start, "")]
    yield from ([Change(keyword.start, keyword.end, other)] for other in others)


def is_needed(statement: Node, code: Code) -> bool:
    """Whether removing the statement could break a Java build.

    That is a `return` with a value, or an assignment that may initialize a variable or a final
    field. The compiler would report the error on some other line, so it could not be traced to the
    edit.
    """
    if code.dialect is not JAVA:
        return False
    if statement.type == "return_statement":
        return bool(statement.children)
    if statement.type != "expression_statement" or statement.children[0].operator != "=":
        return False

    target = statement.children[0].children[0]
    if variable := code.variables.named_by(target):
        declarator = variable.declaration.parent
        is_field = variable.scope.type == "class_body" and "final" not in declarator.parent.text
        is_bare = declarator.type == "variable_declarator" and declarator.child("value") is None
        return is_bare and not is_field
    return target.text.startswith("this.") and target.kind is Kind.MEMBER


def sequence(place: Node, statements: Sequence[str], code: Code) -> str:
    """Joins several statements into a text that can replace the single statement `place`."""
    if _has_own_line(place, code):
        return f"\n{code.indent_at(place.start)}".join(statements)
    if code.dialect is PYTHON:
        return "; ".join(statements)
    joined = " ".join(statements)
    if place.parent.kind is Kind.BLOCK:
        return joined
    return f"{{ {joined} }}"


def guarded(place: Node, condition: str, statements: Sequence[str], code: Code) -> Texts:
    """Yields an `if` around the statements to replace `place`, if one can stand there."""
    if code.dialect is not PYTHON:
        if len(statements) == 1:
            body = statements[0]
        else:
            body = f"{{ {' '.join(statements)} }}"
        branch = f"if ({condition}) {body}"
        if place.parent.kind is Kind.BLOCK:
            yield branch
        else:
            # Without braces, it would take the `else` of an outer `if`.
            yield f"{{ {branch} }}"
    elif _has_own_line(place, code):
        indent = code.indent_at(place.start)
        step = "\t" if "\n\t" in code.text else _INDENT_STEP
        inner = indent + step
        yield f"if {condition}:" + "".join(f"\n{inner}{statement}" for statement in statements)


def _empty_statement(statement: Node, code: Code) -> str:
    """Returns what replaces a deleted statement: nothing, or else a required `{}` or `pass`."""
    if code.dialect is not PYTHON:
        if statement.parent.kind is Kind.BLOCK:
            return ""
        return "{}"
    is_alone = len(statement.parent.children) == 1
    if is_alone or not _has_own_line(statement, code):
        return "pass"
    return ""


def _has_own_line(statement: Node, code: Code) -> bool:
    """Whether the statement starts a line in a block, and no `;` joins another to it."""
    if statement.parent.kind is not Kind.BLOCK or not code.starts_line(statement):
        return False
    return not code.text[statement.end : statement.end + 20].lstrip(" \t").startswith(";")


def _jumps_at(statement: Node, code: Code) -> Texts:
    """Yields the jump statements that are legal at `statement`."""
    end = code.dialect.statement_end
    loop = statement.enclosing(Kind.LOOP, Kind.FUNCTION)
    if loop and loop.kind is Kind.LOOP:
        yield f"continue{end}"
        # A Java method may end with an endless loop and no `return`. A `break` would then fail to
        # compile.
        if not (code.dialect is JAVA and re.match(r"while\s*\(true|for\s*\(\s*;\s*;", loop.text)):
            yield f"break{end}"
    if statement.enclosing(Kind.FUNCTION):
        yield f"return{end}"
    yield code.dialect.exit


def _prints(statement: Node) -> bool:
    if statement.children:
        value = statement.children[0]
    else:
        value = statement
    return is_stream(value) or callee_name(value).startswith(("print", "puts"))


def _next_statement(node: Node) -> Node | None:
    if node.parent.kind is not Kind.BLOCK:
        return None
    return next((other for other in node.parent.children if other.start >= node.end), None)


def _container_statements(name: str, code: Code) -> list[str]:
    """Returns statements that sort or clear the container `name`."""
    if code.dialect is PYTHON:
        return [f"{name}.sort()", f"{name}.clear()"]
    if code.dialect is JAVA:
        return [f"java.util.Arrays.sort({name})", f"{name}.clear()"]

    statements = []
    if code.dialect is CPP:
        statements.append(f"{name}.clear()")
    is_array = re.search(rf"\b{name}\s*\[[^]]+\]\s*[,;\[]", code.text) is not None
    if is_array:
        statements.append(f"memset({name}, 0, sizeof {name})")
    return statements


def _with_indent(statement: Node, indent: str, code: Code) -> Change:
    old = code.indent_at(statement.start)
    text = indent + statement.text.replace(f"\n{old}", f"\n{indent}")
    return Change(statement.start - len(old), statement.end, text)
