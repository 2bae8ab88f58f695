"""The order of a write-up: the rules, the working that suits the model, and the result."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

import sympy

from symbolic.document.blocks import Heading
from symbolic.document.formula import Formula, chain, formula, name
from symbolic.exact.digits import counted
from symbolic.models.notation import CaseNotation
from symbolic.models.parametric.cover import united
from symbolic.models.results import ModelResults
from symbolic.models.rules.model import Model
from symbolic.models.solvers.games import TreeAnswer
from symbolic.models.solvers.policy import GraphAnswer
from symbolic.models.solvers.sums import SumAnswer
from symbolic.models.solving import SolvedCase
from symbolic.models.writeup.chains import write_chain
from symbolic.models.writeup.decisions import write_decisions
from symbolic.models.writeup.games import write_game
from symbolic.models.writeup.page import Page, free_letter, joined, shown_condition
from symbolic.models.writeup.result import plot_value, state_value
from symbolic.models.writeup.rules import state_rules
from symbolic.models.writeup.strategies import state_uniqueness
from symbolic.models.writeup.sums import write_sums
from symbolic.models.writeup.trees import write_chance
from symbolic.steps.derivation import Derivation

WORKED_VARIANTS = 3


def write_up(model: Model, numbers: Mapping[str, Fraction], results: ModelResults) -> Derivation:
    """The derivation of a solved model."""
    steps = Derivation(model.title)
    state_rules(steps, model, numbers)
    steps.show(Heading("The working", 3))
    solved, notation = results.cases[-1]
    if notation.case_condition() is not sympy.true:
        case = shown_condition(notation.case_condition())
        others = " The other cases go the same way." if results.cases[1:] else ""
        steps.show(joined("Take the case ", case, ".", others))
    with steps.within(*_assumptions(notation)):
        _work(Page(steps, model, notation, solved.case.space, solved.results), solved)
    for solved, notation in results.cases:
        _check_cover(steps, solved, notation)
    steps.show(Heading("The result", 3))
    symbol = name(free_letter(model, "V"))
    state_value(steps, results, symbol)
    plot_value(steps, results, symbol)
    return steps


def _assumptions(notation: CaseNotation) -> list[object]:
    everywhere = formula("-inf..inf")
    whole: list[Formula] = [
        chain(formula((symbol - free.remainder) / free.stride), "in", everywhere)
        for symbol, free in zip(notation.symbols, notation.case.free, strict=False)
        if free.is_whole
    ]
    return [*notation.domain(), *whole]


def _check_cover(steps: Derivation, solved: SolvedCase, notation: CaseNotation) -> None:
    """The regions, as they are printed, leave nothing out."""
    if len(solved.groups) > 1:
        with steps.within(*_assumptions(notation)):
            steps.check(sympy.Or(*(notation.condition(united(group).where) for group in solved.groups)))


def _work(page: Page, solved: SolvedCase) -> None:
    """The rules themselves may differ with the parameters, and then each variant has its own working."""
    variants = solved.variants
    if len(variants) == 1:
        _work_variant(replace(page, results=variants[0].results))
        return
    if len(variants) > WORKED_VARIANTS:
        page.steps.say(
            "The working differs between {parts} of the parameters. Here is one; the others go the same way.",
            parts=counted(len(variants), "part"),
        )
        variants = variants[:1]
    for variant in variants:
        where = page.condition(variant.where)
        page.steps.show(Heading(joined("The case ", where), 3))
        with page.steps.within(where):
            _work_variant(replace(page, space=page.space.within(variant.cells), results=variant.results))


def _work_variant(page: Page) -> None:
    answer = page.results[0].answer
    if isinstance(answer, GraphAnswer):
        write_chain(page, answer)
    elif isinstance(answer, SumAnswer):
        write_sums(page, answer)
    elif isinstance(answer, TreeAnswer) and answer.behaviour:
        is_game = answer.is_hidden and len({situation.player for situation in answer.behaviour}) == 2
        (write_game if is_game else write_decisions)(page, answer)
        state_uniqueness(page, answer.root)
    elif isinstance(answer, TreeAnswer):
        write_chance(page, answer)
