"""Trees become closures, once, and every name and call is checked on the way."""

from collections.abc import Mapping, Sequence
from functools import partial
from inspect import Parameter, Signature
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from symbolic.errors import InputError, quoted
from symbolic.language import aggregates, operations
from symbolic.language.comparing import ON_RATIONALS, Comparer
from symbolic.language.compiled import (
    LOOP_WORDS,
    Callee,
    Compiled,
    Loop,
    Stage,
    applied,
    calling,
    constant,
    used_by,
    variable,
)
from symbolic.language.logic import FAILURES, Outcome, demanded, joined, negation, of_operand
from symbolic.language.numbers import arithmetic, irrational
from symbolic.language.run import Run
from symbolic.language.syntax import Node
from symbolic.language.values import RATIONAL, Value, Variables, truth
from symbolic.language.vocabulary import (
    Function,
    Keywords,
    Vocabulary,
    argument_names,
    check_call,
    nearest,
    remembered,
)

Scope: TypeAlias = frozenset[str]

INFINITY = ("inf", "oo")
PI = ("pi", "π")


class Definition(NamedTuple):
    """A user's own formula. One without parameters may be used without brackets."""

    text: str
    parameters: tuple[str, ...]
    body: Node


class Compiler:
    """Makes code whose effort, limits and record are those of one `Run`."""

    def __init__(self, run: Run, vocabulary: Vocabulary, definitions: Mapping[str, Definition]) -> None:
        self.run, self.vocabulary, self.definitions = run, vocabulary, definitions
        self._comparer = Comparer(vocabulary)
        self._words: dict[tuple[str, Keywords], Function] = {}
        self._callees: dict[tuple[str, Keywords], tuple[Callee, Function]] = {}

    def compile(self, node: Node, scope: Scope) -> Compiled:
        """The expression, in which the names in scope are variables."""
        compiled: Compiled = getattr(self, f"_{node.kind}")(node, scope)
        return compiled

    def loop(self, word: str, text: str, body: Node, clauses: Sequence[Node], scope: Scope) -> Loop:
        """The loop over the clauses, each of which is a range and then its filters."""
        stages = []
        for clause in clauses:
            source, *filters = clause.parts
            names = clause.detail
            if len(scope | set(names)) < len(scope) + len(names) or not names:
                raise InputError(
                    f"in {quoted(clause.text)}, give each variable a name that is not yet in use"
                )
            stages.append(Stage(names, self.compile(source, scope)))
            scope |= set(names)
            stages += [Stage((), self.compile(condition, scope)) for condition in filters]
        return Loop(word, text, tuple(stages), self.compile(body, scope))

    def _parts(self, node: Node, scope: Scope) -> list[Compiled]:
        return [self.compile(part, scope) for part in node.parts]

    def _applied(self, operation: Function, node: Node, scope: Scope) -> Compiled:
        return applied(operation, node, self._parts(node, scope))

    def _literal(self, node: Node, scope: Scope) -> Compiled:
        return constant(node, node.detail)

    def _name(self, node: Node, scope: Scope) -> Compiled:
        name = node.detail
        if name in scope:
            return variable(name)
        if name in self.definitions:
            return self._defined(node, name, (), [])
        if name in PI:
            return applied(partial(irrational.pi, self.run.digits), node, [])
        if name in INFINITY:
            raise InputError("infinity can only be the open end of an interval, like [1, inf)")
        if name in self._functions():
            raise InputError(f"{name} is a function; write {name}(...)")
        advice = nearest(name, [*scope, *self._functions()])
        raise InputError(
            f"unknown name {quoted(name)}{advice or '; text goes in quotes, and a variable needs a range'}"
        )

    def _sum(self, node: Node, scope: Scope) -> Compiled:
        steps, sized = [arithmetic.OPERATIONS[sign] for sign in node.detail], self.run.sized
        if len(steps) == 1:
            return self._applied(lambda left, right: sized(steps[0](left, right)), node, scope)

        def from_the_left(value: Value, *others: Value) -> Value:
            for step, other in zip(steps, others, strict=False):
                value = sized(step(value, other))
            return value

        return self._applied(from_the_left, node, scope)

    _product = _sum

    def _negative(self, node: Node, scope: Scope) -> Compiled:
        return self._applied(lambda value: self.run.sized(arithmetic.subtract(0, value)), node, scope)

    def _power(self, node: Node, scope: Scope) -> Compiled:
        run = self.run
        return self._applied(
            lambda *pair: run.sized(irrational.power(pair[0], pair[1], run.digits)), node, scope
        )

    def _range(self, node: Node, scope: Scope) -> Compiled:
        if len(node.parts) != 2:
            raise InputError(f"{quoted(node.text)} is not a range; write first..last")
        return self._applied(operations.whole_numbers, node, scope)

    def _bound(self, node: Node, scope: Scope) -> Compiled:
        return self._applied(partial(operations.end_of, self.run, node.detail), node, scope)

    def _index(self, node: Node, scope: Scope) -> Compiled:
        return self._applied(operations.entry, node, scope)

    def _not(self, node: Node, scope: Scope) -> Compiled:
        (part,) = self._parts(node, scope)
        return Compiled(
            "not", node, lambda variables: demanded(negation(part.outcome(variables))), part.uses, (part,)
        )

    def _and(self, node: Node, scope: Scope) -> Compiled:
        return _connective(node, self._parts(node, scope), decisive=False)

    def _or(self, node: Node, scope: Scope) -> Compiled:
        return _connective(node, self._parts(node, scope), decisive=True)

    def _if(self, node: Node, scope: Scope) -> Compiled:
        then, condition, otherwise = self._parts(node, scope)

        def choose(variables: Variables) -> Value:
            try:
                is_met = truth(condition.code(variables))
            except FAILURES as failure:
                raise of_operand(failure) from None
            return then.code(variables) if is_met else otherwise.code(variables)

        parts = (condition, then, otherwise)
        return Compiled("if", node, choose, used_by(parts), parts)

    def _compare(self, node: Node, scope: Scope) -> Compiled:
        pairs = pairwise(self._parts(node, scope))
        links = [
            applied(self._comparison(sign), node, pair, "comparison")
            for pair, sign in zip(pairs, node.detail, strict=True)
        ]
        return links[0] if len(links) == 1 else _connective(node, links, decisive=False)

    def _comparison(self, sign: str) -> Function:
        relation, quick = self._comparer.relation(sign), ON_RATIONALS.get(sign)

        def compare(left: Value, right: Value) -> Value:
            if quick and type(left) in RATIONAL and type(right) in RATIONAL:
                return quick(left, right)
            return demanded(relation(left, right))

        return compare

    def _list(self, node: Node, scope: Scope) -> Compiled:
        if [part.kind for part in node.parts] == ["loop"]:
            return self._looped("set" if node.kind == "set" else "list", node, node.parts[0], scope)
        if node.kind == "set":
            return self._applied(lambda *items: self._comparer.set_of(items), node, scope)
        if len(node.parts) != 2:
            return self._applied(lambda *items: items, node, scope)
        lower, upper = node.parts
        endless = (
            lower.kind == "negative" and self._is_infinity(lower.parts[0], scope),
            self._is_infinity(upper, scope),
        )
        ends = [
            constant(end, None) if is_endless else self.compile(end, scope)
            for end, is_endless in zip(node.parts, endless, strict=True)
        ]
        return applied(partial(operations.bracketed, node.detail), node, ends)

    _set = _interval = _list

    def _is_infinity(self, node: Node, scope: Scope) -> bool:
        return node.kind == "name" and node.detail in INFINITY and node.detail not in scope

    def _loop(self, node: Node, scope: Scope) -> Compiled:
        return self._looped("list", node, node, scope)

    def _looped(self, word: str, node: Node, generator: Node, scope: Scope) -> Compiled:
        body, *clauses = generator.parts
        loop = self.loop(word, node.text, body, clauses, scope)
        gather = self._comparer.set_of if word == "set" else tuple
        code = aggregates.code_for(self.run, loop, gather)
        uses = used_by([loop.body, *(stage.source for stage in loop.stages)]) & scope
        return Compiled("loop", node, code, uses, operation=gather, loop=loop)

    def _functions(self) -> list[str]:
        return [*self.vocabulary.words, *LOOP_WORDS, *self.definitions]

    def _call(self, node: Node, scope: Scope) -> Compiled:
        name, keywords = node.detail
        if name in LOOP_WORDS:
            return self._aggregate(node, scope)
        if name in self.definitions:
            return self._defined(node, name, keywords, self._parts(node, scope))
        if node.detail not in self._words:
            self._words[node.detail] = self._word(name, keywords)
        return self._applied(self._words[node.detail], node, scope)

    def _word(self, name: str, keywords: Keywords) -> Function:
        if name not in self.vocabulary.words:
            advice = nearest(name, self._functions()) or "; `symbolic eval --list` shows them all"
            if name in ("log", "log2", "log10"):
                advice = "; write ln(x), or ln(x)/ln(10) for another base"
            raise InputError(f"unknown quantity {quoted(name)}{advice}")
        word = self.vocabulary.words[name]
        check_call(name, word.signature, keywords)
        return word.bind(self.run, keywords)

    def _defined(self, node: Node, name: str, keywords: Keywords, arguments: list[Compiled]) -> Compiled:
        if (name, keywords) not in self._callees:
            self._callees[name, keywords] = self._callee(name, keywords)
        callee, function = self._callees[name, keywords]
        code = calling(function, arguments)
        return Compiled("defined", node, code, used_by(arguments), tuple(arguments), function, callee)

    def _callee(self, name: str, keywords: Keywords) -> tuple[Callee, Function]:
        _, parameters, body = self.definitions[name]
        signature = Signature([Parameter(each, Parameter.POSITIONAL_OR_KEYWORD) for each in parameters])
        check_call(name, signature, keywords)
        names = argument_names(signature, keywords)
        callee = Callee(name, names, partial(self.compile, body, frozenset(parameters)))

        def call(*values: Value) -> Value:
            return callee.body.code(dict(zip(names, values)))  # noqa: B905  (a keyword slows each call)

        return callee, remembered(call)

    def _aggregate(self, node: Node, scope: Scope) -> Compiled:
        name, keywords = node.detail
        if [part.kind for part in node.parts] == ["loop"]:
            return self._looped(name, node, node.parts[0], scope)
        if not node.parts or any(keywords) or name.startswith("arg"):
            raise InputError(f"write {name} over a range, like {name}(... for n in 1..6)")
        return self._applied(partial(aggregates.of_values, self.run, name, node.text), node, scope)


def _connective(node: Node, parts: Sequence[Compiled], *, decisive: bool) -> Compiled:
    neutral = not decisive

    def connect(variables: Variables) -> bool:
        result: Outcome = neutral
        for part in parts:
            outcome = part.outcome(variables)
            if outcome is decisive:
                return decisive
            if outcome is not neutral:
                result = joined(decisive, result, outcome)
        return demanded(result)

    return Compiled("or" if decisive else "and", node, connect, used_by(parts), tuple(parts))
