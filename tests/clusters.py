"""A Dask cluster on this machine, for the tests and the benchmark."""

import json
import subprocess
import sys
from contextlib import contextmanager

from processes import wait_for


@contextmanager
def dask(folder, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    command += ["--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def worker(folder, address):
    return dask(folder, "worker", address, "--nthreads", "1", "--no-nanny")


@contextmanager
def scheduler(folder):
    """Gives its address."""
    file = folder / "scheduler.json"
    with dask(folder, "scheduler", "--port", "0", "--scheduler-file", file):
        yield json.loads(wait_for(lambda: file.exists() and file.read_text()))["address"]
