"""A model with a state: its policy, its equations, Q and N, and where and when it ends."""

from collections import defaultdict

from symbolic.document.content import Prose, Table, Text, display
from symbolic.document.formula import Formula, chain, formula, matrix, name
from symbolic.exact.digits import counted
from symbolic.language.values import RATIONAL
from symbolic.models.parametric.ratio import ONE, ZERO, Amount, total
from symbolic.models.solvers.chain import AbsorbingChain
from symbolic.models.solvers.graph import StateValues
from symbolic.models.solvers.linear import SparseRow
from symbolic.models.solvers.policy import GraphAnswer
from symbolic.models.writeup.page import (
    Page,
    are_numbers,
    equation,
    in_table,
    is_short,
    joined,
    listing,
    with_decimal,
    word,
)
from symbolic.models.writeup.strategies import MAX_ROWS

WORKED_STATES = 8
LISTED_ENDS = 12
MEASURED_STATES, MEASURED_WITH_SYMBOLS = 600, 20
LONGEST_MOMENT = 400


def write_chain(page: Page, answer: GraphAnswer) -> None:
    """The working for one policy."""
    found = AbsorbingChain(answer)
    if not found.transient:
        page.steps.say("Play ends before the first round.")
        return
    if answer.behaviour:
        _policy(page, answer)
    page.steps.show(
        joined(
            "With these choices play is a Markov chain. It"
            if answer.behaviour
            else "This is a Markov chain. It",
            f" has {counted(len(found.transient), 'transient state')}",
            f" and {counted(len(found.absorbing), 'absorbing state')},",
            " and from every state an end can be reached, so it ends with chance 1.",
        )
    )
    chances = [edge.chance for edges in found.rounds.values() for edge in edges]
    if len(found.transient) <= WORKED_STATES and is_short(*chances, *answer.values.values()):
        _equations(page, found)
        _matrices(page, found)
    else:
        page.steps.say(
            """A state's value is the mean, over one round, of the reward plus the next state's value. These
            linear equations were solved exactly, and the solution was put back into each of them."""
        )
    for index, edges in found.rounds.items():
        after = total(edge.chance * (edge.reward + answer.values[edge.target]) for edge in edges)
        page.steps.require(after == answer.values[index], "a state's value is the mean over one round")
    if len(found.transient) <= (MEASURED_STATES if are_numbers(*chances) else MEASURED_WITH_SYMBOLS):
        _ends(page, found)


def _state(page: Page, state: StateValues) -> Prose:
    assert page.model.state, "only a model with a state is a chain"
    parts = [
        joined(chain(name(key), "=", formula(value)))
        if type(value) in RATIONAL
        else joined(name(key), " is ", word(value))
        for key, value in zip(page.model.state.start, state, strict=True)
    ]
    return joined(*[piece for part in parts for piece in (", ", part)][1:])


def _policy(page: Page, answer: GraphAnswer) -> None:
    ties = [
        x for x, worths in answer.worths.items() if worths.count(worths[answer.behaviour[x].index(ONE)]) > 1
    ]
    remark = " Each is the only best one." if are_numbers(*answer.values.values()) else ""
    if ties:
        remark = f" In {counted(len(ties), 'situation')} of {len(answer.behaviour):,} the best options tie."
    page.steps.say(
        """Whatever is chosen, play ends. The choices were improved one by one, in exact arithmetic, until no
        single change gained anything, and that proves them optimal.{ties}""",
        ties=remark,
    )
    rows: list[list[Text]] = []
    for situation in list(answer.behaviour)[:MAX_ROWS]:
        worths = answer.worths[situation]
        best = worths[answer.behaviour[situation].index(ONE)]
        options = [
            word(option) for option, worth in zip(situation.options, worths, strict=True) if worth == best
        ]
        row: list[Text] = [page.player(situation), page.known(situation), listing(options, "or")]
        rows.append([*row, in_table(page.expression(best)) if is_short(best) or are_numbers(best) else ""])
    total_rows = len(answer.behaviour)
    shown = f", in the first {MAX_ROWS} of {total_rows:,} situations" if total_rows > MAX_ROWS else ""
    caption = f"The optimal choices{shown}, with the value of what is still to come."
    page.steps.show(Table(caption, ["player", "when", "chooses", "value"], rows, "lllr"))


def _equations(page: Page, found: AbsorbingChain) -> None:
    answer, letter = found.answer, page.letter("vu")
    names = {index: name(f"{letter}_{number}") for number, index in enumerate(found.transient, 1)}
    meanings = [joined(names[index], " for ", _state(page, answer.vertices[index].state)) for index in names]
    spaced = [part for meaning in meanings for part in ("; ", meaning)][1:]
    page.steps.show(
        joined("For the value of what is still to come, write ", *spaced, ". Looking one round ahead,")
    )
    page.steps.let(**{symbol.text: page.expression(answer.values[index]) for index, symbol in names.items()})
    for index, edges in found.rounds.items():
        onward: dict[int, Amount] = defaultdict(lambda: ZERO)
        for edge in edges:
            onward[edge.target] += edge.chance
        certain = total(edge.chance * edge.reward for edge in edges)
        terms = [([chance], names.get(target, answer.values[target])) for target, chance in onward.items()]
        page.equal(names[index], page.weighted([([], certain), *terms]))
    page.steps.say("The solution is")
    for index, symbol in names.items():
        page.equal(symbol, page.shown(answer.values[index]))


def _matrices(page: Page, found: AbsorbingChain) -> None:
    size = len(found.transient)
    visits = [found.visits(start) for start in range(size)]
    if not is_short(*(entry for row in visits for entry in row.values())):
        return

    def shown(rows: list[SparseRow]) -> Formula:
        return matrix([page.shown(row.get(column, ZERO)) for column in range(size)] for row in rows)

    within, fundamental = name(page.letter("Q")), name(page.letter("NM"))
    identity = matrix([int(row == column) for column in range(size)] for row in range(size))
    product = Formula("*", (Formula("-", (identity, shown(found.steps_within))), shown(visits)))
    page.steps.check(chain(product, "=", identity))
    page.steps.say(
        """In the same order, {Q} holds the chances that a round leads from one transient state to another.
        The fundamental matrix ${N} = (I - {Q})^(-1)$ holds the mean number of rounds played in each:""",
        Q=within,
        N=fundamental,
    )
    page.steps.show(
        display(chain(within, "=", shown(found.steps_within)), chain(fundamental, "=", shown(visits)))
    )


def _ends(page: Page, found: AbsorbingChain) -> None:
    page.steps.require(total(found.absorption) == 1, "the chances of the ends sum to 1")
    if 1 < len(found.absorbing) <= LISTED_ENDS and (
        are_numbers(*found.absorption) or is_short(*found.absorption)
    ):
        rows: list[list[Text]] = [
            [_state(page, found.answer.vertices[index].state), in_table(page.expression(chance))]
            for index, chance in zip(found.absorbing, found.absorption, strict=True)
        ]
        page.steps.show(Table("Where play ends.", ["last state", "chance"], rows, "lr"))
    mean, variance = found.mean_rounds[0], found.rounds_variance()
    if is_short(mean, variance, most=LONGEST_MOMENT):
        mu, sigma = (name(page.letter((first, second))) for first, second in (("mu", "nu"), ("sigma", "tau")))
        page.steps.say("The number of rounds has the mean and the variance")
        squared = Formula("^", (sigma, formula(2)))
        page.steps.show(
            display(
                *(
                    equation(left, with_decimal(page.expression(x)))
                    for left, x in ((mu, mean), (squared, variance))
                )
            )
        )
