"""The few plays to which a player is held. Floats guess here: a poor list only widens the enclosure.

A play matters if its side is likely to be reached, and if it improves the chance of meeting a goal within n
rolls, for an n at which the opponent is likely to finish. It is listed if that gain is above a *price*.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from symbolic.game.dice import OUTCOMES
from symbolic.game.side import Side
from symbolic.runtime.deadline import check_time
from symbolic.solve.bounds.goals import ALL_OFF, Prospects, miss_at
from symbolic.solve.bounds.pace import quick_prospects
from symbolic.solve.compiled import Ranks, Words, kernel, pieces
from symbolic.solve.enclosing.kernels import ONE, Values
from symbolic.solve.enclosing.outlook import Outlook
from symbolic.solve.enclosing.sizes import MOST_ROLLS
from symbolic.solve.graph import ROLL_COUNT, WEIGHT, Plays, results_of

Guesses: TypeAlias = NDArray[np.float64]

EVERY_PLAY = -1.0
"""The price at which nothing is left out."""
_MOST_RESULTS = 4096
"""A roll has at most C(18, 4) = 3,060 results, when 15 checkers on different points play a double."""
_BYTES_PER_PLAY = 16
"""While a list is put together, it is held four times."""
_PLAN_PRICE = 1e-7
_PLAN_SCALE: int = OUTCOMES**11
"""36 times this fits a signed word, and nothing that is settled within eleven rolls needs rounding."""
_DISCOUNT = 0.003
"""The share of the price that is asked of a play whose result is listed already, and needs no new row."""
_SPREAD = (0.1, 0.4, 0.4, 0.1)
"""The opponent's last roll is blurred: either side may be first, and the cube is turned before the end."""
_HASTE = 1e-6
"""The weight of every n, so that a side makes haste even where nothing depends on it."""
_DOUBT = 0.001
"""A play that is nearly the best may be the best against some opponent. It gains at most this share..."""
_NEAR, _STEEPNESS = 0.03, 12
"""...divided by (1 + how far it is behind / _NEAR) ** _STEEPNESS. All three were tuned on bearoffs."""
_DOUBT_OF_NEW = 0.002
"""So little of that gain counts for a result that needs a new row, or doubts alone would double the list."""
_LATER_SHARE = 0.1
"""A guess at how often any other listed play of a roll is made, for each time that the first is."""


class Shortlist(NamedTuple):
    """`sides` are ranks, ascending from the finished side, and `plays` counts by their places."""

    sides: Ranks
    plays: Plays
    regret: float = 0.0
    """A guess at the chance of winning that the plays left out would have added."""


def shortlist(
    own: Outlook, opponent: Outlook, roots: Sequence[int], price: float, room: int
) -> Shortlist | None:
    """The plays that are worth the price, from the sides of those ranks. None if they fill `room` bytes.

    A draft shows which sides will have rows in any case, so that every play to one of them can be cheap.
    """
    urgency = _urgency(opponent.misses[-1] / ONE)
    listing = partial(_shortlist, own, urgency, roots, price, _MOST_RESULTS, room // _BYTES_PER_PLAY)
    draft = listing(roots)
    return draft if draft is None or price == EVERY_PLAY else listing(draft.sides.tolist())


def prospects_of(
    sides: Sequence[Side], own: Outlook | None, other: Side, opponent: Outlook | None
) -> dict[Side, Prospects]:
    """For the outlook's own side and others that it reaches, under the one best play against `other`."""
    if own is None:
        return {side: quick_prospects(side) for side in sides}
    ranks = [own.space.rank(side) for side in sides]
    guess = [[miss_at(goal, n) for n in range(MOST_ROLLS)] for goal in quick_prospects(other).least]
    urgency = _urgency(opponent.misses[-1] / ONE if opponent else np.array(guess, np.float64))
    listed = _shortlist(own, urgency, ranks, _PLAN_PRICE, 1, np.iinfo(np.int64).max, ranks)
    assert listed is not None
    planned = _planned_misses(own, listed, np.searchsorted(listed.sides, ranks))
    found = {}
    for side, rank, plan in zip(sides, ranks, planned, strict=True):
        least = [[*misses, Fraction(0)] for misses in _chances(own.misses[rank], ONE)]
        most = _chances(own.worst_misses, ONE) if rank == own.space.size - 1 else []
        found[side] = quick_prospects(side).improved(least, _chances(plan, _PLAN_SCALE), most)
    return found


def _chances(rows: NDArray[np.integer], scale: int) -> list[list[Fraction]]:
    return [[Fraction(chance, scale) for chance in row] for row in rows.tolist()]


def _planned_misses(own: Outlook, listed: Shortlist, places: NDArray[np.intp]) -> Words:
    """`[place, goal, n]`: the chance of a miss under a list of one play a roll, rounded up."""
    results = listed.plays.results.reshape(-1, ROLL_COUNT)
    standings = (own.losses[listed.sides] + 1) * (listed.sides > 0)
    misses = _PLAN_SCALE * (standings > np.arange(own.misses.shape[1])[:, None]).astype(np.int64)
    by_rolls = []
    for _ in range(MOST_ROLLS):
        by_rolls.append(misses[:, places])
        misses = -(-(misses[:, results] @ WEIGHT) // OUTCOMES)
    return np.array(by_rolls).transpose(2, 1, 0)


def _urgency(opponent_misses: Guesses) -> Guesses:
    """`[goal, n]`: how likely it is to matter that the goal is met by roll n.

    Being off races each of the opponent's goals, and the other goals race its being off.
    """
    met = -np.diff(opponent_misses, prepend=opponent_misses[:, :1])
    rivals = [met.sum(axis=0), met[ALL_OFF], met[ALL_OFF]]
    return np.array([np.convolve(np.pad(rival, (0, MOST_ROLLS)), _SPREAD)[1:] + _HASTE for rival in rivals])


def _shortlist(
    own: Outlook, urgency: Guesses, roots: Sequence[int], price: float, most_a_roll: int, most_plays: int,
    already_listed: Sequence[int],
) -> Shortlist | None:  # fmt: skip
    size = own.space.size
    reach, is_listed = np.zeros((size, MOST_ROLLS), np.float32), np.zeros(size, np.bool_)
    reach[roots, 0], is_listed[[0, *already_listed]] = 1, True
    misses, seen = own.misses.reshape(size, -1), np.full((4, size), -1, np.int64)
    parts = []
    for piece in reversed(pieces(size, 1 << 12)):
        check_time()
        parts.append(
            _list_plays(own.graph.steps, misses, urgency, price, most_a_roll, *piece, reach, is_listed, seen)
        )
        most_plays -= len(parts[-1][1])
        if most_plays < 0:
            return None
    counts, results, regrets = zip(*reversed(parts), strict=True)
    places = np.cumsum(is_listed, dtype=np.int32) - 1
    plays = Plays(np.cumsum(np.concatenate([[0], *counts])), places[np.concatenate(results)])
    return Shortlist(np.flatnonzero(is_listed).astype(np.int32), plays, sum(regrets) / len(roots))


@kernel
def _list_plays(
    steps: Ranks, misses: Values, urgency: Guesses, price: float, most: int, start: int, stop: int,
    reach: NDArray[np.float32], is_listed: NDArray[np.bool_], seen: Words,
) -> tuple[Words, Ranks, float]:  # fmt: skip
    """For the listed sides in the range: how many plays each roll has, their results, and the regret."""
    counts, results, regret = [0][:0], [np.int32(0)][:0], 0.0
    reached, weights = np.empty((5, _MOST_RESULTS), np.int32), np.zeros(misses.shape[1])
    for side in range(stop - 1, start - 1, -1):  # every play lowers the rank, so `reach` is complete
        if not is_listed[side]:
            continue
        weights[:] = 0
        for made in np.flatnonzero(reach[side]):
            for column in range(len(weights)):
                weights[column] += (
                    reach[side, made] * urgency[column // MOST_ROLLS, made + 1 + column % MOST_ROLLS] / ONE
                )
        for roll in range(ROLL_COUNT - 1, -1, -1):
            count = results_of(steps, side, roll, reached, seen)
            chance, plays = WEIGHT[roll] / OUTCOMES, reached[4, :count]
            if price != EVERY_PLAY:
                count, lost = _choose(plays, misses, weights, is_listed, price / chance, most)
                regret += chance * lost
            counts.append(count)
            for place in range(count):
                results.append(plays[place])
                is_listed[plays[place]] = True
                share = chance * (_LATER_SHARE if place else 1) / (1 + _LATER_SHARE * (count - 1))
                for rolls in range(MOST_ROLLS - 1):
                    reach[plays[place], rolls + 1] += share * reach[side, rolls]
    return np.array(counts, np.int64)[::-1].copy(), np.array(results, np.int32)[::-1].copy(), regret


@kernel
def _choose(
    plays: Ranks, misses: Values, weights: Guesses, is_listed: NDArray[np.bool_], price: float, most: int
) -> tuple[int, float]:
    """Move the plays that are worth their price to the front, greedily. Their number, and the regret."""
    best_misses = np.full(len(weights), ONE, np.int32)
    chosen, regret, stake = 0, 0.0, weights[:MOST_ROLLS].sum() * ONE
    while chosen < min(len(plays), most):
        choice, profit, regret = chosen, -np.inf, 0.0
        for place in range(chosen, len(plays)):
            gain = behind = 0.0
            for column in range(len(weights)):
                change = weights[column] * (best_misses[column] - misses[plays[place], column])
                gain += max(change, 0.0)
                behind -= change
            if chosen and stake:
                doubt = _DOUBT if is_listed[plays[place]] else _DOUBT * _DOUBT_OF_NEW
                gain += stake * doubt / (1 + max(behind, 0.0) / (stake * _NEAR)) ** _STEEPNESS
            regret = max(regret, gain)
            gain -= price * _DISCOUNT if is_listed[plays[place]] else price
            if gain > profit:
                choice, profit = place, gain
        if chosen and profit <= 0:
            return chosen, regret
        plays[chosen], plays[choice] = plays[choice], plays[chosen]
        for column in range(len(weights)):
            best_misses[column] = min(best_misses[column], misses[plays[chosen], column])
        chosen += 1
    return chosen, 0.0
