"""Run the cubes of a search on workers, and run a task again if its worker is lost."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from chase.errors import LimitError
from chase.finding.cubes import Cube, CubeResult, CubeSettings, Search, search_cube
from chase.finding.target import RUNAWAY_HINT
from chase.session import Session
from chase.workers.exit_status import WORKER_LOST_ERRORS
from chase.workers.pool import Call, Pending, wait_for_any

Value = TypeVar("Value")
MAX_RETRIES = 3  # for one task. If it ends that many more workers, the task itself is probably the cause.
_TASK_NAME = "the search over all graphs"  # Messages about a limit begin with this.
_CUBES_PER_WORKER = 2  # One is queued behind the running one, so that no worker waits for the parent.


def search_cubes(
    session: Session,
    search: Search,
    cubes: Sequence[Cube],
    current_settings: Callable[[], CubeSettings],
    deadline: float,
) -> Generator[tuple[Cube, CubeResult], None, None]:
    """Run the given parts ("cubes") of a graph search on workers, and yield each with its result when done.

    A cube that is split has its parts searched too. With one worker the order is the same every time.
    Raises LimitError at the deadline.
    """
    waiting = deque(cubes)
    if _is_breadth_first(current_settings()):
        waiting = deque(sorted(cubes, key=len))
    running: dict[Pending[CubeResult], Cube] = {}
    try:
        while waiting or running:
            while waiting and len(running) < _max_running_cubes(session):
                cube = waiting.popleft()
                work = partial(_call_with_retries, search_cube, (search, cube, current_settings()))
                running[session.backend.submit(work, _TASK_NAME, session.pool.limits)] = cube
            job = wait_for_any(list(running), deadline)
            cube = running.pop(job)
            result = _unwrap_job(job)
            if _is_breadth_first(current_settings()):
                waiting.extend(result.parts)
            else:
                waiting.extendleft(reversed(result.parts))
            yield cube, result
    finally:
        for job in running:
            job.cancel()


def run_search_in_worker(
    session: Session, function: Callable[..., Value], *arguments: object, deadline: float
) -> Value:
    """Run a function in a local worker process, with retries and a deadline, and return its value.

    If it reaches a limit, the error gets the hint for a search over all graphs of one size.
    """
    work = partial(_call_with_retries, function, arguments)
    job = session.pool.submit(work, _TASK_NAME, session.pool.limits)
    return _unwrap_job(wait_for_any([job], deadline))


def _is_breadth_first(settings: CubeSettings) -> bool:
    """Return whether to search breadth first, as is best when the first graph ends the search.

    A hard cube then cannot delay an easy one.
    """
    return settings.max_graphs == 1


def _max_running_cubes(session: Session) -> int:
    """Return how many search jobs may be submitted at once: one, unless the user asks for more workers."""
    if session.options.cluster or (session.options.jobs or 1) > 1:
        return _CUBES_PER_WORKER * session.backend.size
    return 1


def _call_with_retries(function: Callable[..., Value], arguments: tuple[object, ...], call: Call) -> Value:
    """Call the function in a worker, and again in another each time that one is killed or crashes."""
    for _ in range(MAX_RETRIES):
        with suppress(*WORKER_LOST_ERRORS):
            return call(function, *arguments)
    return call(function, *arguments)


def _unwrap_job(job: Pending[Value]) -> Value:
    """Return a finished job's value, or raise its error, with a hint if it reached a limit."""
    outcome, _ = job.result()
    try:
        return outcome.unwrap()
    except WORKER_LOST_ERRORS:
        raise
    except LimitError as error:
        if error.code == "runaway":  # Its message has the hint already.
            raise
        raise error.followed_by(f": {RUNAWAY_HINT}") from None
