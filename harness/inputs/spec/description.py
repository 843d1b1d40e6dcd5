"""An input in a few words, in place of 200,000 numbers."""

import operator
from collections import Counter

from harness.inputs.sets import set_of
from harness.inputs.spec.generation.plan import Plan
from harness.inputs.spec.generation.steps import Pair, Step
from harness.inputs.spec.model import Field, Kind
from harness.inputs.spec.numerals import show_number
from harness.inputs.spec.table import Column, Table
from harness.text import clipped, counted

_MOST_CLAUSES = 8


def describe(plan: Plan, table: Table) -> str:
    clauses = []
    for field in plan.model.fields:
        step, column = plan.step_of(field), table.columns[field]
        if not column or field.string:
            continue
        if step.pair and len(column) > 2 and (shape := _graph(step.pair, table)):
            clauses += [f"{step.pair.tail.name} {step.pair.head.name} {shape}"]
        elif field.kind is Kind.TEXT:
            clauses.append(_strings(field, column))
        elif field.kind is not Kind.CHOICE:
            clauses.append(_numbers(step, column))
    clauses = list(dict.fromkeys(clauses))
    return "; ".join(clauses[:_MOST_CLAUSES] + ["…"] * (len(clauses) > _MOST_CLAUSES))


def _numbers(step: Step, column: Column) -> str:
    name, least, most = step.field.name, min(column), max(column)
    low, high = (show_number(value, step.field.decimals) for value in (least, most))
    if least == most:
        return f"{name} = {low}" if len(column) == 1 else f"{name} all {low}"
    trait = ""
    if len(column) > 5:
        if all(map(operator.le, column, column[1:])):
            trait = "sorted, "
        elif all(map(operator.ge, column, column[1:])):
            trait = "falling, "
        elif (kinds := len(set_of(column))) * 3 < min(len(column), most - least):
            trait = f"with {kinds:,} different values, "
    return f"{name} {trait}from {low} to {high}"


def _strings(field: Field, column: Column) -> str:
    if len(column) == 1:
        text = column[0]
        length = f" ({counted(len(text), 'letter')})" if len(text) > 16 else ""
        return f"{field.name} = {clipped(text, 16)}{length}"
    least, most = min(map(len, column)), max(map(len, column))
    letters = "".join(sorted(set("".join(column))))
    lengths = f"{most:,}" if least == most else f"{least:,} to {most:,}"
    return f"{field.name} of length {lengths}" + f", made of {letters}" * (0 < len(letters) <= 4)


def _graph(pair: Pair, table: Table) -> str | None:
    edges = list(zip(table.columns[pair.tail], table.columns[pair.head], strict=True))
    if len(set(edges)) == 1:
        return "all {:,} {:,}".format(*edges[0])
    degrees = Counter(end for edge in edges for end in edge)
    if "tree" not in pair.kinds or table.totals[pair.tail.group] > 1:
        return f"with up to {max(degrees.values()):,} edges at a vertex" if pair.is_graph else None
    busiest = max(degrees.values())
    if busiest in (2, len(edges)):
        return "a path" if busiest == 2 else "a star"
    return f"a tree with {sum(degree == 1 for degree in degrees.values()):,} leaves"
