"""Watch and disturb processes without depending on their speed."""

import os
import time

import psutil


def wait_for(condition):
    """Poll until the condition gives a true value, and return that value."""
    for _ in range(1200):
        if result := condition():
            return result
        time.sleep(0.05)
    raise AssertionError("it never happened")


def is_gone(pid):
    """Return whether the process has ended and closed its pipes."""
    try:
        process = psutil.Process(pid)
        # Linux calls it a zombie once its first thread has ended, while the others still hold its pipes.
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True


def busy_among(processes):
    """Wait for a worker that is deep in runaway grounding. No other process grows that large."""
    return wait_for(lambda: [p for p in processes() if p.memory_info().rss > 110 * 2**20])[0]


INTERRUPT_PARENT = "os.kill(os.getppid(), signal.SIGINT); time.sleep(300)"

# Only a cube is solved asynchronously. Until a search is split, each later solve is that of one graph.
_SITECUSTOMIZE = """
import os, pathlib, signal, time
import clingo

folder = pathlib.Path(os.environ["TEST_FOLDER"])
real_solve = clingo.Control.solve

def solve(self, *arguments, **named):
    if named.get("async_"):
        task = "cube"
        (folder / "cube-started").touch()
    else:
        task = "graph" if (folder / "cube-started").exists() else "other"
    if task == {task!r}:
        for number in range({times}):
            try:
                (folder / f"injected-{{number}}").touch(exist_ok=False)
            except FileExistsError:
                continue
            {statement}
    return real_solve(self, *arguments, **named)

clingo.Control.solve = solve
"""


def inject_into_workers(shell, task, statement, times=1):
    """Return environment variables that make find's workers run a statement as they begin to solve.

    The task is "cube" or "graph". The statement must not return, and runs that many times in all.
    """
    shell.write("site/sitecustomize.py", _SITECUSTOMIZE.format(task=task, statement=statement, times=times))
    paths = [str(shell.folder / "site"), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {"PYTHONPATH": os.pathsep.join(paths)}
