"""The choice of ever longer shortlists, each guessed to be just long enough for the next width."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from symbolic.exact.enclosure import Enclosure
from symbolic.game.side import Side
from symbolic.game.stakes import Stakes
from symbolic.solve.enclosing.guarantee import Guarantees, HeldGame
from symbolic.solve.enclosing.outlook import Outlook
from symbolic.solve.enclosing.question import Answer, Question
from symbolic.solve.enclosing.shortlist import EVERY_PLAY, Shortlist, shortlist
from symbolic.solve.enclosing.sizes import ROUNDING_WIDTH
from symbolic.solve.two_sided.plan import CORES, cube_states

FIRST_WIDTH = 1e-2
"""Where a caller starts who does not know what it needs."""
_STEP = 10
"""Each step past the width that was asked for aims this many times narrower."""
_MARGIN = 0.3
"""A step aims at this share of the width that is wanted, since a near miss costs a whole further solve."""
_WIDTH_PER_REGRET, _CUBELESS_WIDTH_PER_REGRET = 2, 1
"""The first guess at an equity's width, over the sum of the two shortlists' regrets."""
_PRICE_RATIO = 1.5
_PRICES = (*(1e-3 / _PRICE_RATIO**step for step in range(72)), EVERY_PLAY)
_NEGLIGIBLE_REGRET = 1 / 50
"""As a share of the width. With no more than this, a longer list cannot make up for the other player's."""
_USABLE_ROOM = Fraction(97, 100)
"""The allocator keeps some of what drawing up the lists has freed."""


@dataclass
class _Player:
    """One of the two players, and how far down `_PRICES` its shortlists have come."""

    own: Outlook
    other: Outlook
    sides: tuple[Side, ...]
    states: tuple[Stakes, ...]
    room: int
    reached: int = -1
    too_far: int = len(_PRICES)
    """The first step that is known not to fit."""
    regret: float = 0.1

    def next_game(self, regret: float) -> HeldGame | None:
        """A new game: of the shortest list with no more regret, or else of the longest that fits."""
        game = None
        while not self.is_exhausted and (self.regret > regret or game is None):
            step = min(self.reached + self._stride(regret), (self.reached + self.too_far) // 2)
            if longer := self._fitting(self._listed(step)):
                game, self.reached, self.regret = longer, step, longer.listed.regret
            else:
                self.too_far = step
        return game

    @property
    def is_exhausted(self) -> bool:
        """Whether no longer list is left that may fit."""
        return self.reached + 1 == self.too_far

    def _stride(self, regret: float) -> int:
        """Regret falls about as the price does."""
        return math.ceil(math.log(self.regret / regret, _PRICE_RATIO)) if self.regret > regret else 1

    def _listed(self, step: int) -> Shortlist | None:
        ranks = [self.own.space.rank(side) for side in self.sides]
        return shortlist(self.own, self.other, ranks, _PRICES[step], self.room)

    def _fitting(self, listed: Shortlist | None) -> HeldGame | None:
        if listed is None:
            return None
        games = map(partial(HeldGame, self.own, listed, self.other, self.states), range(CORES, 0, -1))
        return next((game for game in games if game.bytes_needed <= _USABLE_ROOM * self.room), None)


def narrower(
    question: Question, outlooks: tuple[Outlook, Outlook], known: Answer, within: Fraction | None, room: int
) -> Iterator[Answer]:
    """Ever narrower answers than `known`, until no shortlist that would help fits in `room` bytes."""
    states = cube_states(question.stakes)
    flipped = tuple(stakes.flipped() for stakes in states)
    mover = _Player(*outlooks, question.sides, states, room)
    opponent = _Player(outlooks[1], outlooks[0], (question.position.opponent,), flipped, room)
    is_mirrored = mover.sides == opponent.sides and set(states) == set(flipped) and mover.own is mover.other
    wanted = (
        FIRST_WIDTH if within is None else float(max(min(within, question.width(known)), ROUNDING_WIDTH / 2))
    )
    regret = _MARGIN * wanted / (_WIDTH_PER_REGRET if len(states) > 1 else _CUBELESS_WIDTH_PER_REGRET) / 2
    players = [mover] if is_mirrored else [mover, opponent]
    while True:
        before = known
        if game := mover.next_game(regret):
            found = game.solve(mover.sides, opponent.sides)
            known = _raised(question, known, found)
            if is_mirrored:
                known = _lowered(question, known, found)
        if not is_mirrored and (game := opponent.next_game(regret)):
            known = _lowered(question, known, game.solve(opponent.sides, mover.sides))
        if known is not before:
            yield known
        width = float(question.width(known))
        if width <= ROUNDING_WIDTH / 10 or _is_stuck(players, width):
            return
        regret *= max(_MARGIN * wanted / width, 1 / _STEP**2) if width > wanted else 1 / _STEP


def _is_stuck(players: list[_Player], width: float) -> bool:
    """Whether the width is all owed to lists that can grow no longer."""
    growing = [player for player in players if not player.is_exhausted]
    if len(growing) == len(players):
        return False
    return all(player.regret <= _NEGLIGIBLE_REGRET * width for player in growing)


def _raised(question: Question, known: Answer, found: Guarantees) -> Answer:
    opponent = question.position.opponent
    return {
        (side, stakes): Enclosure(
            max(bounds.lower, found[side, opponent, stakes, question.on_roll]), bounds.upper
        )
        for (side, stakes), bounds in known.items()
    }


def _lowered(question: Question, known: Answer, found: Guarantees) -> Answer:
    opponent, on_roll = question.position.opponent, not question.on_roll
    return {
        (side, stakes): Enclosure(
            bounds.lower, min(bounds.upper, -found[opponent, side, stakes.flipped(), on_roll])
        )
        for (side, stakes), bounds in known.items()
    }
