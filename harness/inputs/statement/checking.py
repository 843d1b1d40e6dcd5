"""Tests a draft's rules on the samples, and adds guessed bounds until the spec loads."""

import re
from collections.abc import Sequence
from dataclasses import replace

from harness.errors import UsageError
from harness.hooks import InvalidInput
from harness.inputs.spec.errors import BadSpec, Unbounded
from harness.inputs.spec.parsing.parser import parse
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.spec import Spec
from harness.inputs.spec.validating.validator import Validator
from harness.inputs.statement.guesses import bounds_from_rules, guessed_bound, variable_of
from harness.inputs.statement.layouts.fitting import Fit
from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.layouts.text import layout_lines
from harness.inputs.statement.rules.model import NOT_STATED, Rule

_MOST_RULES_DROPPED = 6
"""How many rules may be dropped to make the spec load, before the draft is given up."""
_PLAIN_BOUND = re.compile(r"[-\d ^*+.]+ <=? (\w+|len\(\w+\))( <=? [-\d ^*+.]+)?|\w+ <=? [-\d ^*+]+")
"""Matches a constant bound such as `1 <= n <= 10^5`, the last kind of rule to be blamed."""


class Checker:
    """Tests rules by writing them into a spec with one layout, and validating the samples."""

    def __init__(self, fit: Fit, samples: Sequence[str]) -> None:
        self._fit = fit
        self._layout = [text for text, _ in layout_lines(fit.names)]
        self._samples = [sample.encode() for sample in samples]
        self.declarations: list[Rule] = []
        """The patterns of strings and the numbers of decimals, which precede the rules."""

    def _spec_text(self, rules: Sequence[str]) -> str:
        return "\n".join([*self._layout, *(rule.text for rule in self.declarations), *rules])

    def holds(self, *rules: str) -> bool:
        """Whether the rules parse, and every sample obeys them."""
        try:
            validator = Validator(parse(self._spec_text(rules), Parsing()).model)
            for sample in self._samples:
                validator.read(sample)
        except (BadSpec, InvalidInput):
            return False
        return True

    def may_be_text(self, variable: Variable) -> bool:
        """Whether the variable can be declared a string. One that is used as a count cannot."""
        return self._parses(f"{self._fit.names[variable]} matches a")

    def _parses(self, rule: str) -> bool:
        try:
            parse(self._spec_text([rule]), Parsing())
        except BadSpec:
            return False
        return True

    def redeclare(self, number: int, declaration: Rule) -> bool:
        """Replaces declaration `number` if the samples obey the new one.

        Returns whether they do.
        """
        old = self.declarations[number]
        self.declarations[number] = declaration
        if self.holds():
            return True
        self.declarations[number] = old
        return False

    def true_rules(self, rules: Sequence[Rule]) -> list[Rule]:
        """Returns the rules that the samples obey, and marks the others' sentences as unread.

        A rule that a sample breaks is replaced by any weaker form of it that holds.
        """
        if self.holds(*(rule.text for rule in rules)):
            return list(rules)

        kept: list[Rule] = []
        for rule in rules:
            if self.holds(*(earlier.text for earlier in kept), rule.text):
                kept.append(rule)
            elif self._parses(rule.text):
                _mark_unread(rule, "a sample breaks it")
                kept += [weaker for weaker in _weaker_rules(rule) if self.holds(weaker.text)]
            else:
                _mark_unread(rule, "")
        return kept

    def completed(self, rules: Sequence[Rule]) -> list[Rule]:
        """Returns rules with which the spec loads, or raises `UsageError`.

        Each failed attempt to load it either adds a guess for a missing bound, or drops a rule that
        leaves no valid case.
        """
        rules = list(rules)
        dropped = 0
        while True:
            try:
                spec = Spec(self._spec_text([rule.text for rule in rules]), "the draft", Parsing())
                guesses = self._positive_sizes(spec, rules)
                if not guesses:
                    return rules
                rules += guesses
            except Unbounded as error:
                guess = _bound_of_a_lookup(error, rules) or self._guess(error, rules)
                if guess in rules:
                    raise _refusal(error) from None
                rules.append(guess)
            except BadSpec as error:
                culprit = self._culprit(rules, error)
                if not culprit or dropped == _MOST_RULES_DROPPED:
                    raise _refusal(error) from None
                dropped += 1
                rules.remove(culprit)
                _mark_unread(culprit, "no case could be made with it")

    def _positive_sizes(self, spec: Spec, rules: Sequence[Rule]) -> list[Rule]:
        """Returns a guess `1 <= n` for each count that has no stated lower bound.

        A spec lets a count be 0 unless it says otherwise, and few statements mean that.
        """
        rule_lines = "\n".join(rule.text for rule in rules)
        guesses = []
        for name in spec.size_names:
            if not name.isidentifier() or spec.bounds[name][0] != 0:
                continue
            lower_bound = rf"<=? {re.escape(name)}( <|$)|\b{re.escape(name)} (>|=|in )"
            if not re.search(lower_bound, rule_lines, re.MULTILINE) and self.holds(f"1 <= {name}"):
                guesses.append(Rule(f"1 <= {name}", doubt=NOT_STATED))
        return guesses

    def _guess(self, error: Unbounded, rules: Sequence[Rule]) -> Rule:
        """Guesses the bound that `error` asks for, from the other rules or else the samples."""
        names = self._fit.names
        rule_texts = [rule.text for rule in rules]
        for bound in bounds_from_rules(error.name, error.is_upper, names, rule_texts):
            if bound not in rule_texts and self.holds(bound):
                return Rule(bound, doubt=NOT_STATED)

        variable = variable_of(error.name, names)
        values = self._fit.values[variable] if variable else []
        return Rule(
            guessed_bound(error.name, error.is_upper, names, values, self.holds), doubt=NOT_STATED
        )

    def _culprit(self, rules: Sequence[Rule], error: BadSpec) -> Rule | None:
        """Returns the rule to drop: that on the error's line, or else the last likely one.

        Plain bounds are blamed only if no other rule is stated.
        """
        stated_rules = [rule for rule in rules if rule.doubt != NOT_STATED]
        # The spec's text has the layout, the declarations and then the rules, one on each line.
        rule_index = (error.line or 0) - len(self._layout) - len(self.declarations) - 1
        suspects = [rule for rule in stated_rules if not _PLAIN_BOUND.fullmatch(rule.text)]
        if 0 <= rule_index < len(rules) and (rules[rule_index] in suspects or not suspects):
            return rules[rule_index]
        return next(reversed(suspects or stated_rules), None)


def _bound_of_a_lookup(error: Unbounded, rules: Sequence[Rule]) -> Rule | None:
    """Derives a bound through a list: `x <= a[n]` and `a <= 9` give `x <= 9`.

    The spec does not infer this itself, and needs it written out.
    """
    name = re.escape(error.name)
    number = r"-?[\d ^*]+"
    rule_lines = "\n".join(rule.text for rule in rules if not rule.text.startswith("if "))
    if error.is_upper:
        for other in re.findall(rf"\b{name}(?: <=? \w+)* <=? (\w+)\[", rule_lines):
            found = re.search(rf"\b{other}(?: <=? \w+)* <=? ({number})$", rule_lines, re.MULTILINE)
            if found:
                return Rule(f"{error.name} <= {found[1]}")
        return None
    for other in re.findall(rf"(\w+)\[\w+\] <=? (?:\w+ <=? )*{name}\b", rule_lines):
        if found := re.search(rf"^({number}) <=? (?:\w+ <=? )*{other}\b", rule_lines, re.MULTILINE):
            return Rule(f"{found[1]} <= {error.name}")
    return None


def _weaker_rules(rule: Rule) -> list[Rule]:
    """Returns weaker forms of a rule: an order with ties, or each half of `1 <= p <= n`."""
    if found := re.fullmatch(r"(\w+\[i\] [<>])( \w+\[i \+ 1\])", rule.text):
        return [replace(rule, text=f"{found[1]}={found[2]}", doubt=NOT_STATED)]
    # In `1 <= p <= n`, the groups are `1 <= p`, `p` and ` <= n`.
    found = re.fullmatch(r"([^<>=]+ <=? (\w+))( <=? [^<>=]+)", rule.text)
    if not found:
        return []
    return [replace(rule, text=text, doubt=NOT_STATED) for text in (found[1], found[2] + found[3])]


def _mark_unread(rule: Rule, reason: str) -> None:
    """Marks the sentence that gave `rule` as not fully read, with a remark if there is a reason."""
    if rule.source:
        rule.source.is_complete = False
        remark = f"It seems to say {rule.text}, but {reason}."
        if reason and remark not in rule.source.remarks:
            rule.source.remarks.append(remark)


def _refusal(error: BadSpec) -> UsageError:
    return UsageError(
        f"no spec could be made of this statement, as {error.message}. "
        "For a draft from its samples alone, name only those"
    )
