"""A time limit that holds in any thread and on any system, without signals.

A watchdog thread raises `OutOfTime` in the working thread, which stops any Python code, SymPy's included.
Compiled code does not notice until it returns. So it runs in short pieces with `check_time` between them,
or registers its own way of being stopped with `on_timeout`.
"""

import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from time import monotonic
from types import FrameType
from typing import TypeVar

from symbolic.errors import TimeLimitError
from symbolic.runtime.watchdog import watchdog

T = TypeVar("T")

REPEAT_SECONDS = 0.5
"""How long the work has to clean up before it is interrupted again, in case it swallowed the exception."""
FRAGILE_PACKAGES = ("importlib", "_frozen_importlib", "numba", "llvmlite")
"""An import or a compilation that is cut short can leave the process broken, so it is left to finish."""

_running: ContextVar[tuple["Deadline", ...]] = ContextVar("deadlines", default=())


class OutOfTime(BaseException):
    """Passes through code that catches every `Exception`. `Deadline.run` makes a `TimeLimitError` of it."""


class Deadline:
    """A limit in seconds of wall time for one piece of work. Deadlines may be nested.

    With `spare_tables`, the clock stands still inside `building_table`.

    >>> Deadline(60).run(lambda: 6 * 7)
    42
    >>> from itertools import count
    >>> Deadline(0.01).run(lambda: any(n < 0 for n in count()))
    Traceback (most recent call last):
    symbolic.errors.TimeLimitError: timed out after 0.01 s; allow more with --timeout
    """

    def __init__(self, seconds: float, *, spare_tables: bool = False) -> None:
        self.seconds = seconds
        self.spare_tables = spare_tables
        self._end = monotonic() + seconds
        self._next_interruption = self._end
        self._paused = False
        self._working = False
        self._expired = False
        self._stoppers: list[Callable[[], object]] = []
        self._interrupting = threading.Lock()

    def run(self, work: Callable[[], T]) -> T:
        """Start the clock, and give the result of `work` or raise `TimeLimitError`.

        This is no context manager, because the interruption could then arrive on entry to `__exit__`.
        """
        self._end = self._next_interruption = monotonic() + self.seconds
        self._expired = False
        try:
            result = copy_context().run(self._watched, work)
        except (OutOfTime, Exception):  # a library may have turned the interruption into an error of its own
            if not self._expired:
                raise
        if self._expired:
            raise TimeLimitError(f"timed out after {self.seconds:g} s; allow more with --timeout")
        return result

    def extend(self, seconds: float) -> None:
        """Allow that much longer."""
        self._end += seconds

    def check(self) -> None:
        """Stop the work if its time is up."""
        if self._working and self._is_due():
            self._expired = True
            raise OutOfTime

    def _is_due(self) -> bool:
        return not self._paused and monotonic() > self._end

    def _watched(self, work: Callable[[], T]) -> T:
        _running.set((*_running.get(), self))
        guard, check = watchdog(), partial(self._interrupt_if_due, threading.get_ident(), sys._getframe())
        try:
            guard.add(check)
            self._working = True
            return work()
        finally:
            # Python delivers an interruption only at a call or a loop, so none can precede this assignment.
            self._working = False
            guard.checks.discard(check)
            del check  # it holds this frame
            with self._interrupting:  # one may be on its way: wait for it, and take it here
                _take_interruption()

    def _interrupt_if_due(self, thread: int, base: FrameType) -> None:
        with self._interrupting:
            is_time = self._working and self._is_due() and monotonic() >= self._next_interruption
            if is_time and not _is_fragile(thread, base):
                self._expired, self._next_interruption = True, monotonic() + REPEAT_SECONDS
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread), ctypes.py_object(OutOfTime)
                )
                for stop in self._stoppers:
                    stop()


def check_time() -> None:
    """Stop if a deadline of this thread has passed. Call it between pieces of compiled work."""
    for deadline in _running.get():
        deadline.check()


@contextmanager
def on_timeout(stop: Callable[[], object]) -> Iterator[None]:
    """If time runs out inside the block, call `stop` from another thread, as z3's `interrupt` allows."""
    deadlines = _running.get()
    for deadline in deadlines:
        deadline._stoppers.append(stop)
    try:
        yield
    finally:
        for deadline in deadlines:
            with deadline._interrupting:
                deadline._stoppers.remove(stop)


@contextmanager
def building_table() -> Iterator[None]:
    """Mark work that later runs will find in the cache, so that a verdict need not depend on the cache."""
    spared = [deadline for deadline in _running.get() if deadline.spare_tables and not deadline._paused]
    start = monotonic()
    for deadline in spared:
        deadline._paused = True
    try:
        yield
    finally:
        for deadline in spared:
            deadline.extend(monotonic() - start)
            deadline._paused = False


def _take_interruption() -> None:
    """Entering any Python function delivers an exception that another thread has set."""


def _is_fragile(thread: int, base: FrameType) -> bool:
    """Whether the work is in a fragile package, or in a finaliser, which would print the exception."""
    frame = sys._current_frames().get(thread)
    while frame is not None and frame is not base:
        module = str(frame.f_globals.get("__name__"))
        if module.startswith(FRAGILE_PACKAGES) or frame.f_code.co_name == "__del__":
            return True
        frame = frame.f_back
    return False
