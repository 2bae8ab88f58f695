"""What a displayed formula means. It is read as it is shown, so nothing is cancelled before the check."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, TypeAlias

import sympy

from symbolic.algebra import terms
from symbolic.algebra.terms import Statement, Term
from symbolic.document.formula import Formula, cases, formula
from symbolic.document.printers.formulas import plain
from symbolic.errors import InputError, quoted
from symbolic.exact.digits import counted
from symbolic.exact.printed import parse_printed
from symbolic.steps import calculus, functions, relations
from symbolic.steps.ledger import Ledger, Proviso
from symbolic.steps.matrices import TermMatrix
from symbolic.steps.scope import INTERNAL, Names, Scope, Written, exact

_CONSTANTS = {"True": terms.TRUE, "False": terms.FALSE, "nan": terms.UNDEFINED, "zoo": terms.UNDEFINED}
_USAGE = {
    "Sum": "Sum(term, (i, 1, n))",
    "sum": "sum(term for i in 1..n)",
    "Product": "Product(factor, (i, 1, 6))",
    "diff": "diff(f, x)",
    "Limit": "Limit(f, n, inf)",
    "Piecewise": "Piecewise((value, condition), (value, True))",
    "Matrix": "Matrix([[1, 2], [3, 4]])",
    "det": "det(M)",
    "transpose": "transpose(M)",
    "exp": "exp(x)",
    "Implies": "Implies(condition, consequence)",
}


@dataclass(frozen=True)
class Reader:
    """A value is a `Term`, a `Statement`, a `TermMatrix`, a function, or a tuple of values.

    A name is looked for in `names`, then in `point`, then among all that is defined. `point` sets variables,
    within every definition that the formula uses too, as a function's arguments and a sum's index do.
    """

    scope: Scope
    ledger: Ledger
    names: Names
    point: Mapping[str, Any] = field(default_factory=dict)

    def term(self, shown: Formula) -> Term:
        """The value of a formula that must be a number."""
        value = self.value(shown)
        if not isinstance(value, Term):
            raise InputError(f"{quoted(plain(shown))} is {kind_of(value)}, where a number is needed")
        return value

    def statement(self, shown: Formula) -> Statement:
        """The meaning of a formula that must be true or false. Commas join statements, as `and` does."""
        if shown.kind in ("tuple", "list"):
            return terms.all_of(map(self.statement, shown.parts))
        value = self.value(shown)
        if not isinstance(value, Statement):
            raise InputError(f"{quoted(plain(shown))} is {kind_of(value)}; write a comparison, such as x > 0")
        return value

    def value(self, shown: Formula) -> Any:
        """The value of any formula."""
        match shown.kind:
            case "number":
                return terms.term(parse_printed(shown.text).value)
            case "name":
                return self._named(shown.text)
            case "group":
                return self.value(shown.parts[0])
            case "negative":
                return self._product(terms.term(-1), self._operand(shown.parts[0]))
            case "+" | "-" | "*" | "/" | "^":
                return self._arithmetic(shown.kind, *shown.parts)
            case "chain":
                return terms.all_of(relations.related(self, *link) for link in shown.links())
            case "and":
                return terms.all_of(map(self.statement, shown.parts))
            case "or":
                return terms.any_of(map(self.statement, shown.parts))
            case "not":
                return ~self.statement(shown.parts[0])
            case "tuple" | "list":
                return tuple(map(self.value, shown.parts))
            case "call":
                return self._call(shown.text, shown.parts)
        raise InputError(f"{quoted(plain(shown))} has no value in a derivation")

    def conditions(self) -> Iterator[Statement]:
        """The side conditions, each read only when it is asked for."""
        return (self.of(each).statement(each.body) for each in self.scope.conditions())

    def of(self, written: Written) -> "Reader":
        """The reader for a formula that was written elsewhere."""
        return replace(self, names=written.names)

    def setting(self, values: Mapping[str, Any]) -> "Reader":
        """The reader with those variables set, whatever their names meant before."""
        names = {name: meaning for name, meaning in self.names.items() if name not in values}
        return replace(self, names=names, point={**self.point, **values})

    def in_sympy(self, value: Any) -> Any:
        """A value as a SymPy object in the user's symbols, or as a Python function of them."""
        if isinstance(value, Term | Statement):
            return self.scope.in_users_symbols(self.ledger.forms.of(value))
        if isinstance(value, TermMatrix):
            return self.scope.in_users_symbols(value.in_sympy(self.ledger))
        if isinstance(value, tuple):
            return tuple(map(self.in_sympy, value))
        if isinstance(value, Written):
            return lambda *given: self.in_sympy(
                self._applied(value, [self.from_sympy(exact(x)) for x in given])
            )
        return value

    def from_sympy(self, expression: Any, point: Mapping[str, Term] | None = None) -> Any:
        """The value of a SymPy expression whose symbols are variables already."""
        return Reader(replace(self.scope, defined={}), self.ledger, {}, point or {}).value(_tree(expression))

    def _named(self, name: str) -> Any:
        if name in self.point and name not in self.names:
            return self.point[name]
        meaning = self.names.get(name) or self.scope.defined.get(name)
        if isinstance(meaning, Written) and not meaning.parameters:
            return self._applied(meaning, [])
        if meaning is not None:
            return meaning
        if name == "oo":
            raise InputError("infinity is not a number; it may only end a range or be a limit's point")
        if name == "pi" and name not in self.scope.symbols:
            return functions.pi(self.ledger)
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        if not name.startswith(INTERNAL):
            self.ledger.variables.add(name)
        return terms.variable(name)

    def _applied(self, written: Written, arguments: list[Any]) -> Any:
        reader = self.of(written).setting(dict(zip(written.parameters, arguments, strict=True)))
        # Reading may rely on what is assumed, which differs within a sum.
        key = written, frozenset(reader.point.items()), tuple(self.ledger.assumptions)
        if key not in self.ledger.values:
            self.ledger.values[key] = reader.value(written.body)
        return self.ledger.values[key]

    def _operand(self, shown: Formula) -> Term | TermMatrix:
        value = self.value(shown)
        return value if isinstance(value, Term | TermMatrix) else self.term(shown)

    def _arithmetic(self, sign: str, first: Formula, second: Formula) -> Term | TermMatrix:
        left = self._operand(first)
        if sign == "^":
            return self._power(left, self.term(second))
        if sign == "/":
            divisor = self.term(second)
            proviso = Proviso(divisor, "!=", None if self.point else Written(second, self.names))
            return self._product(left, functions.quotient(self.ledger, terms.term(1), divisor, proviso))
        right = self._operand(second)
        if sign == "*":
            return self._product(left, right)
        addend = self._product(terms.term(-1), right) if sign == "-" else right
        if isinstance(left, TermMatrix) and isinstance(addend, TermMatrix):
            return left.plus(addend)
        if isinstance(left, TermMatrix) or isinstance(addend, TermMatrix):
            raise InputError("a number and a matrix cannot be added")
        return Term("+", (left, addend))  # built as it stands, so that the prover does even the arithmetic

    def _product(self, left: Term | TermMatrix, right: Term | TermMatrix) -> Term | TermMatrix:
        if isinstance(left, TermMatrix):
            return left.times(right) if isinstance(right, TermMatrix) else left.each(right.__mul__)
        return right.each(left.__mul__) if isinstance(right, TermMatrix) else Term("*", (left, right))

    def _power(self, base: Term | TermMatrix, exponent: Term) -> Term | TermMatrix:
        if isinstance(base, Term):
            return functions.power(self.ledger, base, exponent, self.from_sympy)
        whole = functions.rational_value(exponent)
        if whole is None or whole.denominator > 1 or abs(whole) > terms.MAX_EXPONENT:
            raise InputError(f"a matrix's exponent must be a whole number of at most {terms.MAX_EXPONENT:,}")
        return base.power(int(whole), lambda top, bottom: functions.quotient(self.ledger, top, bottom))

    def _call(self, name: str, parts: tuple[Formula, ...]) -> Any:
        own = self.names.get(name, self.point.get(name))
        if callable(own) or (isinstance(own, Written) and own.parameters):
            return self._own_call(name, own, [self.value(part) for part in parts])
        if name in _USAGE:
            return self._notation(name, parts)
        if name not in functions.FUNCTIONS:
            known = [*self.names, *functions.FUNCTIONS, *_USAGE]
            nearest = [f"did you mean {each}? " for each in get_close_matches(name, known, 1) if each != name]
            advice = f"{''.join(nearest)}define it first, or write * to multiply"
            raise InputError(f"{quoted(name)} is not a function; {advice}")
        function, count = functions.FUNCTIONS[name]
        _require_arguments(name, count or max(len(parts), 1), len(parts))
        return function(self.ledger, *map(self.term, parts))

    def _own_call(self, name: str, function: Written | Callable[..., Any], arguments: list[Any]) -> Any:
        if isinstance(function, Written):
            _require_arguments(name, len(function.parameters), len(arguments))
            value = self._applied(function, arguments)
        else:
            value = self._python_call(function, arguments)
        needed = [argument for argument in arguments if isinstance(argument, Term)]
        return self.ledger.where_defined(needed, value) if isinstance(value, Term) else value

    def _python_call(self, function: Callable[..., Any], arguments: list[Any]) -> Any:
        """The result's own variables take their values from the point, but the arguments have had theirs."""
        given = [self.in_sympy(argument) for argument in arguments]
        clashing = {
            symbol: sympy.Symbol(f"{INTERNAL}outer {symbol.name}")
            for each in given
            for symbol in getattr(each, "free_symbols", ())
            if symbol.name in self.point
        }
        result = function(
            *(each.xreplace(clashing) if isinstance(each, sympy.Basic) else each for each in given)
        )
        restored = {new.name: terms.variable(old.name) for old, new in clashing.items()}
        return replace(self, names={}).setting(restored).value(_tree(exact(result)))

    def _notation(self, name: str, parts: tuple[Formula, ...]) -> Any:
        match name, parts:
            case "Piecewise", (_, *_) if all(part.kind == "tuple" and len(part.parts) == 2 for part in parts):
                return self._cases(parts)
            case "Sum" | "Product", (
                body,
                *inner,
                Formula("tuple", (Formula("name", _, index), first, last)),
            ):
                operand = Formula("call", (body, *inner), name) if inner else body
                return self._over_range(name, self._body(operand, index), first, last)
            case "sum", (Formula("loop", (body, *clauses)),):
                return self.value(_as_sums(body, clauses))
            case "diff", (body, *inner, Formula("name", _, variable)):
                return self._derivative(Formula("call", (body, *inner), name) if inner else body, variable)
            case "diff", (body, variable, Formula("number", _, order)) if order in ("1", "2", "3", "4"):
                return self._notation(name, (body, *[variable] * int(order)))
            case "Limit", (body, Formula("name", _, variable), point):
                target = relations.infinity_sign(point) or self.term(point)
                return calculus.limit(self.ledger, self._body(body, variable), target, self.from_sympy)
            case "Matrix", (Formula("list", rows),):
                entries = [row.parts if row.kind == "list" else (row,) for row in rows]
                return TermMatrix(tuple(tuple(map(self.term, row)) for row in entries))
            case "det" | "transpose", (operand,) if isinstance(matrix := self.value(operand), TermMatrix):
                return matrix.determinant() if name == "det" else matrix.transposed()
            case "exp", (exponent,):
                return functions.exponential(self.ledger, self.term(exponent), self.from_sympy)
            case "Implies", (condition, consequence):
                return terms.implies(self.statement(condition), self.statement(consequence))
        raise InputError(f"{name} is written as in {_USAGE[name]}")

    def _cases(self, pieces: tuple[Formula, ...]) -> Term:
        """Where no condition holds, there is no value."""
        read = [(self.term(piece.parts[0]), self.statement(piece.parts[1])) for piece in pieces]
        result = terms.UNDEFINED
        for value, condition in reversed(read):
            result = value if condition == terms.TRUE else terms.if_else(condition, value, result)
        return result

    def _body(self, operand: Formula, variable: str) -> calculus.Body:
        return lambda value: self.setting({variable: value}).term(operand)

    def _over_range(self, name: str, body: calculus.Body, first: Formula, last: Formula) -> Term:
        if name == "Product":
            return calculus.finite_product(self.ledger, body, self.term(first), self.term(last))
        if relations.infinity_sign(last) > 0:
            return calculus.infinite_sum(self.ledger, body, self.term(first), self.from_sympy)
        return calculus.finite_sum(self.ledger, body, self.term(first), self.term(last), self.from_sympy)

    def _derivative(self, operand: Formula, variable: str) -> Term:
        if variable not in self.point and (variable in self.names or variable in self.scope.defined):
            raise InputError(f"{quoted(variable)} is defined, so nothing can be differentiated by it")
        at = self.term(Formula("name", text=variable))
        return calculus.derivative(self.ledger, self._body(operand, variable), at, self.from_sympy)


Meaning: TypeAlias = Callable[[Reader], Statement]
"""What a step says, for any reader."""


def reader_in(scope: Scope, point: Mapping[str, Term] | None = None) -> Reader:
    """A new reader, whose ledger assumes the side conditions."""
    reader = Reader(scope, Ledger(), scope.names, point or {})
    for condition in reader.conditions():
        reader.ledger.assumptions.append(condition)
    reader.ledger.provisos.clear()
    return reader


def kind_of(value: Any) -> str:
    """What sort of value this is, in words."""
    kinds = {Term: "a number", Statement: "a statement", TermMatrix: "a matrix", tuple: "a list"}
    return kinds.get(type(value), "a function")


def _require_arguments(name: str, needed: int, given: int) -> None:
    if needed != given:
        raise InputError(f"{name} takes {counted(needed, 'argument')}, not {given}")


def _as_sums(body: Formula, clauses: list[Formula]) -> Formula:
    """`sum(term for i in 1..n if condition)` in the notation of `Sum`."""
    for clause in reversed(clauses):
        membership, *conditions = clause.parts
        index, span = membership.parts
        if span.kind != "range":
            raise InputError(f"sum is written as in {_USAGE['sum']}")
        if conditions:
            body = cases([(body, Formula("and", tuple(conditions))), (0, True)])
        body = Formula("call", (body, Formula("tuple", (index, *span.parts))), "Sum")
    return body


@lru_cache(maxsize=1024)
def _tree(expression: Any) -> Formula:
    return formula(expression)
