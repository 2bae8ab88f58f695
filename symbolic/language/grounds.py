"""Working out an expression together with the grounds for its value, which a reader can check."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from symbolic.language.aggregates import best, extreme_value, quantify
from symbolic.language.cases import Search
from symbolic.language.compiled import EXTREMES, QUANTIFIERS, Compiled, Loop
from symbolic.language.logic import FAILURES, Failure, Outcome, negation, of_operand, settled_by
from symbolic.language.run import Run
from symbolic.language.syntax import Node
from symbolic.language.values import Value, Variables, truth

MAX_DEPTH = 8
"""Grounds are sought through this many definitions, one inside another."""


@dataclass(frozen=True)
class Explained:
    """A value, or the failure that stands in its place, with its grounds."""

    value: Value = None
    failure: Failure | None = None
    sides: tuple[tuple[Node, Value], ...] = ()
    """The two sides of the comparison that decided it."""
    witness: Variables = field(default_factory=dict)
    """Where an extreme is reached, or an `all` or an `any` is settled."""

    @property
    def outcome(self) -> Outcome:
        """What it comes to, as a statement."""
        return self.failure or truth(self.value)

    def as_outcome(self, outcome: Outcome) -> "Explained":
        """The same grounds for another outcome."""
        if isinstance(outcome, bool):
            return replace(self, value=outcome, failure=None)
        return replace(self, value=None, failure=outcome)


class Explainer(NamedTuple):
    """Walks the top of a compiled tree. Within a loop, only the case that matters is walked."""

    run: Run
    inside: tuple[str, ...] = ()
    """The definitions that are being explained."""

    def explain(self, expression: Compiled, variables: Variables) -> Explained:
        """The expression's value and grounds."""
        try:
            return self._explained(expression, variables)
        except FAILURES as failure:
            return Explained(failure=failure)

    def explain_search(self, loop: Loop, found: Search, outer: Variables) -> Explained:
        """The grounds of an `all` or an `any`: those of its body, in the case that mattered."""
        inner = Explained()
        if found.place and len(found.place) == len(loop.names):
            first_proof = len(self.run.record.proofs)
            inner = self.explain(loop.body, outer | found.place)
            del self.run.record.proofs[first_proof:]
        return replace(inner, witness=_together([found.place, inner.witness])).as_outcome(found.outcome)

    def _explained(self, expression: Compiled, variables: Variables) -> Explained:
        role, parts, loop = expression.role, expression.parts, expression.loop
        if role in ("and", "or"):
            return self._connected(parts, variables, decisive=role == "or")
        if role == "not":
            inner = self.explain(parts[0], variables)
            return inner.as_outcome(negation(inner.outcome))
        if role == "if":
            condition = parts[0].outcome(variables)
            if not isinstance(condition, bool):
                raise of_operand(condition)
            return self.explain(parts[1] if condition else parts[2], variables)
        if loop and loop.word in QUANTIFIERS:
            return self.explain_search(loop, quantify(self.run, loop, variables), variables)
        if loop and loop.word in EXTREMES:
            found = best(self.run, loop, variables)
            return Explained(extreme_value(loop, found), witness=found.places[0] if found.places else {})
        if role in ("operation", "comparison", "defined"):
            return self._operated(expression, variables)
        return Explained(expression.code(variables))

    def _connected(self, parts: Sequence[Compiled], variables: Variables, *, decisive: bool) -> Explained:
        explained, proofs = [], self.run.record.proofs
        first_proof = len(proofs)
        for part in parts:
            own_proofs = len(proofs)
            explained.append(self.explain(part, variables))
            if explained[-1].outcome is decisive:
                del proofs[first_proof:own_proofs]  # this part settles it, so the others need no proof
                return explained[-1]
        outcome = settled_by(decisive, (each.outcome for each in explained))
        if isinstance(outcome, bool):
            return replace(explained[-1], witness=_together(each.witness for each in explained))
        return next(each for each in explained if str(each.failure) == str(outcome)).as_outcome(outcome)

    def _operated(self, expression: Compiled, variables: Variables) -> Explained:
        operands = []
        for part in expression.parts:
            operand = self.explain(part, variables)
            if operand.failure:
                return operand.as_outcome(of_operand(operand.failure))
            operands.append(operand)
        values = [operand.value for operand in operands]
        result = self._result(expression, values)
        witness = _together(each.witness for each in (*operands, result))
        if expression.role != "comparison":
            return replace(result, witness=witness)
        sides = tuple(zip((part.node for part in expression.parts), values, strict=True))
        return replace(result, sides=sides, witness=witness)

    def _result(self, expression: Compiled, values: list[Value]) -> Explained:
        callee = expression.callee
        if callee and callee.name not in self.inside and len(self.inside) < MAX_DEPTH:
            arguments = dict(zip(callee.parameters, values, strict=True))
            return Explainer(self.run, (*self.inside, callee.name)).explain(callee.body, arguments)
        assert expression.operation
        try:
            return Explained(expression.operation(*values))
        except FAILURES as failure:
            return Explained(failure=failure)


def _together(witnesses: Iterable[Variables]) -> Variables:
    """All the witnesses, with a prime on a name that comes again with another value."""
    together: Variables = {}
    for witness in witnesses:
        for name, value in witness.items():
            while name in together and together[name] != value:
                name += "'"
            together[name] = value
    return together
