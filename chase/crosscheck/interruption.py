"""Calling a problem's own Python code under a deadline.

A problem's `generate`, `read` or `output` may take minutes on one large input. They cannot run in a worker,
because they need not pickle, and a timer signal works neither on Windows nor outside the main thread. So
they run on a thread of their own, which is abandoned at the deadline.
"""

import contextvars
import ctypes
import math
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TypeVar

from chase.errors import LimitError
from chase.workers.pool import MAX_WAIT_SECONDS, out_of_time

Value = TypeVar("Value")


class _Interrupted(BaseException):
    """Ends an abandoned thread. It is no Exception, so that the code on that thread does not catch it."""


@contextmanager
def until_out_of_time() -> Iterator[None]:
    """Return a context manager that suppresses the error for a passed deadline, and no other error."""
    try:
        yield
    except LimitError as error:
        if error.code != "out of time":
            raise


def call_with_deadline(function: Callable[[], Value], deadline: float) -> Value:
    """Return the function's result, or interrupt it at the deadline and raise `out_of_time`."""
    if deadline == math.inf:
        return function()
    outcome: Future[Value] = Future()
    finishing = threading.Lock()  # A thread that has stored its outcome must not be interrupted any more.

    def run() -> None:
        """Call the function on this thread, and store its value or its exception."""
        with suppress(_Interrupted):
            try:
                value = function()
            except (Exception, SystemExit, KeyboardInterrupt) as error:
                with finishing:
                    outcome.set_exception(error)
            else:
                with finishing:
                    outcome.set_result(value)

    thread = threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True)
    thread.start()
    try:
        while not wait([outcome], MAX_WAIT_SECONDS).done:
            if monotonic() >= deadline:
                raise out_of_time()
    finally:
        with finishing:
            if not outcome.done():
                _interrupt(thread)
    return outcome.result()


def _interrupt(thread: threading.Thread) -> None:
    """Raise an exception in the thread as soon as it next runs Python code, so that it frees its memory."""
    assert thread.ident is not None
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(_Interrupted))
