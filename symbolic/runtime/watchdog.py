"""One thread that calls on every running deadline in turn. It ends when there is none.

A thread for each would take longer to start than a small claim takes to judge.
"""

import os
import threading
from collections.abc import Callable
from functools import cache
from time import sleep

POLL_SECONDS = 0.02


class Watchdog:
    """Calls each of `checks` every `POLL_SECONDS`. A check that was just removed may be called once more."""

    def __init__(self) -> None:
        self.checks: set[Callable[[], None]] = set()
        self._thread: threading.Thread | None = None
        self._starting_or_ending = threading.Lock()

    def add(self, check: Callable[[], None]) -> None:
        """Add a check, and start the thread if need be."""
        with self._starting_or_ending:
            self.checks.add(check)
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._run, name="deadline", daemon=True)
                self._thread.start()

    def _run(self) -> None:
        while True:
            sleep(POLL_SECONDS)
            with self._starting_or_ending:
                checks = self.checks.copy()
                if not checks:
                    self._thread = None
                    return
            for check in checks:
                check()


def watchdog() -> Watchdog:
    """That of this process. A forked child inherits no threads, so it gets one of its own."""
    return _of_process(os.getpid())


@cache
def _of_process(process: int) -> Watchdog:
    return Watchdog()
