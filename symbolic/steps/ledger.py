"""What reading one step turns up besides its value: lemmas, provisos, and parts that are not algebraic."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import sympy

from symbolic.algebra import terms
from symbolic.algebra.conversion import SympyForms
from symbolic.algebra.evaluation import truth_at, value_at
from symbolic.algebra.obligation import Decision, Obligation, obligation
from symbolic.algebra.prover import decide, is_impossible
from symbolic.algebra.solver import EFFORT
from symbolic.algebra.terms import Statement, Term
from symbolic.document.formula import Formula, chain, formula
from symbolic.steps.scope import INTERNAL, Written, is_whole

LEMMA_EFFORT = EFFORT // 3


@dataclass(frozen=True)
class Proviso:
    """A condition that a step may need: `subject relation 0`, or with "whole" that it is an integer."""

    subject: Term
    relation: str
    written: Written | None = None
    """The subject in the author's own form, if it has one."""

    def statement(self) -> Statement:
        """The condition, for the prover."""
        if self.relation == "whole":
            return wholeness(self.subject)
        return terms.compare(self.subject, self.relation, 0)


@dataclass
class Ledger:
    """The working notes of one reading of one step."""

    assumptions: list[Statement] = field(default_factory=list)
    facts: dict[Statement, None] = field(default_factory=dict)
    """What is known of the stand-ins, such as that a power of 2 is positive."""
    stand_ins: set[Term] = field(default_factory=set)
    """Variables in place of what is not algebraic. With them a proof holds, but a witness may be spurious."""
    variables: set[str] = field(default_factory=set)
    """The user's variables that have been read."""
    provisos: list[Proviso] = field(default_factory=list)
    lemmas: dict[Obligation, None] = field(default_factory=dict)
    forms: SympyForms = field(default_factory=SympyForms)
    values: dict[Any, Any] = field(default_factory=dict)
    """Each definition that has been read, at each point."""
    depth: int = 0

    def decided(self, statement: Statement) -> tuple[Obligation, Decision]:
        """Decide a statement from the assumptions that bear on it, without wholeness if that suffices."""
        *easier, full = self._attempts(statement)
        for attempt in easier:
            if is_impossible(attempt.failure()):
                return attempt, Decision("proved")
        return full, decide(full, simplest=False)

    def proves(self, statement: Statement) -> bool:
        """Whether the assumptions are shown to give the statement. If so, it is kept as a lemma."""
        if set(conjuncts([statement])) <= set(conjuncts(self.assumptions)):
            return True
        for lemma in self._attempts(statement):
            if is_impossible(lemma.failure(), effort=LEMMA_EFFORT):
                self.lemmas[lemma] = None
                return True
        return False

    def _attempts(self, statement: Statement) -> list[Obligation]:
        """The obligation over the reals, and then, if it differs, the one that knows what is whole."""
        known = [*conjuncts(self.assumptions), *self.facts]
        over_reals = [each for each in known if not _is_wholeness(each)]
        attempt = obligation("", statement, _linked(over_reals, statement))
        full = obligation("", statement, _linked(known, statement))
        return [full] if attempt == full else [attempt, full]

    def is_faithful(self, obligation: Obligation) -> bool:
        """Whether a witness against the obligation is one against the step: it has no stand-in."""
        return self.stand_ins.isdisjoint(obligation.variables)

    def whole(self, value: Term) -> Statement:
        """That a value is an integer. It is plainly so for a polynomial in whole numbers."""
        if not value.variables and value_at(value, {}) is not None:
            return terms.TRUE if truth_at(wholeness(value), {}) else terms.FALSE
        if self._is_whole_by_remainders(value):
            return terms.TRUE
        if _has_whole_coefficients(value) and self.proves(terms.all_of(map(wholeness, value.variables))):
            return terms.TRUE
        return wholeness(value)

    def _is_whole_by_remainders(self, value: Term) -> bool:
        """If (n - 1)/2 is assumed whole, so is (n + 3)/2. The prover is slow to see that."""
        if not _is_polynomial(value):
            return False
        assumed = [each.parts[1] for each in conjuncts(self.assumptions) if _is_wholeness(each)]
        forms = (self.forms.of(each) for each in assumed if _is_line(each))
        lines = [sympy.Poly(form) for form in forms if form.free_symbols]
        counters, expression = [], self.forms.of(value)
        for line in sorted((line for line in lines if line.degree() == 1), key=lambda line: abs(line.LC())):
            counters.append(sympy.Dummy())
            expression = expression.subs(line.gen, (counters[-1] - line.TC()) / line.LC())
        if not (counters and expression.free_symbols <= set(counters)):
            return False
        return all(coefficient.is_integer for coefficient in sympy.Poly(expression, *counters).coeffs())

    def provided(self, condition: Statement, value: Term, otherwise: Term = terms.UNDEFINED) -> Term:
        """The value where the condition is true. SymPy is shown the value alone."""
        if condition == terms.TRUE:
            return value
        guarded = terms.if_else(terms.is_true(condition), value, otherwise)
        self.forms.choose(guarded, lambda: self.forms.of(value))
        return guarded

    def where_defined(self, needed: Iterable[Term], value: Term) -> Term:
        """The value, but undefined where any of the needed terms is, which SymPy may have cancelled."""
        return self.provided(terms.all_of(terms.defined(each) for each in needed if each.is_partial), value)

    def stand_in(self, expression: Any, facts: Callable[[Term], Iterable[Statement]]) -> Term:
        """A variable for a SymPy expression, the same for the same one. `facts` gives what is known of it."""
        digest = hashlib.sha256(sympy.srepr(expression).encode()).hexdigest()[:8]
        value = terms.variable(f"{INTERNAL}{expression} {digest}")
        self.stand_ins.add(value)
        self.forms.choose(value, lambda: expression)
        self.facts |= dict.fromkeys(~terms.is_false(fact) for fact in facts(value))
        return value

    def unknown(self) -> Term:
        """A term of which nothing is known, not even whether it is defined."""
        serial = len(self.stand_ins)
        test, value = (terms.variable(f"{INTERNAL}unknown {serial} {part}") for part in ("test", "value"))
        self.stand_ins |= {test, value}
        return terms.if_else(test > 0, value, terms.UNDEFINED)

    @contextmanager
    def binding(self, name: str) -> Iterator[Term]:
        """A new variable, such as a sum's index. What is assumed within the block ends with it."""
        before = len(self.assumptions)
        self.depth += 1
        yield terms.variable(f"{INTERNAL}{name} {self.depth}")
        self.depth -= 1
        del self.assumptions[before:]

    def worded(self, proviso: Proviso) -> Written:
        """The proviso as a condition that can be shown and assumed."""
        subject = proviso.written or Written(formula(sympy.factor(self.forms.of(proviso.subject))), {})
        shown: Formula = subject.body.parts[0] if subject.body.kind == "group" else subject.body
        if proviso.relation == "whole":
            return Written(is_whole(shown), subject.names)
        return Written(chain(shown, proviso.relation, formula(0)), subject.names)

    def is_users(self, subject: Term) -> bool:
        """Whether a term speaks of the user's variables alone, and of no index or unknown."""
        return not any(symbol.name.startswith(INTERNAL) for symbol in self.forms.of(subject).free_symbols)


def wholeness(value: Term) -> Statement:
    """That the value is an integer."""
    return terms.equal(terms.floor(value), value)


def _is_wholeness(statement: Statement) -> bool:
    return statement.kind == "=" and statement == wholeness(statement.parts[1]) and bool(statement.variables)


def _is_polynomial(value: Term) -> bool:
    if value.kind in ("+", "*") or (value.kind == "^" and value.value.denominator == 1):
        return all(map(_is_polynomial, value.parts))
    return value.kind in ("real", "number")


def _is_line(value: Term) -> bool:
    return len(value.variables) == 1 and value.degree == 1 and _is_polynomial(value)


def _has_whole_coefficients(value: Term) -> bool:
    if value.kind in ("+", "*") or (value.kind == "^" and value.value.denominator == 1):
        return all(map(_has_whole_coefficients, value.parts))
    return value.kind == "real" or (value.kind == "number" and value.value.denominator == 1)


def conjuncts(statements: Iterable[Statement]) -> tuple[Statement, ...]:
    """The parts that must each be true."""
    joined = terms.all_of(statements)
    return joined.parts if joined.kind == "and" else (joined,)


def _linked(known: list[Statement], statement: Statement) -> list[Statement]:
    """Those that share a variable with the statement, directly or through others."""
    reached = statement.variables
    while True:
        linked = [each for each in known if each.variables & reached]
        wider = reached.union(*(each.variables for each in linked))
        if wider == reached:
            return linked
        reached = wider
