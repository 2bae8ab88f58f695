"""Where a two-sided equity comes from, and what is kept for the next question.

In order: a table in memory; the plain solver, for a tiny race; a whole table that the user built; a solve
of what the two sides can reach. What is solved depends on the question alone, never on earlier ones.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from symbolic.game.side import CHECKERS, HOME, Side
from symbolic.game.stakes import WINS_ONLY, Stakes
from symbolic.solve import plain
from symbolic.solve.space import Space
from symbolic.solve.storage import cache
from symbolic.solve.storage.memory import DEFAULT_MEMORY, Memory
from symbolic.solve.two_sided import last_rolls
from symbolic.solve.two_sided.plan import RacePlan, roots_of
from symbolic.solve.two_sided.table import RaceTable, solve

PLAIN_LANES = 2000
"""Up to this many equities, the plain solver is quicker than loading a kernel."""
FREE_LANES = 3_000_000
"""This many are solved in less time than a kernel takes to load."""
CHEAP_LANES = 10_000_000
"""And this many in a second or two."""
WIDENING = 16
"""A cheap solve may grow by this factor, so that a loop over races finds the next ones solved."""
KEPT_TABLES = 16

_tables: list[RaceTable] = []
"""A cache of results: a table is read if it is here, and has no say in what is solved otherwise."""
_simplest = lru_cache(maxsize=1024)(Stakes.simplest)


def hold(mover: Side, opponent: Side, stakes: Stakes, memory: Memory, *, widen: bool) -> Fraction:
    """The no-double equity. With `widen`, a cheap solve takes in the neighbouring races too."""
    value = find(mover, opponent, stakes)
    if value is None:
        simplest = simplest_for(mover, opponent, stakes)
        plan = plan_for([mover], [opponent], simplest)
        if is_tiny(plan):
            return plain.no_double(mover, opponent, simplest)
        if last_rolls.applies(mover, opponent, simplest):
            return last_rolls.no_double(mover, opponent, simplest)
        value = solved(plan, [opponent], memory, widen=widen).find(mover, opponent, simplest)
    assert value is not None
    return value


def find(mover: Side, opponent: Side, stakes: Stakes) -> Fraction | None:
    """The no-double equity, if a table in memory has it."""
    for form in (simplest_for(mover, opponent, stakes), _simplest(stakes, True)) if _tables else ():
        for table in reversed(_tables):
            if (value := table.find(mover, opponent, form)) is not None:
                return value
    return None


def simplest_for(mover: Side, opponent: Side, stakes: Stakes) -> Stakes:
    """The stakes without the rules that cannot matter between these sides."""
    return _simplest(stakes, CHECKERS in (sum(mover), sum(opponent)))


def plan_for(movers: Sequence[Side], opponents: Sequence[Side], stakes: Stakes) -> RacePlan:
    """The solve that answers these sides' cube decisions."""
    return RacePlan(Space.reached_from(movers), Space.reached_from(opponents), roots_of(stakes))


def is_tiny(plan: RacePlan) -> bool:
    """Whether the plain solver is the quickest."""
    return plan.lanes <= PLAIN_LANES


def solved(
    plan: RacePlan, opponents: Sequence[Side], memory: Memory = DEFAULT_MEMORY, *, widen: bool = False
) -> RaceTable:
    """A table that answers the plan against these opponents."""
    if widen and (table := _widened(plan, memory)):
        return table
    return _stored(plan, memory) or _solve(
        plan, sorted(set(map(plan.opponents.rank, opponents))), memory, both=True
    )


def whole(points: int, checkers: int, memory: Memory = DEFAULT_MEMORY) -> RaceTable:
    """Every pair of sides for money: cubeless wins and the three places of the cube."""
    plan = _whole_plan(points, checkers)
    known = next((table for table in _tables if table.plan == plan and not table.waiting), None)
    return known or _loaded(plan) or _solve(plan, range(plan.opponents.size), memory, both=False)


def build(points: int, checkers: int, *, rebuild: bool, memory: Memory = DEFAULT_MEMORY) -> list[str]:
    """Put a whole table into the cache. Its name."""
    plan = _whole_plan(points, checkers)
    if rebuild or cache.load(_name(plan)) is None:
        table = _solve(plan, range(plan.opponents.size), memory, both=False)
        cache.store(_name(plan), [table.on_roll], required=True)
    return [_name(plan)]


def _whole_plan(points: int, checkers: int) -> RacePlan:
    box = Space.box(points, checkers)
    return RacePlan(box, box, (WINS_ONLY, Stakes().simplest(checkers == CHECKERS)))


def _name(plan: RacePlan) -> str:
    return f"two-sided-{plan.movers.points}x{plan.movers.checkers}"


def _stored(plan: RacePlan, memory: Memory) -> RaceTable | None:
    """The smallest whole table in the cache that covers the plan, unless solving is quicker than reading."""
    points = max(space.points for space in plan.spaces)
    checkers = max(space.checkers for space in plan.spaces)
    covers = [_whole_plan(p, k) for p, k in cache.sizes("two-sided") if p >= points and k >= checkers]
    for cover in sorted(covers, key=lambda cover: cover.lanes):
        quicker = cover.lanes <= CHEAP_LANES + 3 * plan.lanes and memory.fits(cover.bytes_needed(0))
        if quicker and set(plan.roots) <= set(cover.stakes) and (table := _loaded(cover)):
            return table
    return None


def _loaded(plan: RacePlan) -> RaceTable | None:
    sections = cache.load(_name(plan))
    if sections is None:
        return None
    return _keep(RaceTable(plan, range(plan.opponents.size), sections[0].cast("q"), memoryview(b"")))


def _widened(plan: RacePlan, memory: Memory) -> RaceTable | None:
    """A table of every race with as many checkers on as many points, if that adds little to the wait."""
    most_lanes = min(CHEAP_LANES, max(FREE_LANES, WIDENING * plan.lanes))
    movers, opponents = (Space.box(max(HOME, s.points), s.checkers) for s in (plan.movers, plan.opponents))
    square = Space.box(max(movers.points, opponents.points), max(movers.checkers, opponents.checkers))
    for wider in RacePlan(square, square, plan.roots), RacePlan(movers, opponents, plan.roots):
        if wider.lanes <= most_lanes and memory.fits(wider.bytes_needed(2 * wider.opponents.size)):
            return _stored(plan, memory) or _solve(wider, range(wider.opponents.size), memory, both=True)
    return None


def _solve(plan: RacePlan, kept: Sequence[int], memory: Memory, *, both: bool) -> RaceTable:
    needed = plan.bytes_needed(len(kept) * (1 + both))
    while _tables and memory.fits(needed) and not memory.fits(needed + sum(t.nbytes for t in _tables)):
        del _tables[0]
    return _keep(solve(plan, kept, both=both, memory=memory))


def _keep(table: RaceTable) -> RaceTable:
    _tables.append(table)
    del _tables[:-KEPT_TABLES]
    return table
