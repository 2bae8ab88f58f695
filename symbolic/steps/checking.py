"""Proving one step from the side conditions, with the provisos that it needs to have a value."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from symbolic.algebra import terms
from symbolic.algebra.obligation import Obligation
from symbolic.algebra.prover import is_impossible
from symbolic.algebra.terms import Statement, Term
from symbolic.document.formula import Formula
from symbolic.errors import WrongStepError
from symbolic.steps.counterexamples import failure
from symbolic.steps.ledger import LEMMA_EFFORT, Ledger, Proviso
from symbolic.steps.reading import Meaning, Reader, reader_in
from symbolic.steps.scope import Scope, Written, equivalence


@dataclass(frozen=True)
class Goal:
    """What a step says, and what that means."""

    shown: Formula
    meaning: Meaning
    subject: Meaning = lambda reader: terms.TRUE
    """A proviso may not leave the step without a point at which this is true."""
    degenerate: Callable[[Reader], list[Proviso]] | None = None
    """The provisos to offer in place of the usual ones. These may also exclude points where it is false."""


@dataclass(frozen=True)
class Proof:
    """The step's own obligation comes first, and then the lemmas that reading it relied on."""

    obligations: tuple[Obligation, ...]
    provisos: tuple[Written, ...] = ()


def stated(shown: Formula) -> Goal:
    """The goal that a formula is true."""
    return Goal(shown, lambda reader: reader.statement(shown))


def prove(scope: Scope, goal: Goal, *, with_provisos: bool = True) -> Proof:
    """The proof, or else `WrongStepError` or `UndecidedStepError`."""
    reader = reader_in(scope)
    ledger = reader.ledger
    obligation, decision = ledger.decided(goal.meaning(reader))
    if decision.verdict == "proved":
        return Proof((obligation, *ledger.lemmas))
    is_false = decision.verdict == "refuted" and not decision.undefined and ledger.is_faithful(obligation)
    provisos: list[Written] = []
    if with_provisos and goal.degenerate:
        provisos = _doubtful(reader, goal.degenerate(reader), goal.subject)
    elif with_provisos and not is_false:
        provisos = _doubtful(reader, ledger.provisos, goal.subject)
    proof = _proof_if(scope, goal, provisos) if provisos else None
    if proof is None:
        raise failure(scope.providing(provisos), goal.shown, goal.meaning)
    for proviso in provisos:
        if others := [each for each in proof.provisos if each is not proviso]:
            proof = _proof_if(scope, goal, others) or proof
    return proof


def prove_equivalent(scope: Scope, first: Formula, second: Formula) -> Proof:
    """That both are true at the same points. If a proviso would leave no solution, none is offered."""

    def agree(reader: Reader) -> Statement:
        return terms.iff(reader.statement(first), reader.statement(second))

    def have_same_solutions(reader: Reader) -> Statement:
        one, other = (terms.is_true(reader.statement(each)) for each in (first, second))
        return agree(reader) | terms.iff(one, other)

    def either(reader: Reader) -> Statement:
        return reader.statement(first) | reader.statement(second)

    shown = equivalence(first, second)
    try:
        return prove(scope, Goal(shown, agree, either))
    except WrongStepError:
        return prove(scope, Goal(shown, have_same_solutions, either))


def _proof_if(scope: Scope, goal: Goal, provisos: Sequence[Written]) -> Proof | None:
    reader = reader_in(scope.providing(provisos))
    obligation, decision = reader.ledger.decided(goal.meaning(reader))
    proof = Proof((obligation, *reader.ledger.lemmas), tuple(provisos))
    return proof if decision.verdict == "proved" else None


def _doubtful(reader: Reader, offered: Iterable[Proviso], subject: Meaning) -> list[Written]:
    """Each proviso that might fail, and that can be met together with those before it."""
    ledger = reader.ledger
    distinct: dict[Statement, Proviso] = {}
    for proviso in offered:
        distinct.setdefault(proviso.statement(), proviso)
    met = subject(reader)
    chosen = []
    for condition, proviso in distinct.items():
        if not ledger.is_users(proviso.subject) or ledger.proves(condition):
            continue
        if is_possible(ledger, met & condition):
            ledger.assumptions.append(condition)
            chosen.append(ledger.worded(proviso))
    return chosen


def is_possible(ledger: Ledger, statement: Statement = terms.TRUE) -> bool:
    """False if it is proved that no point meets both the assumptions and the statement."""
    together = terms.all_of([*ledger.assumptions, *ledger.facts, statement])
    return not is_impossible(together, effort=LEMMA_EFFORT)


def can_hold(scope: Scope, point: Mapping[str, Term] | None = None) -> bool:
    """False if the side conditions are proved to contradict each other, with those variables set."""
    return not scope.conditions() or is_possible(reader_in(scope, point).ledger)
