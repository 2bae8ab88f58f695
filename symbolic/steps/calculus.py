"""Sums, derivatives and limits. SymPy finds each, and where it can be, the result is then proved.

Each function gets the operand as a `Body`, which reads it with its variable set to a given term.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import sympy

from symbolic.algebra import terms
from symbolic.algebra.terms import Statement, Term, equal, implies
from symbolic.steps.functions import rational_value
from symbolic.steps.ledger import Ledger, Proviso, wholeness
from symbolic.steps.scope import INTERNAL

MAX_TERMS = 2_000
"""A sum or product with more terms than this is not written out."""

Body: TypeAlias = Callable[[Term], Term]
Back: TypeAlias = Callable[[Any, dict[str, Term]], Term]
"""Reads a SymPy expression, with some of its variables set."""
_NOT_FINITE = (sympy.oo, -sympy.oo, sympy.zoo, sympy.AccumBounds, sympy.I, sympy.CRootOf)
_NOT_WORKED_OUT = (sympy.Sum, sympy.Limit, sympy.Derivative, sympy.Integral)
_READABLE = (
    *(sympy.Abs, sympy.sign, sympy.floor, sympy.ceiling, sympy.Mod, sympy.Piecewise),
    *(sympy.exp, sympy.log, sympy.factorial, sympy.binomial),
)


def finite_sum(ledger: Ledger, body: Body, first: Term, last: Term, back: Back) -> Term:
    """A sum is defined if its limits are whole and it has at least 0 terms."""
    if (indices := _indices(first, last)) is not None:
        return Term("+", (terms.term(0), *map(body, indices)))
    count = last - first + 1
    ledger.provisos += [Proviso(first, "whole"), Proviso(last, "whole"), Proviso(count, ">=")]
    has_range = ledger.whole(first) & ledger.whole(last) & (count >= 0)
    value = _by_induction(ledger, body, first, last, back)
    return value if ledger.proves(has_range) else ledger.provided(has_range, value)


def _by_induction(ledger: Ledger, body: Body, first: Term, last: Term, back: Back) -> Term:
    """SymPy's partial sums are right if they start from 0, and each exceeds the one before by a term."""
    end = sympy.Symbol(f"{INTERNAL}end {ledger.depth}", real=True)

    def partial_sum(up_to: Term) -> Term:
        return back(closed, {end.name: up_to})

    with ledger.binding("index") as index:
        ledger.assumptions += [wholeness(index), first <= index, index <= last]
        addend = body(index)
        if addend.is_partial and not ledger.proves(terms.defined(addend)):
            return ledger.unknown()
        unevaluated = sympy.Sum(
            ledger.forms.of(addend), (ledger.forms.of(index), ledger.forms.of(first), end)
        )
        if _has_unknown(unevaluated):
            return ledger.unknown()
        closed = worked_out(lambda: _closed_form(unevaluated))
        has_step = is_readable(closed) and ledger.proves(
            equal(partial_sum(index) - partial_sum(index - 1), addend)
        )
    if has_step and ledger.proves(equal(partial_sum(first - 1), 0)):
        return partial_sum(last)
    return ledger.stand_in(unevaluated.subs(end, ledger.forms.of(last)), lambda value: [])


def _closed_form(unevaluated: Any) -> Any:
    """A polynomial is summed term by term, which spares SymPy a slow search for terms that cancel."""
    addend, (index, first, last) = unevaluated.args
    parts = sympy.Add.make_args(addend.expand()) if addend.is_polynomial(index) else [addend]
    return sympy.Add(*(sympy.summation(part, (index, first, last)) for part in parts))


def finite_product(ledger: Ledger, body: Body, first: Term, last: Term) -> Term:
    """A product is worked out only if its limits are numbers."""
    indices = _indices(first, last)
    return ledger.unknown() if indices is None else Term("*", (terms.term(1), *map(body, indices)))


def _indices(first: Term, last: Term) -> list[Term] | None:
    low, high = rational_value(first), rational_value(last)
    if low is None or high is None or low.denominator > 1 or high.denominator > 1:
        return None
    if not 0 <= high - low + 1 <= MAX_TERMS:
        return None
    return [terms.term(index) for index in range(int(low), int(high) + 1)]


def infinite_sum(ledger: Ledger, body: Body, first: Term, back: Back) -> Term:
    """Every term is proved to be defined, and the value is SymPy's, where SymPy says that it converges."""
    ledger.provisos.append(Proviso(first, "whole"))
    with ledger.binding("index") as index:
        ledger.assumptions += [wholeness(index), first <= index]
        addend = body(index)
        if not ledger.proves(terms.defined(addend)):
            return ledger.unknown()
    operands = ledger.forms.of(addend), (ledger.forms.of(index), ledger.forms.of(first), sympy.oo)
    closed = worked_out(lambda: sympy.piecewise_fold(sympy.summation(*operands)))
    value = ledger.unknown()
    if closed is None or _has_unknown(operands[0]):
        return value
    pieces = closed.args if isinstance(closed, sympy.Piecewise) else [(closed, sympy.true)]
    if not all(is_readable(condition) for _, condition in pieces):
        return value
    for piece, condition in reversed(pieces):
        known = _or_unknown(ledger, back(piece, {})) if is_readable(piece) else ledger.unknown()
        value = terms.if_else(back(sympy.Piecewise((1, condition), (0, True)), {}) > 0, known, value)
    return ledger.provided(ledger.whole(first), value)


def derivative(ledger: Ledger, body: Body, at: Term, back: Back) -> Term:
    """SymPy's derivative, away from each kink. At a kink nothing is claimed."""
    with ledger.binding("variable") as variable:
        operand = body(variable)
    form = ledger.forms.of(operand).replace(sympy.sign, lambda inner: inner / abs(inner))
    in_cases = form.rewrite(sympy.Piecewise) if form.has(sympy.Max, sympy.Min) else form
    slope = worked_out(lambda: sympy.diff(in_cases, ledger.forms.of(variable)))
    if not is_readable(slope) or _has_unknown(form):
        return ledger.unknown()
    value = back(slope, {variable.name: at})
    kinks = [back(ledger.forms.of(kink), {variable.name: at}) for kink in _kinks(ledger, operand, variable)]
    if kinks or operand.variables & ledger.stand_ins:
        ledger.provisos += [Proviso(kink, "!=") for kink in kinks]
        is_smooth = terms.all_of(terms.compare(kink, "!=", 0) for kink in kinks) & terms.defined(value)
        value = value if ledger.proves(is_smooth) else ledger.provided(is_smooth, value, ledger.unknown())
    return ledger.where_defined([body(at)], value)


def _kinks(ledger: Ledger, operand: Term, variable: Term) -> list[Term]:
    """Terms that are 0 wherever the operand may change from one formula to another."""
    kinks = []
    for part in _walk(operand):
        if part.kind in terms.RELATIONS and part.parts[0] is not part.parts[1]:
            kinks.append(part.parts[0] - part.parts[1])
        elif part.kind == "^" and part.value.denominator > 1:
            kinks.append(part.parts[0])
        elif part.kind == "floor":
            kinks.append(part.parts[0] - part)
    return [kink for kink in dict.fromkeys(kinks) if _depends(ledger, kink, variable)]


def limit(ledger: Ledger, body: Body, point: Term | int, back: Back) -> Term:
    """The two-sided limit at a term, or at the infinity whose sign is given."""
    with ledger.binding("variable") as variable:
        if isinstance(point, int):
            ledger.assumptions.append(point * variable > 0)
        operand = body(variable)
    symbol, form = ledger.forms.of(variable), ledger.forms.of(operand)
    moving = [each for each in operand.variables & ledger.stand_ins if ledger.forms.of(each).has(symbol)]
    if (
        moving
        and point == 1
        and (value := _as_powers_vanish(ledger, operand, variable, moving, back)) is not None
    ):
        return value
    target = point * sympy.oo if isinstance(point, int) else ledger.forms.of(point)
    result = worked_out(lambda: sympy.limit(form, symbol, target, "+" if isinstance(point, int) else "+-"))
    if not is_readable(result) or result is sympy.nan or _has_unknown(form):
        return ledger.unknown()
    value = back(result, {})
    if not moving:
        return value if ledger.proves(_tends(operand, variable, point, value)) else ledger.unknown()
    # With parameters, cases or a cancelled divisor, SymPy's limit may be that of a typical case alone.
    if form.free_symbols - {symbol} or target.free_symbols or form.has(sympy.Piecewise, sympy.floor):
        return ledger.unknown()
    if not ledger.proves(_nearby(variable, point, terms.defined(operand), moving)):
        return ledger.unknown()
    return value


def _tends(operand: Term, variable: Term, point: Term | int, value: Term) -> Statement:
    """The definition of a limit."""
    error = terms.variable(f"{variable.name} error")
    is_close = (operand - value < error) & (value - operand < error)
    return terms.forall([error], implies(error > 0, _nearby(variable, point, is_close, [])))


def _nearby(variable: Term, point: Term | int, statement: Statement, moving: list[Term]) -> Statement:
    """The statement is true near the point, whatever values the stand-ins that move with it have."""
    reach = terms.variable(f"{variable.name} reach")
    if isinstance(point, int):
        is_near = point * variable > reach
    else:
        is_near = (variable - point < reach) & (point - variable < reach) & ~equal(variable, point)
    return terms.exists([reach], (reach > 0) & terms.forall([variable, *moving], implies(is_near, statement)))


def _as_powers_vanish(
    ledger: Ledger, operand: Term, variable: Term, moving: list[Term], back: Back
) -> Term | None:
    """If the variable is only ever the exponent of a base from 0 to below 1, each such power tends to 0."""
    symbol = ledger.forms.of(variable)
    for power in map(ledger.forms.of, moving):
        if not power.is_Pow or power.exp != symbol or power.base.has(symbol):
            return None
        base = back(power.base, {})
        if not ledger.proves((base >= 0) & (base < 1)):
            return None
    if variable in operand.variables or any(part.kind in ("if", "floor") for part in _walk(operand)):
        return None
    if any(part.kind == "^" and part.value.denominator > 1 for part in _walk(operand)):
        return None
    value = _with_zeros(operand, moving)
    return value if ledger.proves(terms.defined(value)) else None


def _with_zeros(subject: Term, zeros: list[Term]) -> Term:
    if subject in zeros:
        return terms.term(0)
    if subject.variables.isdisjoint(zeros):
        return subject
    return Term(subject.kind, tuple(_with_zeros(part, zeros) for part in subject.parts), subject.value)


def worked_out(work: Callable[[], Any]) -> Any:
    """SymPy's result, or None if it finds none."""
    try:
        return work()
    except (NotImplementedError, ValueError, TypeError, sympy.PoleError, sympy.PolynomialError):
        return None


def is_readable(result: Any) -> bool:
    """Whether a result of SymPy's is finite, is worked out, and is within our notation."""
    if result is None or result.has(*_NOT_FINITE, *_NOT_WORKED_OUT):
        return False
    if result.atoms(sympy.NumberSymbol) - {sympy.E, sympy.pi}:
        return False
    return all(isinstance(function, _READABLE) for function in result.atoms(sympy.Function))


def _or_unknown(ledger: Ledger, value: Term) -> Term:
    """A closed form may be undefined where what it stands for is not."""
    return ledger.provided(terms.defined(value), value, ledger.unknown()) if value.is_partial else value


def _has_unknown(form: Any) -> bool:
    return any(symbol.name.startswith(f"{INTERNAL}unknown") for symbol in form.free_symbols)


def _depends(ledger: Ledger, subject: Term, variable: Term) -> bool:
    symbol = ledger.forms.of(variable)
    return any(ledger.forms.of(each).has(symbol) for each in subject.variables)


def _walk(subject: Term) -> Iterator[Any]:
    """Each distinct part, once."""
    waiting: list[Any] = [subject]
    seen = {subject}
    while waiting:
        part = waiting.pop()
        yield part
        waiting += [inner for inner in dict.fromkeys(part.parts) if inner not in seen]
        seen.update(part.parts)
