"""Optimal strategies as tables, and where they are not the only ones."""

from collections.abc import Sequence
from dataclasses import replace

from symbolic.document.content import Prose, Table, Text
from symbolic.exact.digits import counted
from symbolic.language.values import RATIONAL, Value
from symbolic.models.parametric.cells import SignCell
from symbolic.models.parametric.cover import Patch, cover_by, patches_of
from symbolic.models.parametric.ratio import Amount, Ratio
from symbolic.models.parametric.simplify import simplified
from symbolic.models.solvers.answers import CellAnswer
from symbolic.models.solvers.sequence_form import SequenceForm, sequence_form
from symbolic.models.solvers.tree import Situation, TreeNode
from symbolic.models.solvers.uniqueness import OptimalPlans
from symbolic.models.solving import position
from symbolic.models.writeup.page import Page, in_table, joined, listing, word

MAX_ROWS = 60
MAX_TABLES = 6
EVERYWHERE_SEQUENCES = 40
SOMEWHERE_SEQUENCES = 250
"""The largest games whose uniqueness is settled for all values of the parameters, and for single values."""


def strategy_patches(page: Page) -> list[Patch[CellAnswer]]:
    """A patch for each set of strategies, in order."""
    return sorted(patches_of(page.space, page.results, lambda answer: answer.key()), key=position)


def mixture(page: Page, situation: Situation, chances: Sequence[Amount]) -> Prose:
    """A sure option, or the options with their chances."""
    used = [(option, chance) for option, chance in zip(situation.options, chances, strict=True) if chance]
    if len(used) == 1:
        return joined(word(used[0][0]))
    return listing(
        [joined(word(option), " with chance ", in_table(page.expression(x))) for option, x in used], "or"
    )


def show_strategies(page: Page) -> None:
    """A table for each part of the parameters, if they are few and short."""
    patches = strategy_patches(page)
    if len(patches) > MAX_TABLES:
        page.steps.say(
            "The best choices differ between {parts}, too many to list.", parts=counted(len(patches), "case")
        )
        return
    for patch in patches:
        behaviour = sorted(patch.answer.behaviour.items(), key=lambda pair: _reading_order(pair[0]))
        here = replace(page, results=patch.results)
        rows: list[list[Text]] = [
            [page.player(situation), page.known(situation), mixture(here, situation, chances)]
            for situation, chances in behaviour[:MAX_ROWS]
        ]
        caption = joined(
            "Optimal choices",
            *((" where ", page.condition(patch.where)) if patches[1:] else ()),
            f", in the first {MAX_ROWS} of {len(behaviour):,} situations." if behaviour[MAX_ROWS:] else ".",
        )
        page.steps.show(Table(caption, ["player", "knowing that", "chooses"], rows, "lpp"))


def _reading_order(situation: Situation) -> tuple[int, list[Value]]:
    """By player, and then by the numbers that the player knows."""
    return situation.player, [value for _, value in situation.known if type(value) in RATIONAL]


def state_uniqueness(page: Page, root: TreeNode) -> None:
    """Say where each player has more than one optimal strategy."""
    game = sequence_form(root)
    size = game.size
    has_symbols = any(isinstance(gain, Ratio) for gain in game.gains.values())
    if size > SOMEWHERE_SEQUENCES:
        page.steps.say("Other strategies may be optimal too; the game is too large for that to be examined.")
        return
    sides = [(page.model.players[n], side) for n, side in enumerate((game, game.turned())) if side.mine.own]
    verdict = _at_points if has_symbols and size > EVERYWHERE_SEQUENCES else _everywhere
    sentences = [part for who, side in sides for part in (verdict(page, who, side), " ")]
    has_sequels = any(parent for _, side in sides for parent in side.mine.parent.values())
    proviso = "Choices that a player's own earlier choices rule out are not counted." if has_sequels else ""
    page.steps.show(joined(*sentences, proviso) if proviso else joined(*sentences[:-1]))


def _everywhere(page: Page, who: str, game: SequenceForm) -> Prose:
    results = cover_by(page.space, lambda probe: OptimalPlans(game, probe).is_single())
    several: list[SignCell] = [result.cell for result in results if not result.answer]
    if not several:
        return joined(f"The optimal strategy of {who} is unique.")
    if len(several) == len(results):
        return joined(f"The optimal strategy of {who} is not unique.")
    options = [
        (simplified(page.space, cells), wording)
        for cells, wording in (
            (several, "is not unique where "),
            ([result.cell for result in results if result.answer], "is unique where "),
        )
    ]
    cells, wording = min(options, key=lambda option: sum(map(len, option[0])))
    elsewhere = ", and is unique elsewhere." if "not" in wording else ", and is not unique elsewhere."
    parts = [page.condition([cell]) for cell in cells]
    spaced = [piece for part in parts for piece in (", or where ", part)][1:]
    return joined(f"The optimal strategy of {who} ", wording, *spaced, elsewhere)


def _at_points(page: Page, who: str, game: SequenceForm) -> Prose:
    """For a larger game, the answer at one point for each set of strategies."""
    found: dict[bool, list[str]] = {True: [], False: []}
    for patch in strategy_patches(page)[:MAX_TABLES]:
        if patch.point.is_rational:
            gains = {pair: number for pair, gain in game.gains.items() if (number := patch.point.value(gain))}
            is_unique = OptimalPlans(
                SequenceForm(game.mine, game.theirs, gains), page.space.probe(patch.point)
            ).is_single()
            found[is_unique].append(f"({page.notation.case.point_text(patch.point)})")
    clauses = [
        joined(wording, listing(found[key]))
        for key, wording in ((True, "unique at "), (False, "not unique at "))
        if found[key]
    ]
    return joined(
        f"The optimal strategy of {who} is ", listing(clauses, "but"), "; other values were not examined."
    )
