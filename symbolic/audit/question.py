"""What one row or one test case asks, and its true values: exact, or in ever narrower enclosures."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple, TypeVar

from symbolic.audit.columns import STAKES, Column, columns
from symbolic.errors import InputError, LimitError
from symbolic.exact.enclosure import Enclosure, enclosed, settled
from symbolic.game.decision import CubeBounds, CubeDecision
from symbolic.game.dice import Roll, parse_roll
from symbolic.game.position import Position
from symbolic.game.side import Side
from symbolic.game.stakes import WINS_ONLY, Stakes, parse_units
from symbolic.quantities.arguments import require_access, stakes_of
from symbolic.solve import narrowing
from symbolic.solve.bounds.searched import win_bounds
from symbolic.solve.two_sided.values import RaceSolver

T = TypeVar("T")

WINS = ("win", "lose")
EQUITIES = ("no_double", "double_take", "double_pass", "equity")
ACTIONS = ("cube_action", "should_double", "should_take")
GAMMONS = (*narrowing.GammonChances._fields, "win_gammon_only", "lose_gammon_only")
SINGLES = {"win_single": ("win", "win_gammon"), "lose_single": ("lose", "lose_gammon")}
"""Each is one chance less another."""
CHANCES_OF_A_GAME = (*WINS, *GAMMONS, *SINGLES)
CUBE_COLUMNS = frozenset((*EQUITIES, *ACTIONS))
_NEED_ACCESS = ("double_take", "double_pass", "should_take")
_EXACTLY = Fraction(0)


class Effort(NamedTuple):
    """The solver that questions share, with its limit on memory, and the depth of `win_bounds`."""

    solver: RaceSolver
    depth: int = 0


class Question:
    """A side, a position or neither, with arguments. Its columns share what has been solved for it."""

    __slots__ = ("_decision", "_narrowing", "effort", "given", "position", "side", "stakes")

    def __init__(
        self,
        subject: Side | Position | None,
        given: Mapping[str, Any],
        effort: Effort,
        stakes: Stakes | None = None,
    ) -> None:
        self.position = subject if isinstance(subject, Position) else None
        self.side = subject.mover if isinstance(subject, Position) else subject
        self.given, self.effort, self.stakes = given, effort, stakes
        self._decision: CubeDecision | None = None
        self._narrowing: dict[str, tuple[list[Any], Iterator[Any]]] = {}

    @property
    def subject(self) -> Side | Position | None:
        """The position, or the side if there is no opponent."""
        return self.position or self.side

    def race(self) -> Position:
        """The position, which a lone side is not."""
        if self.position is None:
            raise InputError("a position is needed, and only a side is given; write SIDE v SIDE")
        return self.position

    def mover(self) -> Side:
        """The side on roll."""
        if self.side is None:
            raise InputError("no position or side is given")
        return self.side

    def roll(self) -> Roll:
        """The dice to be played."""
        if "roll" not in self.given:
            raise InputError("a play needs roll too; give it")
        return parse_roll(self.given["roll"])

    def played_for(self) -> Stakes:
        """The stakes that the position's ID and the arguments give."""
        if self.stakes is None:
            self.stakes = stakes_of(self.race(), **{k: v for k, v in self.given.items() if k in STAKES})
        return self.stakes

    def with_stakes(self, stakes: Stakes) -> "Question":
        """The same question under other stakes."""
        return Question(self.subject, self.given, self.effort, stakes)

    def with_arguments(self, **changes: object) -> "Question":
        """The same question under the same stakes, with other arguments. It shares what has been solved."""
        question = Question(self.subject, {**self.given, **changes}, self.effort, self.stakes)
        question._decision, question._narrowing = self._decision, self._narrowing
        return question

    def in_units(self, shown: Fraction) -> Fraction:
        """A money equity or a match-winning chance, in the units that were asked for."""
        units = self.given.get("units")
        return shown if units is None else self.played_for().in_units(shown, parse_units(units))

    def stretch(self) -> Fraction:
        """The factor by which `in_units` lengthens a difference."""
        return self.played_for().stretch(parse_units(self.given.get("units")))

    def defines(self, column: Column) -> bool:
        """Whether the column has a value here."""
        if column.subject and (self.position if column.subject == "position" else self.side) is None:
            return False
        if column.name in _NEED_ACCESS:
            return self.played_for().has_access
        return self._arguments().keys() >= set(column.needs)

    def races(self, asked: list[Column]) -> Iterator[tuple[Position, Stakes]]:
        """What the two-sided solver will be asked for these columns."""
        if self.position is None:
            return
        names = {column.name for column in asked}
        if not names.isdisjoint(WINS):
            yield self.position, WINS_ONLY
        if "cubeless_equity" in names:
            yield self.position, self.cubeless().played_for()
        if not names.isdisjoint(CUBE_COLUMNS) or "best_play_against" in names:
            yield self.position, self.played_for()

    def exact(self, column: Column) -> Any:
        """The column's true value, at whatever cost fits in memory. Some quantities are only enclosed."""
        name, solver = column.name, self.effort.solver
        if name in WINS:
            chance = solver.win(self.race())
            return chance if name == "win" else 1 - chance
        if name in CUBE_COLUMNS:
            return self._of_decision(name, self._exact_decision())
        if name == "cubeless_equity":
            return self.in_units(solver.no_double(self.race(), self.cubeless().played_for()))
        if name == "best_play_against":
            return solver.ranked_plays(self.race(), self.roll(), self.played_for())[0][0]
        if name in GAMMONS:
            return settled(narrowing.first_within(self._gammons(name, _EXACTLY), _EXACTLY))
        if name in SINGLES:
            return settled(narrowing.first_within(self._singles(name, _EXACTLY), _EXACTLY))
        return self._call(column)

    def values(self, column: Column, within: Fraction) -> Iterator[Any]:
        """The true value if that is cheap, and otherwise ever narrower enclosures of a number.

        `within` is the width that is likely to be enough.
        """
        name = column.name
        if name in WINS:
            for chance in self._wins(within):
                yield chance if name == "win" else settled(_difference(enclosed(Fraction(1)), chance))
        elif name in EQUITIES:
            yield from self._equities(name, within)
        elif name == "cubeless_equity":
            yield from self.cubeless()._equities("no_double", within)
        elif name in GAMMONS:
            yield from map(settled, self._gammons(name, within))
        elif name in SINGLES:
            yield from map(settled, self._singles(name, within))
        else:
            yield self.exact(column)

    def cheap_decision(self) -> CubeDecision | None:
        """The exact cube decision if that is cheap, as the solver gives it."""
        if self._decision is None and self.effort.solver.is_cheap(self.race(), self.played_for()):
            with suppress(LimitError):
                return self._exact_decision()
        return self._decision

    def decisions(self, within: Fraction) -> Iterator[CubeBounds]:
        """The cube decision in ever narrower bounds, as the solver gives it."""
        if decision := self.cheap_decision():
            return iter([CubeBounds.exactly(decision)])
        race, stakes, solver = self.race(), self.played_for(), self.effort.solver
        return self._resumed("cube", narrowing.decision(race, stakes, solver, within / self.stretch()))

    def plays(self, within: Fraction) -> Iterator[dict[Side, Enclosure]]:
        """The value of each play of the roll in ever narrower bounds, as the solver gives them."""
        race, stakes, solver = self.race(), self.played_for(), self.effort.solver
        return narrowing.plays(race, self.roll(), stakes, solver, within / self.stretch())

    def _resumed(self, name: str, steps: Iterator[T]) -> Iterator[T]:
        """The steps, from the narrowest that an earlier column has reached."""
        reached, steps = self._narrowing.setdefault(name, ([], steps))
        yield from reached[-1:]
        for step in steps:
            reached.append(step)
            yield step
        if not reached:
            raise LimitError("no bounds could be found for it")

    def _wins(self, within: Fraction) -> Iterator[Fraction | Enclosure]:
        race, (solver, depth) = self.race(), self.effort
        if solver.is_prepared(race, WINS_ONLY):
            yield solver.win(race)
            return
        for bounds in self._resumed("win", narrowing.win(race, solver, within)):
            yield settled(bounds)
            if depth and bounds.width:
                yield settled(narrowing.overlap(bounds, win_bounds(race, depth, solver.memory)))
                depth = 0

    def _equities(self, name: str, within: Fraction) -> Iterator[Fraction | Enclosure]:
        if decision := self.cheap_decision():
            yield self._of_decision(name, decision)
            return
        if name in _NEED_ACCESS:
            require_access(self.played_for())
        for step in self.decisions(within):
            bounds = getattr(step, name)
            yield settled(Enclosure(self.in_units(bounds.lower), self.in_units(bounds.upper)))

    def _gammons(self, name: str, within: Fraction) -> Iterator[Enclosure]:
        for step in self._resumed("gammons", narrowing.gammons(self.race(), self.effort.solver, within)):
            if name == "win_gammon_only":
                yield _difference(step.win_gammon, step.win_backgammon)
            elif name == "lose_gammon_only":
                yield _difference(step.lose_gammon, step.lose_backgammon)
            else:
                yield getattr(step, name)

    def _singles(self, name: str, within: Fraction) -> Iterator[Enclosure]:
        games, gammons = (self.values(columns()[part], within / 2) for part in SINGLES[name])
        whole = part = Enclosure(Fraction(0), Fraction(1))
        for narrower_whole, narrower_part in zip_longest(games, gammons):
            whole = whole if narrower_whole is None else narrower_whole
            part = part if narrower_part is None else narrower_part
            yield _difference(enclosed(whole), part)

    def _exact_decision(self) -> CubeDecision:
        if self._decision is None:
            self._decision = self.effort.solver.decision(self.race(), self.played_for())
        return self._decision

    def _of_decision(self, name: str, decision: CubeDecision) -> Any:
        if name in _NEED_ACCESS:
            require_access(self.played_for())
        if name == "should_double":
            return decision.action.startswith("double")
        if name == "should_take":
            return decision.double == decision.double_take
        return decision.action if name == "cube_action" else self.in_units(getattr(decision, name))

    def cubeless(self) -> "Question":
        """The same question with no cube."""
        return self.with_stakes(self.played_for()._replace(cube="none", jacoby=False))

    def _arguments(self) -> Mapping[str, Any]:
        return {**self.given, "opponent": self.position.opponent} if self.position else self.given

    def _call(self, column: Column) -> Any:
        assert column.function is not None
        given = self._arguments()
        column.require_arguments(given)
        keywords = {name: given[name] for name in column.takes if name in given}
        if _takes_memory(column.function):
            keywords["memory"] = self.effort.solver.memory
        if column.subject is None:
            return column.function(**keywords)
        return column.function(self.mover() if column.subject == "side" else self.race(), **keywords)


def _difference(whole: Enclosure, part: Fraction | Enclosure) -> Enclosure:
    taken = enclosed(part)
    return Enclosure(whole.lower - taken.upper, whole.upper - taken.lower)


@cache
def _takes_memory(function: Callable[..., Any]) -> bool:
    return "memory" in inspect.signature(function).parameters
