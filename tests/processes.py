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
    raise AssertionError("the condition did not become true within a minute")


def is_gone(pid):
    """Return whether the process has ended and closed its pipes."""
    try:
        process = psutil.Process(pid)
        # Linux calls it a zombie once its first thread has ended, while the others still hold its pipes.
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True


def busy_among(processes):
    """Wait for one of the processes to grow large, as only runaway grounding does, and return it.

    ``processes`` is a function that lists them.
    """
    return wait_for(lambda: [p for p in processes() if p.memory_info().rss > 110 * 2**20])[0]


INTERRUPT_PARENT = "os.kill(os.getppid(), signal.SIGINT); time.sleep(300)"
PAUSE = '(folder / "paused-pid").write_text(str(os.getpid())); time.sleep(300)'

# Only a cube is solved asynchronously. Until a search is split, each later solve is that of one graph.
_INJECTION = """
import os, pathlib, signal, time
import clingo

folder = pathlib.Path(os.environ["TEST_FOLDER"])
real_solve = clingo.Control.solve

def inject(task):
    if task == {task!r}:
        for number in range({times}):
            try:
                (folder / f"injected-{{number}}").touch(exist_ok=False)
            except FileExistsError:
                continue
            {statement}

def solve(self, *arguments, **named):
    if named.get("async_"):
        (folder / "cube-started").touch()
        inject("cube")
        if arguments[0]:  # The cube has assumptions, so the search has been split.
            real_on_model = named["on_model"]
            named["on_model"] = lambda model: real_on_model(model) or inject("model")
    elif (folder / "cube-started").exists():
        inject("graph")
    return real_solve(self, *arguments, **named)

clingo.Control.solve = solve
"""

# A worker's standard output is the null device, so only the command's own clock jumps.
_CLOCK_JUMP = """
import os, time

real_monotonic = time.monotonic
time.monotonic = lambda: real_monotonic() + (10**6 if os.fstat(1).st_size > {size} else 0)
"""


def inject_into_workers(shell, task, statement, times=1):
    """Return environment variables that make find's workers run a statement in the middle of a task.

    The task is "cube" or "graph", for when clingo begins to solve one, or "model", for when it has listed a
    graph in one part of a search that was split. The statement must not return, and runs that many times.
    """
    return _run_at_startup(shell, _INJECTION.format(task=task, statement=statement, times=times))


def jump_clock_after_output(shell, size):
    """Return environment variables that make days pass once the command has printed over ``size`` bytes.

    Its standard output must be a file.
    """
    return _run_at_startup(shell, _CLOCK_JUMP.format(size=size))


def _run_at_startup(shell, code):
    """Return environment variables that make each Python process run the code as it starts."""
    shell.write("site/sitecustomize.py", code)
    paths = [str(shell.folder / "site"), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {"PYTHONPATH": os.pathsep.join(paths), "PYTHONDONTWRITEBYTECODE": "1"}
