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
_EDITED = ("expression_statement", *_JUMPS)
_NEAREST_VARIABLES = 4
_STEP = "    "


def deleted(node: Node, code: Code) -> Texts:
    if node.type in _EDITED and not is_needed(node, code):
        yield _nothing(node, code)


def deleted_output(node: Node, code: Code) -> Texts:
    """One that was left in from debugging."""
    if node.type == "expression_statement" and _prints(node):
        yield _nothing(node, code)


def other_jump(node: Node, code: Code) -> Texts:
    """`continue` for `break`, and the like."""
    is_exit = node.children[:1] and callee_name(node.children[0]) == "exit"
    if (node.type in _JUMPS or (node.type in _EDITED and is_exit)) and not is_needed(node, code):
        yield from _jumps_at(node, code)


def added_jump(node: Node, code: Code) -> Texts:
    """At the end of a branch, or after an output."""
    if node.type != "expression_statement":
        return
    is_last = node.parent.kind is not Kind.BLOCK or node.parent.children[-1] is node
    if _prints(node) or (is_last and node.enclosing(Kind.IF)):
        for jump in _jumps_at(node, code):
            yield sequence(node, [node.text, jump], code)


def result_used(node: Node, code: Code) -> Texts:
    """In Python and Java, a value that is worked out and dropped is kept, printed or returned."""
    if node.type != "expression_statement" or code.dialect not in (PYTHON, JAVA):
        return
    value = node.children[0]
    if value.kind in (Kind.ASSIGNMENT, Kind.INCREMENT, Kind.STRING) or _prints(node):
        return
    if value.kind is Kind.BINARY and value.operator == "==":
        yield node.with_part(value.tokens[0], "=")
    if variable := next(filter(None, map(code.variables.named_by, value.walk())), None):
        is_own = variable.scope is (node.enclosing(Kind.FUNCTION) or code.root)
        if is_own or code.dialect is JAVA:
            yield f"{variable.name} = {node.text}"
    if code.dialect is PYTHON:
        yield f"print({node.text})"
        if node.enclosing(Kind.FUNCTION):
            yield f"return {node.text}"


def neighbours_swapped(node: Node, code: Code) -> Changes:
    following = _next_statement(node)
    if following is None or not node.type == following.type == "expression_statement":
        return
    if not is_needed(node, code):
        yield [
            Change(node.start, node.end, following.text),
            Change(following.start, following.end, node.text),
        ]


def added_statement(node: Node, code: Code) -> Texts:
    """A counter is reset or stepped, or a container is sorted or cleared."""
    if node.type != "expression_statement":
        return
    function = node.enclosing(Kind.FUNCTION) or code.root
    for variable in code.variables_near(node)[:_NEAREST_VARIABLES]:
        name, is_own = variable.name, function.holds(variable.scope) or code.dialect is not PYTHON
        if not variable.is_number:
            additions = _for_a_container(name, code)
        elif is_own and variable.is_reassigned:
            additions = [f"{name} = 0", f"{name} += 1", f"{name} -= 1", f"{name} = 1"]
        else:
            additions = []
        for addition in additions:
            addition += code.dialect.statement_end
            yield sequence(node, [node.text, addition], code)
            yield sequence(node, [addition, node.text], code)


def copied_statement(node: Node, code: Code) -> Texts:
    """One from nearby is also run here, as when a last group is not counted after a loop."""
    if node.type != "expression_statement":
        return
    function = node.enclosing(Kind.FUNCTION)
    others = [other for other in (function or code.root).walk() if other.type == node.type]
    others.sort(key=lambda other: abs(other.start - node.start))
    for other in others[1 : 1 + 2 * _NEAREST_VARIABLES]:
        is_plain = "\n" not in other.text and not is_needed(other, code)
        if is_plain and other.enclosing(Kind.FUNCTION) is function and code.can_move(other, node):
            yield sequence(node, [other.text, node.text], code)
            yield sequence(node, [node.text, other.text], code)


def reindented(node: Node, code: Code) -> Changes:
    """In Python, the last statement of a block leaves it, or the one after it joins it."""
    block = node.parent
    if code.dialect is not PYTHON or block.kind is not Kind.BLOCK or block is code.root:
        return
    is_last = block.children[-1] is node
    if not is_last or block.parent.kind is Kind.FUNCTION or not code.starts_line(node):
        return
    if len(block.children) > 1:
        yield [_with_indent(node, code.indent_at(block.parent.start), code)]
    if block.parent.parent.kind is Kind.BLOCK:
        owner = block.parent
    else:
        owner = block.parent.parent
    if owner.end == node.end and (following := _next_statement(owner)):
        yield [_with_indent(following, code.indent_at(node.start), code)]


def other_keyword(node: Node, code: Code) -> Changes:
    """`while` for `if`, `elif` for `if`, and back."""
    keyword = node.tokens[0] if node.kind in (Kind.IF, Kind.LOOP) and node.tokens else None
    if keyword is None or keyword.text not in ("if", "elif", "while"):
        return
    others = []
    if keyword.text != "if":
        others.append("if")
    elif node.child("alternative") is None and node.enclosing(Kind.LOOP):
        others.append("while")
    before = [each for each in node.parent.children if _next_statement(each) is node]
    if keyword.text == "if" and before and before[0].kind is Kind.IF:
        others.append("elif" if code.dialect is PYTHON else "else if")
    if node.role == "alternative" and code.dialect is JAVA:
        otherwise = node.parent.tokens[-1]
        yield [Change(otherwise.start, node.start, "")]
    elif node.parent.type == "else_clause" and code.dialect is not PYTHON:
        yield [Change(node.parent.start, node.start, "")]
    yield from ([Change(keyword.start, keyword.end, other)] for other in others)


def is_needed(statement: Node, code: Code) -> bool:
    """Whether Java's compiler would miss it, and then complain of some other line."""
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
    """Several statements, to stand where one does."""
    if _has_own_line(place, code):
        return f"\n{code.indent_at(place.start)}".join(statements)
    if code.dialect is PYTHON:
        return "; ".join(statements)
    joined = " ".join(statements)
    if place.parent.kind is Kind.BLOCK:
        return joined
    return f"{{ {joined} }}"


def guarded(place: Node, condition: str, statements: Sequence[str], code: Code) -> Texts:
    """An `if` around the statements, where one can stand at `place`."""
    if code.dialect is not PYTHON:
        if len(statements) == 1:
            body = statements[0]
        else:
            body = f"{{ {' '.join(statements)} }}"
        branch = f"if ({condition}) {body}"
        # Without braces, it would take the `else` of an outer `if`.
        yield branch if place.parent.kind is Kind.BLOCK else f"{{ {branch} }}"
    elif _has_own_line(place, code):
        indent = code.indent_at(place.start)
        inner = indent + ("\t" if "\n\t" in code.text else _STEP)
        yield f"if {condition}:" + "".join(f"\n{inner}{statement}" for statement in statements)


def _nothing(statement: Node, code: Code) -> str:
    if code.dialect is not PYTHON:
        if statement.parent.kind is Kind.BLOCK:
            return ""
        return "{}"
    is_alone = len(statement.parent.children) == 1
    if is_alone or not _has_own_line(statement, code):
        return "pass"
    return ""


def _has_own_line(statement: Node, code: Code) -> bool:
    if statement.parent.kind is not Kind.BLOCK or not code.starts_line(statement):
        return False
    return not code.text[statement.end : statement.end + 20].lstrip(" \t").startswith(";")


def _jumps_at(statement: Node, code: Code) -> Texts:
    end = code.dialect.statement_end
    loop = statement.enclosing(Kind.LOOP, Kind.FUNCTION)
    if loop and loop.kind is Kind.LOOP:
        yield f"continue{end}"
        # Java lets a method end with a loop that nothing leaves.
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


def _for_a_container(name: str, code: Code) -> list[str]:
    if code.dialect is PYTHON:
        return [f"{name}.sort()", f"{name}.clear()"]
    if code.dialect is JAVA:
        return [f"java.util.Arrays.sort({name})", f"{name}.clear()"]
    zeroed = f"memset({name}, 0, sizeof {name})"
    is_array = re.search(rf"\b{name}\s*\[[^]]+\]\s*[,;\[]", code.text) is not None
    return [f"{name}.clear()"] * (code.dialect is CPP) + [zeroed] * is_array


def _with_indent(statement: Node, indent: str, code: Code) -> Change:
    old = code.indent_at(statement.start)
    text = indent + statement.text.replace(f"\n{old}", f"\n{indent}")
    return Change(statement.start - len(old), statement.end, text)
