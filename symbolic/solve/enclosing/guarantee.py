"""What a player who is held to a shortlist can be sure of, against any play and any use of the cube."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from symbolic.game.side import Side
from symbolic.game.stakes import Stakes
from symbolic.runtime.progress import track
from symbolic.solve.compiled import Ranks, Words, threads
from symbolic.solve.enclosing.kernels import ONE, Values, free_turn, held_turn, keep_rows
from symbolic.solve.enclosing.outlook import Outlook, aligned_zeros, new_tiles
from symbolic.solve.enclosing.schedule import Schedule, schedule
from symbolic.solve.enclosing.shortlist import Shortlist
from symbolic.solve.enclosing.sizes import row_bytes, working_bytes
from symbolic.solve.two_sided.plan import doubles_among, worst_loss
from symbolic.solve.vectors import NARROW_LANES

Guarantees: TypeAlias = dict[tuple[Side, Side, Stakes, bool], Fraction]
"""Lower bounds on the held player's equity if whoever is on roll does not double.

A key is its side, the other side, the stakes as it sees them, and whether it is on roll.
"""


@dataclass(frozen=True)
class HeldGame:
    """`states` are the stakes as the held player sees them, closed under doubling."""

    held: Outlook
    listed: Shortlist
    free: Outlook
    states: tuple[Stakes, ...]
    threads: int

    @property
    def batch(self) -> int:
        """The most held sides in one tile."""
        return NARROW_LANES // len(self.states)

    @cached_property
    def schedule(self) -> Schedule:
        """A round gives each thread one tile."""
        return schedule(self.listed, self.held.graph.pips, self.batch * self.threads)

    @property
    def bytes_needed(self) -> int:
        """The memory that `solve` takes, beyond the two outlooks."""
        rows = self.schedule.slot_count * row_bytes(self.free.space, len(self.states))
        return rows + self.threads * working_bytes(self.free.space) + 2 * self.listed.plays.results.nbytes

    def solve(self, held_sides: Sequence[Side], free_sides: Sequence[Side]) -> Guarantees:
        """The guarantees between each of those listed sides and each of those free ones."""
        ranks = [self.held.space.rank(side) for side in held_sides]
        places = np.searchsorted(self.listed.sides, ranks).tolist()
        wanted = np.array([self.free.space.rank(side) for side in free_sides], np.int32)
        payoffs = _payoffs(self.states, worst_loss(self.free.space), worst_loss(self.held.space))
        holds = self._holds(payoffs, set(places), wanted)
        found: Guarantees = {}
        for held, place in zip(held_sides, places, strict=True):
            for stakes, on_roll, waiting in zip(self.states, *holds[place], strict=True):
                for free, mine, theirs in zip(free_sides, on_roll.tolist(), waiting.tolist(), strict=True):
                    found[held, free, stakes, True] = Fraction(mine, payoffs.scale)
                    found[held, free, stakes, False] = Fraction(theirs, payoffs.scale)
        return found

    def _holds(self, payoffs: "_Payoffs", kept: set[int], wanted: Ranks) -> dict[int, tuple[Values, Values]]:
        """For each kept side, its no-double values `[stakes, wanted]`: on roll, and waiting."""
        count, slots, losses = len(self.states), self.schedule.slots, self.held.losses[self.listed.sides]
        starts, play_slots = self.listed.plays.starts, slots[self.listed.plays.results]
        tiles = [new_tiles(self.free.space) for _ in range(self.threads)]
        vectors = len(tiles[0][0]) // NARROW_LANES
        rows = aligned_zeros((self.schedule.slot_count, count, vectors, NARROW_LANES))
        rows[slots[0]].reshape(count, -1)[:, : self.free.space.size] = payoffs.wins[:, self.free.losses]
        holds = {}

        def solve_batch(job: tuple[Ranks, tuple[Values, Values]]) -> None:
            batch, (tile, scratch) = job
            on_roll = np.empty((NARROW_LANES, len(wanted)), np.int32)
            held_turn(rows, starts, play_slots, batch, payoffs.own_cube, wanted, on_roll, tile)
            tile[0, : len(batch) * count] = payoffs.losses[:, losses[batch]].T.reshape(-1)
            free_turn(*self.free.moves, tile, scratch)
            keep_rows(scratch[0], slots[batch], payoffs.other_cube, rows)
            for place, side in enumerate(batch.tolist()):
                if side in kept:
                    lanes = slice(place * count, (place + 1) * count)
                    holds[side] = on_roll[lanes], scratch[0, wanted, lanes].T

        with threads(self.threads) as run_all:
            for sides in track(self.schedule.rounds, "Enclosing the race"):
                batches = np.array_split(sides, -(-len(sides) // self.batch))
                run_all(solve_batch, list(zip(batches, tiles, strict=False)))
        return holds


class _Payoffs(NamedTuple):
    """By stakes, for the held player, times `scale` and rounded down. A cube is as `held_turn` takes it."""

    scale: int
    wins: Words
    losses: Words
    own_cube: Words
    other_cube: Words


def _payoffs(states: tuple[Stakes, ...], largest_win: int, largest_loss: int) -> _Payoffs:
    flipped = [stakes.flipped() for stakes in states]
    wins = [[stakes.payoff_bounds(n + 1).lower for n in range(largest_win)] for stakes in states]
    losses = [[-stakes.payoff_bounds(n + 1).upper for n in range(largest_loss)] for stakes in flipped]
    scale = ONE // max(1, *(math.ceil(abs(payoff)) for row in wins + losses for payoff in row))
    won, lost = (
        np.array([[math.floor(payoff * scale) for payoff in row] for row in table], np.int64)
        for table in (wins, losses)
    )
    factors = [stakes.take_factor for stakes in states]
    own_cube = np.column_stack([doubles_among(states), factors, won[:, 0]])
    return _Payoffs(
        scale, won, lost, own_cube, np.column_stack([doubles_among(flipped), factors, lost[:, 0]])
    )
