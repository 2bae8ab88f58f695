"""Choices that are settled by working backwards: what each option is worth, and where it is best."""

from collections.abc import Mapping, Sequence

from symbolic.document.content import display
from symbolic.document.formula import Formula, chain, formula, name
from symbolic.document.formula.tree import call
from symbolic.exact.digits import counted
from symbolic.models.notation import piecewise
from symbolic.models.parametric.cover import by_value, cover_by, patches_of, united
from symbolic.models.parametric.ratio import ONE, Amount
from symbolic.models.parametric.simplify import simplified
from symbolic.models.solvers.games import TreeAnswer
from symbolic.models.solvers.sequence_form import sequence_form
from symbolic.models.solvers.tree import Situation, TreeNode
from symbolic.models.writeup.page import (
    Page,
    are_numbers,
    is_short,
    joined,
    listing,
    word,
)
from symbolic.models.writeup.strategies import show_strategies
from symbolic.models.writeup.trees import draw_tree, expectation, is_small, leaves_of

WORKED_CHOICES = 8
WORKED_OPTIONS = 6
WORKED_LEAVES = 300
WORKED_CELLS = 12


def write_decisions(page: Page, answer: TreeAnswer) -> None:
    """For a game with nothing hidden, or with one player."""
    situations = list(answer.behaviour)
    draw_tree(page, answer.root)
    worths = [x for result in page.results for options in result.answer.worths.values() for x in options]
    is_brief = len(situations) <= WORKED_CHOICES and len(page.results) <= WORKED_CELLS and is_short(*worths)
    if (
        is_brief
        and is_small(answer.root, WORKED_LEAVES)
        and all(len(x.options) <= WORKED_OPTIONS for x in situations)
    ):
        _work_backwards(page, answer)
        if len(situations) == 1:
            return
    else:
        page.steps.say(
            """The tree has {ends}, and {choices}. Working backwards from the ends, each player takes the
            option with the best mean, given what that player knows.""",
            ends=counted(len(leaves_of(answer.root)), "end"),
            choices=counted(len(situations), "situation") + " in which a player chooses",
        )
    show_strategies(page)


def _work_backwards(page: Page, answer: TreeAnswer) -> None:
    """Each choice's worth is named and defined, and the prover confirms the value from those definitions."""
    situations, letter, value = list(answer.behaviour), page.letter("WUT"), name(page.letter("V"))
    names = {situation: name(f"{letter}_{number}") for number, situation in enumerate(situations, 1)}
    if answer.root.situation:
        names[answer.root.situation] = value
    options, whole = (_by_sequences if answer.is_hidden else _by_nodes)(page, answer.root, names)
    if answer.is_hidden:
        page.steps.say(
            """A choice cannot depend on what its player does not know. So each option is valued by summing,
            over all the plays that fit what is known, the payoff times the chance of the play."""
        )
    # A choice that leads to others comes after them; the rest keep the tree's order.
    for situation in _after_their_sequels(options, names):
        _choice(page, situation, names[situation], options[situation])
    if not answer.root.situation:
        page.steps.say("Before any choice is made, the mean is")
        _define(page, value, whole)
    groups = by_value(patches_of(page.space, page.results, lambda x: x.value), lambda x: x.value)
    branches = [
        (page.expression(group[0].answer.value), page.notation.condition(united(group).where))
        for group in groups
    ]
    page.steps.check(chain(value, "=", formula(piecewise(branches))))


def _after_their_sequels(
    options: Mapping[Situation, list[Formula]], names: Mapping[Situation, Formula]
) -> list[Situation]:
    situation_of = {shown: situation for situation, shown in names.items()}
    order: list[Situation] = []

    def enter(situation: Situation) -> None:
        for part in (part for option in options[situation] for part in option.walk()):
            if part in situation_of:
                enter(situation_of[part])
        if situation not in order:
            order.append(situation)

    for situation in options:
        enter(situation)
    return order


def _by_nodes(
    page: Page, root: TreeNode, names: Mapping[Situation, Formula]
) -> tuple[dict[Situation, list[Formula]], Formula]:
    """The worth of each option, and of the whole tree."""
    named = {node: names[node.situation] for node in root.walk() if node.situation}
    options = {
        node.situation: [expectation(page, branch.node, named) for branch in node.branches]
        for node in named
        if node.situation
    }
    return options, expectation(page, root, named)


def _by_sequences(
    page: Page, root: TreeNode, names: Mapping[Situation, Formula]
) -> tuple[dict[Situation, list[Formula]], Formula]:
    """The same for a lone player who misses some moves."""
    game = sequence_form(root)
    chooser = game if game.mine.own else game.turned()
    earned = [gain if game.mine.own else -gain for gain in chooser.against([ONE])]

    def worth(sequence: int) -> Formula:
        sequels = [
            names[situation] for situation, parent in chooser.mine.parent.items() if parent == sequence
        ]
        return page.weighted(([], term) for term in (earned[sequence], *sequels))

    return {situation: list(map(worth, own)) for situation, own in chooser.mine.own.items()}, worth(0)


def _define(page: Page, symbol: Formula, source: Formula) -> None:
    """A definition that a later case may make anew."""
    page.steps.let(**{symbol.text: page.steps.value(source)})
    page.steps.show(display(chain(symbol, "=", source)))


def _choice(page: Page, situation: Situation, symbol: Formula, options: list[Formula]) -> None:
    who, known = page.player(situation), page.known(situation)
    page.steps.show(
        joined(
            *(("When ", known, ", ") if known.parts else ()),
            f"{who} picks the {'lower' if situation.player else 'better'} of "
            if len(options) == 2
            else f"{who} picks the {'lowest' if situation.player else 'best'} of ",
            listing([word(option) for option in situation.options]),
            ", which gives",
        )
    )
    _define(page, symbol, call("min" if situation.player else "max", *options) if options[1:] else options[0])
    worths = {result.answer.worths[situation] for result in page.results}
    if len(worths) == 1 and are_numbers(*(found := worths.pop())):
        page.steps.let(**{symbol.text: page.steps.value(symbol)})
        page.equal(symbol, page.shown((min if situation.player else max)(found)))
    elif len(options) == 2 and len({result.answer.worths[situation] for result in page.results}) == 1:
        _threshold(page, situation, options, page.results[0].answer.worths[situation])


def _threshold(
    page: Page, situation: Situation, options: Sequence[Formula], worths: Sequence[Amount]
) -> None:
    """Where the first of two options is as good as the second."""
    lead = worths[1] - worths[0] if situation.player else worths[0] - worths[1]
    signs = cover_by(page.space, lambda probe: probe.sign(lead))
    first, second = map(word, situation.options)
    relation = "<=" if situation.player else ">="
    if all(result.answer >= 0 for result in signs):
        page.steps.check(chain(options[0], relation, options[1]))
        page.steps.show(joined("So ", first, " is always at least as good as ", second, "."))
    elif all(result.answer <= 0 for result in signs):
        page.steps.check(chain(options[1], relation, options[0]))
        page.steps.show(joined("So ", second, " is always at least as good as ", first, "."))
    else:
        where = page.condition(
            simplified(page.space, [result.cell for result in signs if result.answer >= 0])
        )
        page.steps.show(joined("So ", first, " is at least as good as ", second, " exactly when"))
        page.steps.equivalent(chain(options[0], relation, options[1]), where)
