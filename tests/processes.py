"""Watching processes without timing them."""

import time

import psutil


def wait_for(condition):
    for _ in range(1200):
        if result := condition():
            return result
        time.sleep(0.05)
    raise AssertionError("it never happened")


def is_gone(pid):
    try:
        process = psutil.Process(pid)
        # Linux calls it a zombie once its first thread has ended, while the others still hold its pipes.
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True


def busy_among(processes):
    """A worker that is deep in runaway grounding. No other process grows that large."""
    return wait_for(lambda: [p for p in processes() if p.memory_info().rss > 110 * 2**20])[0]
