"""What every part of a write-up shares: the derivation, the symbols, and ways to word things."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy

from symbolic.algebra.irrational import span
from symbolic.document.content import Prose, Styled, as_prose, beside
from symbolic.document.formula import Formula, chain, decimal, formula, name
from symbolic.document.formula.tree import SignedOperand, summed
from symbolic.document.printers.formulas import plain
from symbolic.language.values import RATIONAL, Value, exact_text
from symbolic.models.notation import CaseNotation, is_unplayed
from symbolic.models.parametric.cells import SignCell
from symbolic.models.parametric.cover import CellResult
from symbolic.models.parametric.ratio import Amount, Ratio
from symbolic.models.parametric.space import ParameterSpace
from symbolic.models.rules.model import Model
from symbolic.models.solvers.answers import CellAnswer
from symbolic.models.solvers.sums import OutcomeRun
from symbolic.models.solvers.tree import Situation
from symbolic.steps.derivation import Derivation

SHORT_AMOUNT = 120
"""The most characters, in flint's writing, of an amount that a step or a table shows."""


@dataclass(frozen=True)
class Page:
    """The working for `results`, which cover `space`: a case of the parameters, or a part of one."""

    steps: Derivation
    model: Model
    notation: CaseNotation
    space: ParameterSpace
    results: Sequence[CellResult[CellAnswer]]

    def expression(self, number: Amount) -> Any:
        """An amount in SymPy."""
        return self.notation.expression(number, self.results[0].point)

    def shown(self, number: Amount) -> Formula:
        """An amount as the reader sees it."""
        return formula(self.expression(number))

    def tidy(self, expression: Any) -> Any:
        """A SymPy expression in factors, each with its plus signs first: `1 - p`, not `-(p - 1)`."""
        scale, factors = sympy.Integer(1), list[Any]()
        for factor in sympy.Mul.make_args(sympy.factor(expression)):
            base, power = factor.as_base_exp()
            if base.is_Number:
                scale *= factor
            elif base.is_Add and base.as_coeff_Add()[0] < 0 and self._is_negative(base):
                scale, factors = scale * (-1) ** power, [*factors, (-base) ** power]
            else:
                factors.append(factor)
        return sympy.Mul(scale, *factors)

    def _is_negative(self, expression: Any) -> bool:
        """At the first result's point, with any other symbol at 1/2."""
        coordinates = (sympy.Rational(span(x)[0]) for x in self.results[0].point.coordinates)
        point = dict.fromkeys(expression.free_symbols, sympy.Rational(1, 2))
        return bool(
            expression.xreplace(point | dict(zip(self.notation.symbols, coordinates, strict=True))) < 0
        )

    def condition(self, cells: Iterable[SignCell]) -> Formula:
        """A union of cells as the reader sees it."""
        return shown_condition(self.notation.condition(cells))

    def equal(self, start: Formula, *lines: Formula, reason: Prose | str = "") -> None:
        """A checked run of identities, without any line that only repeats another."""
        first, *others = {plain(line): line for line in lines}.values()
        self.steps.equal(start, (first, reason), *others)

    def letter(self, wanted: Sequence[str]) -> str:
        """A letter for one of our symbols."""
        return free_letter(self.model, wanted)

    def player(self, situation: Situation) -> str:
        """The name of the one who chooses."""
        return self.model.players[situation.player]

    def known(self, situation: Situation) -> Prose:
        """Such as "hand is weak and cube is double"; nothing if the player knows nothing."""
        facts = [self._fact(key, value) for key, value in situation.known if not is_unplayed(value)]
        return listing(facts)

    def when(self, situation: Situation) -> Prose:
        """The same after " when", unless it is empty."""
        known = self.known(situation)
        return joined(" when ", known) if known.parts else known

    def _fact(self, key: str, value: Value) -> Prose:
        if isinstance(value, OutcomeRun):
            first, last = self.shown(value.first), self.shown(value.last)
            if first == last:
                return as_prose(chain(name(key), "=", first))
            steps = f" in steps of {value.stride}" if value.stride > 1 else ""
            return joined(Formula("chain", (first, name(key), last), "<= <="), steps)
        if type(value) in RATIONAL:
            return as_prose(chain(name(key), "=", formula(value)))
        return joined(name(key), " is ", word(value))

    def weighted(self, terms: Iterable[tuple[Sequence[Amount | Formula], Amount | Formula]]) -> Formula:
        """A sum of results, each times its chances, as one would write it before working it out."""
        written: list[SignedOperand] = []
        for chances, result in terms:
            sign = "+"
            if not isinstance(result, Formula):
                if not result:
                    continue
                if (
                    expression := self.expression(result)
                ).could_extract_minus_sign() and not expression.is_Add:
                    sign, result = "-", -result
            factors = [x if isinstance(x, Formula) else self.shown(x) for x in (*chances, result) if x != 1]
            if len(factors) > 1 and factors[-1].kind == "number" and factors[0].kind == "name":
                factors.insert(0, factors.pop())  # 2y, and not y times 2
            product = factors[0] if factors else formula(1)
            for factor in factors[1:]:
                product = Formula("*", (product, factor))
            written.append((sign, product))
        return summed(written) if written else formula(0)


def free_letter(model: Model, wanted: Sequence[str]) -> str:
    """The first of the wanted letters that starts none of the model's own names."""
    names = [*(each.name for each in model.parameters), *(move.name for move in model.moves)]
    names += [*(model.state.start if model.state else ()), *(head.text for head, _ in model.definitions)]
    taken = {own.partition("_")[0] for own in names}
    return next(letter for letter in (*wanted, *"ABCDFGHJKLMPSTUWXYZ", "Omega") if letter not in taken)


def word(value: Value) -> Styled | Formula:
    """An option or an outcome, in a sentence."""
    return formula(value) if type(value) in RATIONAL else Styled("emphasis", exact_text(value))


def joined(*parts: Any) -> Prose:
    """Texts, one after another."""
    return Prose(tuple(piece for part in parts for piece in as_prose(part).parts))


def listing(items: Sequence[Any], last: str = "and") -> Prose:
    """Such as "a, b and c"."""
    joints = ["", *[", "] * (len(items) - 2), f" {last} "]
    return joined(*(part for pair in zip(joints, items, strict=False) for part in pair if part != ""))


def is_short(*amounts: Amount, most: int = SHORT_AMOUNT) -> bool:
    """Whether each is short enough to show."""
    return all(len(repr(number)) <= most for number in amounts)


def are_numbers(*amounts: Amount) -> bool:
    """Whether none depends on a parameter."""
    return not any(isinstance(number, Ratio) for number in amounts)


def with_decimal(expression: Any) -> Formula:
    """A formula as it is, and a fraction beside its decimal."""
    return beside(Fraction(expression.p, expression.q)) if expression.is_Rational else formula(expression)


def in_table(expression: Any) -> Formula:
    """A formula as it is, and a long fraction as a decimal."""
    if expression.is_Rational and expression.q > 10**9:
        return decimal(Fraction(expression.p, expression.q))
    return formula(expression)


def equation(left: Formula, right: Formula) -> Formula:
    """`left = right`, as one chain if the right is one."""
    if right.kind == "chain":
        return Formula("chain", (left, *right.parts), f"= {right.text}")
    return chain(left, "=", right)


def shown_condition(condition: Any) -> Formula:
    """A SymPy condition, with two bounds on one parameter as one chain: `1/4 <= p <= 1/2`."""
    if isinstance(condition, sympy.Or):
        return Formula("or", tuple(map(shown_condition, sympy.ordered(condition.args))))
    if not isinstance(condition, sympy.And):
        return formula(condition)
    waiting, parts = sorted(condition.args, key=str), []
    for upper in [each for each in waiting if each.rel_op in ("<", "<=")]:
        lower = next((each for each in waiting if each.rel_op in (">", ">=") and each.lhs == upper.lhs), None)
        if lower is not None:
            operands = tuple(map(formula, (lower.rhs, upper.lhs, upper.rhs)))
            parts.append(Formula("chain", operands, f"{lower.rel_op.replace('>', '<')} {upper.rel_op}"))
            waiting = [each for each in waiting if each not in (lower, upper)]
    parts += map(formula, waiting)
    return parts[0] if len(parts) == 1 else Formula("and", tuple(parts))
