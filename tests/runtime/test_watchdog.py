import multiprocessing
import threading
from itertools import count

import pytest

from symbolic import LimitError
from symbolic.runtime.deadline import Deadline
from symbolic.runtime.watchdog import watchdog


def watchdogs():
    return [thread for thread in threading.enumerate() if thread.name == "deadline"]


def time_out():
    with pytest.raises(LimitError):
        Deadline(0.01).run(lambda: any(n < 0 for n in count()))


def test_deadlines_share_one_thread_which_ends_with_them_and_starts_again():
    for thread in watchdogs():
        thread.join(30)
    (thread,) = Deadline(60).run(lambda: Deadline(60).run(watchdogs))
    thread.join(30)
    assert not thread.is_alive()
    time_out()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_has_a_watchdog_of_its_own():
    child = multiprocessing.get_context("fork").Process(target=time_out)
    Deadline(60).run(child.start)
    child.join(30)
    child.kill()
    assert child.exitcode == 0


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_watchdog_that_has_died_is_started_again():
    def fail():
        watchdog().checks.discard(fail)
        raise RuntimeError

    watchdog().add(fail)
    for thread in watchdogs():
        thread.join(30)
    assert Deadline(60).run(watchdogs)
