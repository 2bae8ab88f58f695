"""One expression on its own, outside a claims file."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from symbolic.claims.refining import Clock, refined
from symbolic.claims.words import CLAIMS_VOCABULARY
from symbolic.errors import InputError, LimitError, TimeLimitError, quoted
from symbolic.exact import numbers
from symbolic.exact.digits import decimal_text
from symbolic.exact.enclosure import Enclosure
from symbolic.language.comparing import Comparer
from symbolic.language.compiled import LOOP_WORDS
from symbolic.language.compiler import Compiler
from symbolic.language.expressions import compile_expression
from symbolic.language.grounds import Explained, Explainer
from symbolic.language.logic import TOO_WIDE, UnsettledError, located
from symbolic.language.numbers.arithmetic import plain
from symbolic.language.run import Effort, Run
from symbolic.language.syntax import parse
from symbolic.language.values import TUPLES, Members, Value, Variables, assignments, contents
from symbolic.language.vocabulary import Function, usage
from symbolic.solve.storage.memory import MemoryLike

SPARE_DIGITS = 30
"""Irrational numbers are first worked out to this many more digits than are to be printed."""


class Answer(NamedTuple):
    """A value, where it is reached if it is an extreme, and the match equity tables that it rests on."""

    exact_value: Value
    """The value as the language has it, fit to be given to another expression."""
    witness: Variables
    tables: tuple[str, ...]

    @property
    def value(self) -> Value:
        """The value in Python's plain types."""
        return _for_python(self.exact_value)


def answer(
    text: str,
    variables: Variables | None = None,
    timeout: float | None = None,
    *,
    places: int = 6,
    memory: MemoryLike = None,
) -> Answer:
    """The value of an expression. A statement that cannot be decided raises `LimitError`.

    An enclosure is narrowed until it is exact or its `places` are settled. If time runs out on the way,
    the answer is the narrowest so far.
    """
    given = {name: _from_python(value, name) for name, value in (variables or {}).items()}
    first = Run(effort=Effort(max(Effort().digits, places + SPARE_DIGITS)), memory=memory)
    tries: list[tuple[Explained, Run]] = []

    def refine() -> None:
        for run in refined(first):
            compiled = Compiler(run, CLAIMS_VOCABULARY, {}).compile(parse(text), frozenset(given))
            tries.append((Explainer(run).explain(compiled, given), run))
            if _is_final(*tries[-1], places):
                return

    try:
        Clock(timeout).run(refine)
    except TimeLimitError:
        if not tries or tries[-1][0].failure:
            raise
    return _answer(*tries[-1])


def _is_final(result: Explained, run: Run, places: int) -> bool:
    if run.record.ends_were_read and run.record.widest:
        return False
    if result.failure:
        return not isinstance(result.failure, UnsettledError)
    enclosures = [part for part in contents(result.value) if isinstance(part, Enclosure)]
    if enclosures and run.record.widest:  # a race may yet be exact
        return False
    return all(settled_digits(enclosure, places) for enclosure in enclosures)


def _answer(result: Explained, run: Run) -> Answer:
    if isinstance(result.failure, UnsettledError):
        is_too_wide = str(result.failure) == TOO_WIDE
        raise LimitError(
            f"undecided: {run.record.remark if is_too_wide and run.record.remark else result.failure}"
        )
    if result.failure:
        raise located(result.failure, assignments(result.witness))
    return Answer(result.value, result.witness, tuple(run.record.tables))


def settled_digits(value: Enclosure, places: int) -> str:
    """The decimal that everything in the enclosure rounds to; empty if there is none."""
    lower, upper = decimal_text(value.lower, places), decimal_text(value.upper, places)
    return lower if lower == upper else ""


def evaluate(expression: str, /, **variables: Value) -> Value:
    """The exact value of an expression of the claims language, or its enclosure.

    >>> evaluate("1 - win('011000 v 200000')"), evaluate("x^2 + 25%", x=2)
    (Fraction(11, 36), Fraction(17, 4))
    """
    return answer(expression, variables).value


def formula(text: str, names: Sequence[str]) -> Function:
    """A user's formula as a function of the named variables. It is checked and compiled once.

    >>> formula("50% + (T - L)/20", ["L", "T"])(3, 8)
    Fraction(3, 4)
    """
    compiled = compile_expression(text, names, {}, CLAIMS_VOCABULARY)
    return lambda *values: _for_python(Clock(None).run(partial(compiled, *values)))


def words() -> list[str]:
    """How each quantity and function of the language is called."""
    functions = [usage(name, word.signature) for name, word in sorted(CLAIMS_VOCABULARY.words.items())]
    return [*functions, *(f"{name}(... for x in RANGE)" for name in LOOP_WORDS), "pi"]


def _from_python(value: object, name: str) -> Value:
    """A caller's value as one of the language's. A list or a tuple is its items, and never an interval."""
    if type(value) in (list, tuple, set, frozenset):
        items = [_from_python(item, f"a part of {name}") for item in value]  # type: ignore[attr-defined]
        return tuple(items) if isinstance(value, list | tuple) else Comparer(CLAIMS_VOCABULARY).set_of(items)
    if numbers.is_sympy(converted := numbers.plain(value, name)):
        raise InputError(
            f"{name} is {quoted(value)}, which is not a rational number; write it in the expression"
        )
    return converted


def _for_python(value: Value) -> Value:
    if type(value) in TUPLES:
        return (Members if isinstance(value, Members) else tuple)(map(_for_python, value))
    return str(value) if isinstance(value, str) else plain(value)
