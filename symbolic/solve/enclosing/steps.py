"""Ever narrower answers to a question about a race, by every method but the exact one, cheapest first."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from symbolic.game.side import Side
from symbolic.solve.bounds.goals import Prospects
from symbolic.solve.bounds.pace import quick_prospects
from symbolic.solve.enclosing.question import Answer, Question, combined
from symbolic.solve.enclosing.sizes import outlook_bytes, working_bytes
from symbolic.solve.space import Space
from symbolic.solve.storage.memory import MAX_SIDES, Memory

if TYPE_CHECKING:
    from symbolic.solve.enclosing.outlook import Outlook


class Step(NamedTuple):
    """An answer, and the best that is known so far of the position's two sides."""

    answer: Answer
    prospects: tuple[Prospects, Prospects]


def steps(question: Question, memory: Memory, within: Fraction | None) -> Generator[Step, None, None]:
    """There is at least one. They end early if this machine has less memory free than the limit."""
    position = question.position
    prospects = quick_prospects(position.mover), quick_prospects(position.opponent)
    step = Step(question.blindly(quick_prospects, prospects[1]), prospects)
    yield step
    with suppress(MemoryError):
        yield from _compiled_steps(question, step.answer, memory, within)


def _compiled_steps(
    question: Question, known: Answer, memory: Memory, within: Fraction | None
) -> Iterator[Step]:
    from symbolic.solve.enclosing.ladder import narrower
    from symbolic.solve.enclosing.shortlist import prospects_of

    mover, opponent = question.position.mover, question.position.opponent
    outlooks, room = _outlooks(question, memory)
    mine = prospects_of([mover, *question.sides], outlooks.get(mover), opponent, outlooks.get(opponent))
    theirs = prospects_of([opponent], outlooks.get(opponent), mover, outlooks.get(mover))[opponent]
    known = combined(known, question.blindly(mine.__getitem__, theirs))
    yield Step(known, (mine[mover], theirs))
    if mover in outlooks and opponent in outlooks:
        for answer in narrower(question, (outlooks[mover], outlooks[opponent]), known, within, room):
            yield Step(answer, (mine[mover], theirs))


def _outlooks(question: Question, memory: Memory) -> tuple[dict[Side, "Outlook"], int]:
    """Those that fit, the smaller first, and the bytes that they leave."""
    from symbolic.solve.enclosing.outlook import outlook_of

    spaces = {side: Space.of(side) for side in (question.position.mover, question.position.opponent)}
    outlooks: dict[Side, Outlook] = {}
    room = memory.room
    for side, space in sorted(spaces.items(), key=lambda pair: pair[1].size):
        goals = side.loss if question.stakes[0].gammons else 1
        if outlook_bytes(space, goals) + working_bytes(space) <= room and space.size <= MAX_SIDES:
            outlooks[side] = outlook_of(side, goals, next(iter(outlooks.values()), None))
            room -= outlook_bytes(space, goals)
    return outlooks, room
